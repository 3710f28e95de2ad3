/* The page of the recipe's dials. */
#ifndef TN_DIALS_PAGE_H
#define TN_DIALS_PAGE_H

#include "ui/widgets.h"

/* Shows either that page or `tabs`, as the model says. */
GtkWidget *tn_dials_or_pages_new(TnModel *model, GtkWidget *tabs);

#endif
