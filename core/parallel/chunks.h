/* How a job is cut into the pieces that a sink takes, in their order. */
#ifndef TN_PIECES_H
#define TN_PIECES_H

#include "core/surface/plan.h"

#include <glib.h>

/* One axis of a box, cut at the multiples of `step`. */
typedef struct {
    int start, length, step;
} TnCuts;

int tn_cuts_count(TnCuts cuts);
/* Where length `index` begins; for the count, where the last one ends. */
int tn_cuts_edge(TnCuts cuts, int index);

/* Pieces run left to right, then downwards, then through the slices. A piece is the same box in
 * `abreast` slices, which lie side by side in its memory as they do in an atlas. The last pieces
 * may have fewer slices, and the rest of their memory is then unused. */
typedef struct {
    TnCuts x, y;
    int first_slice, slices;
    int abreast;
    int block_side; /* threads share a piece at multiples of this from its corner */
} TnPieces;

/* One piece for each slice of the region, for work that needs no memory of its own. */
TnPieces tn_pieces_whole(const TnBox *region, int slices, int block_side);
/* Pieces on GIMP's tile grid. */
TnPieces tn_pieces_tiles(const TnBox *region, int slices, int block_side, size_t pixel_bytes);
/* Cuts whole pieces into rows, as files hold them. Their number is a multiple of `row_multiple`,
 * but for a slice's last. */
void tn_pieces_cut_rows(TnPieces *pieces, int row_multiple, size_t pixel_bytes);

gint64 tn_pieces_count(const TnPieces *pieces);
/* The box in the piece's first slice. */
TnBox tn_pieces_box(const TnPieces *pieces, gint64 index);
int tn_pieces_slices_in(const TnPieces *pieces, const TnBox *piece);
/* The pixels of the largest piece. */
size_t tn_pieces_area(const TnPieces *pieces);

#endif
