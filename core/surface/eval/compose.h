/* Lays the layers over each other, bottom first. docs/layers.md gives the formulas. */
#ifndef TN_COMPOSE_H
#define TN_COMPOSE_H

#include "core/surface/eval/evaluator.h"

TnComposer tn_compose;

#endif
