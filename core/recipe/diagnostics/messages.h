/* How a message speaks of a setting: by its key, or by its control. Private to core/recipe. */
#ifndef TN_MESSAGES_H
#define TN_MESSAGES_H

#include "core/recipe/model/store.h"

/* The control's label; or the key, which has "red." before it for one of four noises. */
char *tn_describe_key(const TnRecipe *recipe, int section, const TnSetting *setting);

/* The setting with the value in force for `layer`: range=raw, or Range "Raw values". */
char *tn_describe_pair(const TnRecipe *recipe, int layer, const TnSetting *setting);

/* Puts the layer's name before the message, in a recipe with headers. Returns false. */
bool tn_prefix_section(const TnRecipe *recipe, int section, GError **error);

/* Puts the file and the line before it, where a recipe's text gave them. Returns false. */
bool tn_prefix_origin(const TnRecipe *recipe, TnProvenance origin, GError **error);

/* `low` and `high` are settings with their values. Returns false. */
bool tn_refuse_order(GError **error, const char *low, const char *high);

#endif
