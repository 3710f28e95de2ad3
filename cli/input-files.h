/* --input NAME=FILE: the pictures that layers of type=input read. */
#ifndef TN_CLI_INPUT_FILES_H
#define TN_CLI_INPUT_FILES_H

#include "core/inputs/inputs.h"

/* Reads the pictures that the settings need, and refuses a layer that has none. `pairs` may be
 * NULL, and must outlive the result. */
TnInputs *tn_cli_read_inputs(char **pairs, TnSettings *settings, GError **error);

#endif
