/* Lets the dialog pick the image's channels and layers as inputs. */
#ifndef TN_INPUT_PICKER_H
#define TN_INPUT_PICKER_H

#include "plugin/procedures/call-context.h"

TnInputPicker tn_input_picker_for(TnCallContext *context);

/* After Cancel: removes the channels that the dialog made, unless they have been painted on. */
void tn_remove_unused_channels(TnCallContext *context);

#endif
