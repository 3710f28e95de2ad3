/* Renders a recipe into one drawable of an open image. */
#ifndef TN_RENDER_DRAWABLE_H
#define TN_RENDER_DRAWABLE_H

#include "plugin/render/transaction.h"

/* Replaces its pixels, as any filter does. */
bool tn_render_into(const TnRenderOptions *options, TnItem drawable, const TnRecipe *recipe,
                    GError **error);

/* Replaces what `old` rendered into it, and keeps what the artist has done since. */
bool tn_update_drawable(const TnRenderOptions *options, TnItem drawable, const TnRecipe *old,
                        const TnRecipe *recipe, GError **error);

/* These add one of the image's size. */
bool tn_render_layer(const TnRenderOptions *options, const TnRecipe *recipe, GError **error);
bool tn_render_channel(const TnRenderOptions *options, const TnRecipe *recipe, GError **error);

/* Above the active layer, and in its group unless that is locked against a merge. A material never
 * goes into another. */
void tn_insert_above_active(TnImage image, TnItem layer);

#endif
