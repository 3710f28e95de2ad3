#include "core/parallel/chunks.h"

enum {
    TILE_SIDE = 128,
    /* Small enough to be still in the cache when the sink reads it. */
    USUAL_BYTES = 1 << 19,
    MOST_TILE_BYTES = 2 << 20,
    /* Blocks that do not divide a tile leave a sliver at the edge of each piece, which costs
     * little when it follows this many tiles. */
    TILES_FOR_ODD_BLOCKS = 3,
    /* A file's rows cannot be cut across, and few rows render slowly, so they may be larger. */
    MOST_ROWS_BYTES = 8 << 20,
};

int tn_cuts_count(TnCuts cuts)
{
    if (cuts.length == 0)
        return 0;
    return (cuts.start + cuts.length - 1) / cuts.step - cuts.start / cuts.step + 1;
}

int tn_cuts_edge(TnCuts cuts, int index)
{
    gint64 edge = ((gint64)cuts.start / cuts.step + index) * cuts.step;
    return (int)CLAMP(edge, cuts.start, cuts.start + cuts.length);
}

static size_t row_pixels(const TnPieces *pieces)
{
    return (size_t)MIN(pieces->x.length, pieces->x.step) * pieces->abreast;
}

/* The multiple of `rows` that comes closest under the usual size. */
static int usual_rows(const TnPieces *pieces, int rows, size_t pixel_bytes)
{
    size_t bytes = MAX(row_pixels(pieces), 1) * pixel_bytes * rows;
    return rows * (int)MAX(USUAL_BYTES / bytes, 1);
}

TnPieces tn_pieces_whole(const TnBox *region, int slices, int block_side)
{
    return (TnPieces){
        .x = {region->x, region->width, G_MAXINT},
        .y = {region->y, region->height, G_MAXINT},
        .first_slice = region->slice,
        .slices = slices,
        .abreast = 1,
        .block_side = block_side,
    };
}

TnPieces tn_pieces_tiles(const TnBox *region, int slices, int block_side, size_t pixel_bytes)
{
    TnPieces pieces = tn_pieces_whole(region, slices, block_side);
    int side = TILE_SIDE * (TILE_SIDE % block_side == 0 ? 1 : TILES_FOR_ODD_BLOCKS);
    pieces.x.step = side * (int)MAX(MOST_TILE_BYTES / (pixel_bytes * side * side), 1);
    pieces.y.step = usual_rows(&pieces, side, pixel_bytes);
    return pieces;
}

void tn_pieces_cut_rows(TnPieces *pieces, int row_multiple, size_t pixel_bytes)
{
    int rows = usual_rows(pieces, pieces->block_side, pixel_bytes);
    while (rows > 1 && row_pixels(pieces) * pixel_bytes * rows > MOST_ROWS_BYTES)
        rows /= 2;
    pieces->y.step = MAX(rows / row_multiple, 1) * row_multiple;
}

gint64 tn_pieces_count(const TnPieces *pieces)
{
    return (gint64)tn_cuts_count(pieces->x) * tn_cuts_count(pieces->y) *
           tn_cuts_count((TnCuts){0, pieces->slices, pieces->abreast});
}

TnBox tn_pieces_box(const TnPieces *pieces, gint64 index)
{
    int columns = tn_cuts_count(pieces->x);
    int rows = tn_cuts_count(pieces->y);
    g_assert(columns > 0 && rows > 0);
    int column = (int)(index % columns);
    int row = (int)(index / columns % rows);
    TnBox box = {
        .x = tn_cuts_edge(pieces->x, column),
        .y = tn_cuts_edge(pieces->y, row),
        .slice = pieces->first_slice + (int)(index / columns / rows) * pieces->abreast,
    };
    box.width = tn_cuts_edge(pieces->x, column + 1) - box.x;
    box.height = tn_cuts_edge(pieces->y, row + 1) - box.y;
    return box;
}

int tn_pieces_slices_in(const TnPieces *pieces, const TnBox *piece)
{
    return MIN(pieces->abreast, pieces->first_slice + pieces->slices - piece->slice);
}

size_t tn_pieces_area(const TnPieces *pieces)
{
    return row_pixels(pieces) * MIN(pieces->y.length, pieces->y.step);
}
