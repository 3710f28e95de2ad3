/* What a drawable is part of, and the recipe that rendered it. */
#ifndef TN_OWNER_H
#define TN_OWNER_H

#include "core/recipe/recipe.h"
#include "plugin/host/gimp-calls.h"

typedef struct {
    TnRecipe *recipe; /* owned; NULL if the drawable is part of nothing that was rendered */
    TnItem item;      /* a drawable or a material's group; TN_NONE for the image's stack */
} TnRendered;

/* A map is part of its material, and a slice of its stack. What has no recipe of its own is part of
 * the material or stack that it lies in, or of what reads it as an input. A mask goes with its
 * layer. False if the recipe is damaged. */
bool tn_rendered_around(TnItem drawable, TnRendered *rendered, GError **error);

bool tn_is_material(const TnRendered *rendered);

/* The material that the drawable lies in, or else the image's only one. */
bool tn_material_around(TnImage image, TnItem drawable, TnRendered *material, GError **error);

void tn_rendered_clear(TnRendered *rendered);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnRendered, tn_rendered_clear)

#endif
