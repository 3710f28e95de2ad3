/* Renders a recipe into an open image, within the selection, as one undo step.
 *
 * GIMP cancels a plug-in by killing it. So each of these renders out of sight, into a shadow or
 * into drawables that are not in the image yet, and changes the image only at the end. */
#ifndef TN_RENDER_H
#define TN_RENDER_H

#include "core/recipe/recipe.h"
#include "plugin/host.h"

bool tn_render_into(gint32 image, gint32 drawable, const TnRecipe *recipe, GError **error);

/* These return what they added, or TN_NONE. It has the image's size. */
gint32 tn_render_layer(gint32 image, const TnRecipe *recipe, GError **error);
gint32 tn_render_channel(gint32 image, const TnRecipe *recipe, GError **error);
gint32 tn_render_material(gint32 image, const TnRecipe *recipe, GError **error);

#endif
