/* The smaller levels of a texture in DDS or KTX2. Each is the mean of the one before. */
#ifndef TN_MIPMAPS_H
#define TN_MIPMAPS_H

#include "core/export/formats/format.h"

enum { TN_MAX_LEVELS = 17 };

/* 1 if the writer has no mipmaps. */
int tn_level_count(const TnWriter *writer);
guint64 tn_level_bytes(const TnWriter *writer, int level);

/* Once level 0 is in the file, adds the others. `offsets` says where each lies. They are made from
 * what the file holds, a few rows at a time, so that no slice has to be kept. */
bool tn_write_mipmaps(TnWriter *writer, const guint64 *offsets, GError **error);

#endif
