/* A row of thumbnails of the recipe with the next few seeds. A click picks one. */
#ifndef TN_SEED_STRIP_H
#define TN_SEED_STRIP_H

#include "ui/widgets.h"

GtkWidget *tn_seed_strip_new(TnModel *model);

#endif
