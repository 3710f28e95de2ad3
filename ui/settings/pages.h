/* The tabs of settings. */
#ifndef TN_PAGES_H
#define TN_PAGES_H

#include "ui/widgets.h"

/* A notebook with the settings of the selected layer. */
GtkWidget *tn_layer_pages_new(TnModel *model);

/* A page with those of the whole picture. */
GtkWidget *tn_picture_page_new(TnModel *model);

#endif
