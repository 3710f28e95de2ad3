/* Thumbnails and samples of what the dialog offers as pictures. */
#ifndef TN_INPUT_PREVIEWS_H
#define TN_INPUT_PREVIEWS_H

#include "plugin/host/gimp-calls.h"
#include "plugin/request/input-choices.h"

/* The channel, layer or path. TN_NONE for anything else, and with an error if it is gone. */
TnItem tn_candidate_item(TnImage image, const TnInputCandidate *candidate, GError **error);

/* As the calls of TnInputPicker. */
GdkPixbuf *tn_candidate_thumbnail(TnImage image, const TnInputCandidate *candidate);
GByteArray *tn_candidate_sample(TnImage image, const TnInputCandidate *candidate, bool on_canvas,
                                GError **error);

GdkPixbuf *tn_item_thumbnail(TnItem item);

#endif
