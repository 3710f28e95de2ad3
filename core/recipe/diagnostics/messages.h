/* How a message speaks of a setting: by its key, or by its control. Private to core/recipe. */
#ifndef TN_MENTION_H
#define TN_MENTION_H

#include "core/recipe/model/store.h"

bool tn_mentions_controls(void);

/* `key`, which has "red." before it for one of four noises, and no layer's name. */
char *tn_typed_key(const TnRecipe *recipe, int section, const TnSetting *setting);

/* That, or the control's label. */
char *tn_mention_key(const TnRecipe *recipe, int section, const TnSetting *setting);

/* The setting with the value in force for `layer`: range=raw, or Range "Raw values". */
char *tn_mention_pair(const TnRecipe *recipe, int layer, const char *key);

/* Puts the layer's name before the message, in a recipe with headers. Returns false. */
bool tn_prefix_section(const TnRecipe *recipe, int section, GError **error);

#endif
