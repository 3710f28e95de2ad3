/* The distance transform behind `grow` and `chamfer`. The outline is where the input crosses a
 * half, found between the samples, so a smooth outline gives smooth distances. */
#ifndef TN_DISTANCE_H
#define TN_DISTANCE_H

#include "core/surface/filters/filter.h"

TnFilterExtent tn_distance_extent(const TnFilterSettings *settings);

/* Each sample's distance to the outline, in widths, and positive inside. It stops growing a little
 * past the filter's amount. `thin` is TN_REDUCE_MAX if the smallest light specks count, and
 * TN_REDUCE_MIN if the dark ones do. */
void tn_signed_distance(const TnFilterTile *tile, TnReduction thin, float *out);

#endif
