/* --input NAME=FILE.png: the pictures that layers of type=input read. */
#ifndef TN_CLI_INPUT_FILES_H
#define TN_CLI_INPUT_FILES_H

#include "core/surface/settings.h"

#include <glib.h>

/* Reads the pictures that the settings need, and refuses a layer that has none. The table maps a
 * path to its TnInput. `pairs` may be NULL. */
GHashTable *tn_cli_read_inputs(char **pairs, const TnSettings *settings, GError **error);

/* Points each such layer at its picture. */
void tn_cli_bind_inputs(char **pairs, GHashTable *pictures, TnSettings *settings);

#endif
