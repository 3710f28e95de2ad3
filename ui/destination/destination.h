/* "Render into", with the size of a volume and the timing of an animation. */
#ifndef TN_DESTINATION_H
#define TN_DESTINATION_H

#include "ui/widgets.h"

GtkWidget *tn_destination_panel_new(TnModel *model);

/* Changes where the request goes. */
void tn_destination_choose(TnModel *model, TnInto into, bool in_place);

#endif
