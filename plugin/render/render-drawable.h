/* Renders a recipe into one drawable of an open image. */
#ifndef TN_RENDER_DRAWABLE_H
#define TN_RENDER_DRAWABLE_H

#include "plugin/render/transaction.h"

bool tn_render_into(const TnOrder *order, TnItem drawable, const TnRecipe *recipe, GError **error);

/* These add one of the image's size. */
bool tn_render_layer(const TnOrder *order, const TnRecipe *recipe, GError **error);
bool tn_render_channel(const TnOrder *order, const TnRecipe *recipe, GError **error);

/* Above the active layer, and in its group unless that is locked against a merge. */
void tn_insert_above_active(TnImage image, TnItem layer);

#endif
