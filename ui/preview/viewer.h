/* The preview with its controls: the Show list, the tile buttons, the player and the coverage. */
#ifndef TN_VIEWER_H
#define TN_VIEWER_H

#include "ui/widgets.h"

GtkWidget *tn_viewer_new(TnModel *model);

#endif
