/* File names such as "smoke-###.png", which stand for one file a slice.
 *
 * The number replaces the last run of "#" in the file's own name that no digit follows, so that
 * "#" in a folder's name or in "take #2.png" is plain text. */
#ifndef TN_NUMBERING_H
#define TN_NUMBERING_H

#include <stdbool.h>

bool tn_path_is_numbered(const char *path);

/* The path of one slice, its number padded with zeros; a copy if the path is not numbered. */
char *tn_numbered_path(const char *path, int slice);

#endif
