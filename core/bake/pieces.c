#include "core/bake/pieces.h"

enum {
    TILE_SIDE = 128,
    /* Small enough to be still in the cache when the sink reads it. */
    USUAL_BYTES = 1 << 19,
    MOST_TILE_BYTES = 2 << 20,
    /* A band cannot be cut across, and one of few rows renders slowly, so it may be larger. */
    MOST_BAND_BYTES = 16 << 20,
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

static size_t pixel_bytes(const TnPieces *pieces)
{
    return (size_t)pieces->channels * pieces->sample / 8;
}

static int usual_rows(const TnPieces *pieces)
{
    size_t tile_row_bytes = MAX(tn_pieces_stride(pieces), 1) * TILE_SIDE;
    return TILE_SIDE * (int)MAX(USUAL_BYTES / tile_row_bytes, 1);
}

TnPieces tn_pieces_whole(const TnBox *region, int slices)
{
    return (TnPieces){
        .x = {region->x, region->width, G_MAXINT},
        .y = {region->y, region->height, G_MAXINT},
        .first_slice = region->slice,
        .slices = slices,
        .abreast = 1,
    };
}

TnPieces tn_pieces_tiles(const TnBox *region, int slices, int channels, TnSample sample)
{
    TnPieces pieces = tn_pieces_whole(region, slices);
    pieces.channels = channels;
    pieces.sample = sample;
    pieces.x.step =
        TILE_SIDE * (int)(MOST_TILE_BYTES / (pixel_bytes(&pieces) * TILE_SIDE * TILE_SIDE));
    pieces.y.step = usual_rows(&pieces);
    return pieces;
}

TnPieces tn_pieces_bands(const TnBox *region, int slices, int abreast, int channels,
                         TnSample sample)
{
    TnPieces pieces = tn_pieces_whole(region, slices);
    pieces.abreast = abreast;
    pieces.channels = channels;
    pieces.sample = sample;
    pieces.y.step = usual_rows(&pieces);
    while (pieces.y.step > 1 && tn_pieces_bytes(&pieces) > MOST_BAND_BYTES)
        pieces.y.step /= 2;
    return pieces;
}

gint64 tn_pieces_count(const TnPieces *pieces)
{
    return (gint64)tn_cuts_count(pieces->x) * tn_cuts_count(pieces->y) *
           (pieces->slices / pieces->abreast);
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

size_t tn_pieces_stride(const TnPieces *pieces)
{
    return pixel_bytes(pieces) * MIN(pieces->x.length, pieces->x.step) * pieces->abreast;
}

size_t tn_pieces_bytes(const TnPieces *pieces)
{
    return tn_pieces_stride(pieces) * MIN(pieces->y.length, pieces->y.step);
}

TnPixels tn_pieces_locate(const TnPieces *pieces, const TnBox *piece, const TnPixels *memory,
                          const TnBox *part)
{
    size_t x = (size_t)(part->slice - piece->slice) * piece->width + (part->x - piece->x);
    size_t y = part->y - piece->y;
    TnPixels pixels = *memory;
    pixels.data = (guint8 *)memory->data + y * memory->stride + x * pixel_bytes(pieces);
    return pixels;
}
