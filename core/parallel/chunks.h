/* How a job is cut into the chunks that a sink takes, in their order. */
#ifndef TN_CHUNKS_H
#define TN_CHUNKS_H

#include "core/surface/plan.h"

#include <glib.h>

/* One axis of a box, cut at the multiples of `step`. */
typedef struct {
    int start, length, step;
} TnCuts;

int tn_cuts_count(TnCuts cuts);
/* Where part `index` begins; for the count, where the last one ends. */
int tn_cuts_edge(TnCuts cuts, int index);

/* Chunks run left to right, then downwards, then through the slices. A chunk is the same box in
 * `side_by_side` slices, which lie side by side in its memory as they do in an atlas. The last
 * chunks may have fewer slices, and the rest of their memory is then unused. */
typedef struct {
    TnCuts x, y;
    int first_slice, slices;
    int side_by_side;
    int block_side; /* threads share a chunk at multiples of this from its corner */
} TnChunks;

/* One chunk for each slice of the region, for work that needs no memory of its own. */
TnChunks tn_chunks_whole(const TnBox *region, int slices, int block_side);
/* Chunks on GIMP's tile grid. */
TnChunks tn_chunks_tiles(const TnBox *region, int slices, int block_side, size_t pixel_bytes);
/* Cuts whole chunks into rows, as files hold them. Their number is a multiple of `row_multiple`,
 * but for a slice's last. */
void tn_chunks_cut_rows(TnChunks *chunks, int row_multiple, size_t pixel_bytes);

gint64 tn_chunks_count(const TnChunks *chunks);
/* The box in the chunk's first slice. */
TnBox tn_chunks_box(const TnChunks *chunks, gint64 index);
int tn_chunks_slices_in(const TnChunks *chunks, const TnBox *chunk);
/* The pixels of the largest chunk. */
size_t tn_chunks_area(const TnChunks *chunks);

#endif
