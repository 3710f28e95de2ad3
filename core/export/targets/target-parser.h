/* Reads the key file of one export target. */
#ifndef TN_TARGET_PARSER_H
#define TN_TARGET_PARSER_H

#include "core/export/targets.h"

/* Fills in a target that has only its name and path. */
bool tn_target_parse(TnTarget *target, const char *bytes, size_t length, GError **error);

/* A file's pattern, with its placeholders replaced. */
char *tn_pattern_expand(const char *pattern, const char *name, int width, int height);

#endif
