/* Lets the dialog pick its pictures from the image and from GIMP. */
#ifndef TN_INPUT_PICKER_H
#define TN_INPUT_PICKER_H

#include "plugin/procedures/call-context.h"

TnInputPicker tn_input_picker_for(TnCallContext *context);

/* After Cancel: removes the channels that the dialog made, unless they have been painted on. */
void tn_remove_unused_channels(TnCallContext *context);

/* Removes the hidden layers that were added for brushes and presets, but for those that `kept`
 * reads. It may be NULL. */
void tn_remove_unused_layers(TnCallContext *context, const TnRecipe *kept);

#endif
