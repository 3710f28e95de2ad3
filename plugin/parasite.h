/* The recipe that stays on what was rendered, and is saved with it in an XCF file. */
#ifndef TN_PARASITE_H
#define TN_PARASITE_H

#include "core/recipe/recipe.h"

/* Undoing the render takes the recipe off again. */
void tn_attach_recipe(gint32 item, const TnRecipe *recipe);

/* For a stack, whose layers each carry the recipe of one slice. */
void tn_attach_image_recipe(gint32 image, const TnRecipe *recipe);

/* NULL with no error if there is none, and with one if it is damaged. */
TnRecipe *tn_attached_recipe(gint32 item, GError **error);
TnRecipe *tn_attached_image_recipe(gint32 image, GError **error);

#endif
