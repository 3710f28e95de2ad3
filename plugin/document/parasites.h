/* Reads and writes GIMP's parasites. Those on items and images are saved in XCF files, and undo
 * takes them off again. Where a call has both, an item of TN_NONE stands for the image. */
#ifndef TN_PARASITES_H
#define TN_PARASITES_H

#include "core/recipe/recipe.h"
#include "plugin/host/gimp-calls.h"

/* NULL detaches it. What is there already adds no undo step. */
void tn_attach_bytes(TnImage image, TnItem item, const char *name, GBytes *bytes);
GBytes *tn_attached_bytes(TnImage image, TnItem item, const char *name);

void tn_attach_text(TnItem item, const char *name, const char *text);
char *tn_attached_text(TnItem item, const char *name);

/* Takes a floating reference. What is read has the type, but may hold any values. */
void tn_attach_variant(TnImage image, TnItem item, const char *name, GVariant *value);
GVariant *tn_attached_variant(TnImage image, TnItem item, const char *name, const char *type);

/* A stack's image has the recipe of all the slices, and each layer that of its own. */
void tn_attach_recipe(TnImage image, TnItem item, const TnRecipe *recipe);

/* NULL with no error if there is none, and with one if it is damaged. */
TnRecipe *tn_attached_recipe(TnItem item, GError **error);
TnRecipe *tn_attached_image_recipe(TnImage image, GError **error);

bool tn_has_recipe(TnItem item);

/* Whether they would be kept as the same text. */
bool tn_same_recipe(const TnRecipe *one, const TnRecipe *other);

/* Until GIMP quits. Recalling gives NULL for a key that has nothing. */
void tn_remember(const char *key, GVariant *value);
GVariant *tn_recall(const char *key, const char *type);

#endif
