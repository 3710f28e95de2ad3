/* The controls for the rows of the settings table. */
#ifndef TN_CONTROLS_H
#define TN_CONTROLS_H

#include "ui/widgets.h"

/* A table with a row for each setting in the group. */
GtkWidget *tn_controls_new(TnModel *model, TnGroup group);

/* Chooses the channel of a pack that the controls edit. */
GtkWidget *tn_channel_chooser_new(TnModel *model);

/* Translated. */
const char *tn_channel_label(int channel);

#endif
