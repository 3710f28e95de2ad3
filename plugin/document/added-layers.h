/* Layers that the plug-in adds beside its results: hidden ones that hold a brush or a preset's
 * picture, and a backdrop to paint a mask over. What is selected in the image stays so. */
#ifndef TN_ADDED_LAYERS_H
#define TN_ADDED_LAYERS_H

#include "plugin/host/gimp-calls.h"

/* These two return the new layer, which lies at the bottom, or TN_NONE. Several files make a group.
 */
TnItem tn_add_hidden_pixels(TnImage image, const char *name, GdkPixbuf *pixels);
TnItem tn_add_hidden_files(TnImage image, const char *name, char *const *files, GError **error);

/* Stretches the pixels over that part of the canvas, on top of all. It makes no undo step. */
void tn_backdrop_show(TnImage image, const GeglRectangle *bounds, GdkPixbuf *pixels);

void tn_backdrop_remove(TnImage image);

/* Only one that a killed plug-in has left, or that was saved with the image. Either argument may be
 * TN_NONE. */
void tn_backdrop_remove_leftover(TnImage image, TnItem spared);

#endif
