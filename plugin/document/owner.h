/* Finds a drawable's owner: the layer, material or stack that it is part of, with its recipe. */
#ifndef TN_OWNER_H
#define TN_OWNER_H

#include "core/recipe/recipe.h"
#include "plugin/host/gimp-calls.h"

typedef struct {
    TnRecipe *recipe; /* owned; NULL if the drawable is part of nothing that was rendered */
    TnItem item;      /* a drawable or a material's group; TN_NONE for the image's stack */
} TnRecipeOwner;

/* A map is part of its material, and a slice of its stack. What has no recipe of its own is part of
 * the material or stack that it lies in, or of what reads it as an input. A mask goes with its
 * layer. False if the recipe is damaged. */
bool tn_find_owner(TnItem drawable, TnRecipeOwner *owner, GError **error);

bool tn_is_material(const TnRecipeOwner *owner);

/* The material that the drawable lies in, or else the image's only one. */
bool tn_find_material(TnImage image, TnItem drawable, TnRecipeOwner *material, GError **error);

/* The image's channels and layers that the recipe reads. */
TnItems *tn_inputs_of(TnImage image, const TnRecipe *recipe);

/* Whether the recipe of any of the image's layers reads it. */
bool tn_is_read_as_input(TnItem item);

void tn_recipe_owner_clear(TnRecipeOwner *owner);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnRecipeOwner, tn_recipe_owner_clear)

#endif
