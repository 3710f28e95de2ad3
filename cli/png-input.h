/* Reads any PNG as an input. */
#ifndef TN_CLI_PNG_INPUT_H
#define TN_CLI_PNG_INPUT_H

#include "core/inputs/inputs.h"

/* The stored numbers are data: no gamma or profile is applied. */
bool tn_cli_load_png(const char *path, TnInputLoader *loader, GError **error);

#endif
