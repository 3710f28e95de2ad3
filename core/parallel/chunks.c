#include "core/parallel/chunks.h"

enum {
    TILE_SIDE = 128,
    /* Small enough to be still in the cache when the sink reads it. */
    USUAL_BYTES = 1 << 19,
    MAX_TILE_BYTES = 2 << 20,
    /* Blocks that do not divide a tile leave a sliver at the edge of each chunk, which costs
     * little when it follows this many tiles. */
    TILES_FOR_ODD_BLOCKS = 3,
    /* A file's rows cannot be cut across, and few rows render slowly, so they may be larger. */
    MAX_ROWS_BYTES = 8 << 20,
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

static size_t row_pixels(const TnChunks *chunks)
{
    return (size_t)MIN(chunks->x.length, chunks->x.step) * chunks->side_by_side;
}

/* The multiple of `rows` that comes closest under the usual size. */
static int usual_rows(const TnChunks *chunks, int rows, size_t pixel_bytes)
{
    size_t bytes = MAX(row_pixels(chunks), 1) * pixel_bytes * rows;
    return rows * (int)MAX(USUAL_BYTES / bytes, 1);
}

TnChunks tn_chunks_whole(const TnBox *region, int slices, int block_side)
{
    return (TnChunks){
        .x = {region->x, region->width, G_MAXINT},
        .y = {region->y, region->height, G_MAXINT},
        .first_slice = region->slice,
        .slices = slices,
        .side_by_side = 1,
        .block_side = block_side,
    };
}

TnChunks tn_chunks_tiles(const TnBox *region, int slices, int block_side, size_t pixel_bytes)
{
    TnChunks chunks = tn_chunks_whole(region, slices, block_side);
    int side = TILE_SIDE * (TILE_SIDE % block_side == 0 ? 1 : TILES_FOR_ODD_BLOCKS);
    chunks.x.step = side * (int)MAX(MAX_TILE_BYTES / (pixel_bytes * side * side), 1);
    chunks.y.step = usual_rows(&chunks, side, pixel_bytes);
    return chunks;
}

void tn_chunks_cut_rows(TnChunks *chunks, int row_multiple, size_t pixel_bytes)
{
    int rows = usual_rows(chunks, chunks->block_side, pixel_bytes);
    while (rows > 1 && row_pixels(chunks) * pixel_bytes * rows > MAX_ROWS_BYTES)
        rows /= 2;
    chunks->y.step = MAX(rows / row_multiple, 1) * row_multiple;
}

gint64 tn_chunks_count(const TnChunks *chunks)
{
    return (gint64)tn_cuts_count(chunks->x) * tn_cuts_count(chunks->y) *
           tn_cuts_count((TnCuts){0, chunks->slices, chunks->side_by_side});
}

TnBox tn_chunks_box(const TnChunks *chunks, gint64 index)
{
    int columns = tn_cuts_count(chunks->x);
    int rows = tn_cuts_count(chunks->y);
    g_assert(columns > 0 && rows > 0);
    int column = (int)(index % columns);
    int row = (int)(index / columns % rows);
    TnBox box = {
        .x = tn_cuts_edge(chunks->x, column),
        .y = tn_cuts_edge(chunks->y, row),
        .slice = chunks->first_slice + (int)(index / columns / rows) * chunks->side_by_side,
    };
    box.width = tn_cuts_edge(chunks->x, column + 1) - box.x;
    box.height = tn_cuts_edge(chunks->y, row + 1) - box.y;
    return box;
}

int tn_chunks_slices_in(const TnChunks *chunks, const TnBox *chunk)
{
    return MIN(chunks->side_by_side, chunks->first_slice + chunks->slices - chunk->slice);
}

size_t tn_chunks_area(const TnChunks *chunks)
{
    return row_pixels(chunks) * MIN(chunks->y.length, chunks->y.step);
}
