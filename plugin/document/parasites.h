/* What Tilenoise keeps in GIMP's parasites. Those on items and images are saved in XCF files, and
 * undoing a render takes them off again. */
#ifndef TN_PARASITES_H
#define TN_PARASITES_H

#include "core/recipe/recipe.h"
#include "plugin/host/gimp-calls.h"

/* A drawable must have its pixels by now: a fingerprint of them is kept too. */
void tn_attach_recipe(TnItem item, const TnRecipe *recipe);

/* For a stack, whose layers each carry the recipe of one slice. */
void tn_attach_image_recipe(TnImage image, const TnRecipe *recipe);

/* NULL with no error if there is none, and with one if it is damaged. */
TnRecipe *tn_attached_recipe(TnItem item, GError **error);
TnRecipe *tn_attached_image_recipe(TnImage image, GError **error);

/* Whether they would be kept as the same text. */
bool tn_same_recipe(const TnRecipe *one, const TnRecipe *other);

/* Whether the pixels have changed since the recipe was attached. A few boxes are compared, so it
 * sees any filter but may miss a stroke. False for what release 1.0 rendered. */
bool tn_is_painted_over(TnItem drawable);

/* Which of its material's maps a layer is, whatever the user names it or renders into it. */
void tn_attach_map_name(TnItem layer, const char *name);
char *tn_attached_map_name(TnItem layer);

/* A channel that the dialog made, whose tint only serves to show strokes as they are painted. */
void tn_mark_as_tinted(TnItem channel);
bool tn_is_tinted(TnItem item);

/* Until GIMP quits. Recalling gives NULL for a key that has nothing. */
void tn_remember(const char *key, GVariant *value);
GVariant *tn_recall(const char *key, const char *type);

#endif
