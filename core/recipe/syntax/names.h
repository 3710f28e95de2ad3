/* Reads the names of layers and dials. Each comes back as it is kept, in small letters and with
 * hyphens; or NULL. Private to core/recipe. */
#ifndef TN_NAMES_H
#define TN_NAMES_H

#include "core/recipe/model/store.h"

/* A header: names with slashes between them, as in "plaster/trowel". */
char *tn_layer_path_read(const char *text, GError **error);

/* These two take spaces for hyphens. */
char *tn_layer_name_read_typed(const char *text, GError **error);
char *tn_dial_name_read(const char *text, GError **error);

/* How many groups lie round the layer at this path. */
int tn_path_depth(const char *path);
/* Refuses a depth that is too great. */
bool tn_check_depth(const char *path, int depth, GError **error);

#endif
