/* A strip of the same recipe with the next few seeds, to pick from. */
#ifndef TN_SEED_STRIP_H
#define TN_SEED_STRIP_H

#include "ui/widgets.h"

GtkWidget *tn_seed_strip_new(TnModel *model);

#endif
