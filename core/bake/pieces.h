/* How a job is cut into the pieces that a sink takes, in their order. */
#ifndef TN_PIECES_H
#define TN_PIECES_H

#include "core/bake/bake.h"

/* One axis of a box, cut at the multiples of `step`. */
typedef struct {
    int start, length, step;
} TnCuts;

int tn_cuts_count(TnCuts cuts);
/* Where part `index` begins; for the count, where the last part ends. */
int tn_cuts_edge(TnCuts cuts, int index);

/* Pieces run left to right, then downwards, then through the slices. A piece is the same box in
 * `abreast` slices, which lie side by side in its memory as they do in an atlas. */
typedef struct {
    TnCuts x, y;
    int first_slice, slices;
    int abreast; /* divides `slices` */
    int channels;
    TnSample sample;
} TnPieces;

/* One piece for each slice of the region, for work that needs no memory of its own. */
TnPieces tn_pieces_whole(const TnBox *region, int slices);
/* Pieces on GIMP's tile grid. */
TnPieces tn_pieces_tiles(const TnBox *region, int slices, int channels, TnSample sample);
/* Bands of whole rows, as files hold them. */
TnPieces tn_pieces_bands(const TnBox *region, int slices, int abreast, int channels,
                         TnSample sample);

gint64 tn_pieces_count(const TnPieces *pieces);
/* The box in the piece's first slice. */
TnBox tn_pieces_box(const TnPieces *pieces, gint64 index);

/* The memory that holds any one piece, and the length of its rows. */
size_t tn_pieces_bytes(const TnPieces *pieces);
size_t tn_pieces_stride(const TnPieces *pieces);

/* Where `part` lies in the memory of the piece that holds it. */
TnPixels tn_pieces_locate(const TnPieces *pieces, const TnBox *piece, const TnPixels *memory,
                          const TnBox *part);

#endif
