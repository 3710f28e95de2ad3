/* Lays the layers over each other, bottom first. docs/layers.md gives the formulas. */
#ifndef TN_COMPOSE_H
#define TN_COMPOSE_H

#include "core/surface/eval/evaluator.h"

/* Starts the evaluator, and leaves the pass's result in its surface. */
void tn_compose(TnEvaluator *evaluator, const TnPass *pass, const TnWindow *window);

/* Gives the layers of `group` that come before `stop` their turns on evaluator->surface. */
void tn_compose_layers(TnEvaluator *evaluator, int group, int stop);

#endif
