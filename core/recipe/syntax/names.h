/* What the parser and layers.c both need to open a layer. Private to core/recipe. */
#ifndef TN_HEADERS_H
#define TN_HEADERS_H

#include "core/recipe/model/store.h"

/* The name as it is kept, in small letters and with hyphens; or NULL. */
char *tn_layer_name_read(const char *text, GError **error);

/* Refuses if `more` layers would be too many. `name` is the first that has no room. */
bool tn_check_room(const TnRecipe *recipe, int more, const char *name, GError **error);

/* Makes a plain recipe one with headers. It loses the keys of its four noises, and its other layer
 * keys go to the layer "base", if that is wanted. */
void tn_start_layers(TnRecipe *recipe, bool with_base);

#endif
