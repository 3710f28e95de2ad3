/* Renders a recipe as a layer group of maps, all from one pass. */
#ifndef TN_RENDER_MATERIAL_H
#define TN_RENDER_MATERIAL_H

#include "plugin/render/transaction.h"

/* Returns the new group, or TN_NONE. */
TnItem tn_render_material(const TnRenderOptions *options, const TnRecipe *recipe, GError **error);

/* Into the same layers. A map that the recipe has and the group lacks is added. */
bool tn_update_material(const TnRenderOptions *options, TnItem group, const TnRecipe *old,
                        const TnRecipe *recipe, GError **error);

#endif
