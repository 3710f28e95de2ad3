/* The channels that the dialog makes for painting a mask on. Each is tinted, to show the strokes.
 */
#ifndef TN_PAINT_CHANNELS_H
#define TN_PAINT_CHANNELS_H

#include "plugin/host/gimp-calls.h"

/* Adds one, white where the image is selected and else black. Returns it, or TN_NONE. */
TnItem tn_paint_channel_add(TnImage image, const char *name, GError **error);

bool tn_is_paint_channel(TnItem item);

/* Sends the next stroke to a channel or a layer, and shows the tint if it has one. */
void tn_select_for_painting(TnItem item);

/* A tint would be taken for the result's color. */
void tn_hide_tints(TnImage image);

#endif
