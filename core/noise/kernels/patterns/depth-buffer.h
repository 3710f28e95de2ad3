/* Draws stamps into a block's planes. Where they overlap, the highest shows. */
#ifndef TN_PATTERNS_DEPTH_BUFFER_H
#define TN_PATTERNS_DEPTH_BUFFER_H

#include "core/noise/kernels/patterns/profiles.h"

typedef struct {
    TnCellMap map;
    TnPlane *out;
    TnPlane *best; /* the greatest height so far; for mortar, the greatest coverage */
    TnPlane *ids;  /* of the stamps that are that high */
    float pixel;   /* in widths of the tile */
    Floats per_half_cell;
    TnPlane spare[2];
} DepthBuffer;

INLINE void start_depth_buffer(DepthBuffer *buffer, const TnBlock *block, TnCellMap map,
                               TnPlane *out)
{
    const int planes = tn_cell_map_planes(map);
    const bool has_ids = map != TN_MAP_COMBINE && map != TN_MAP_MORTAR;
    buffer->map = map;
    buffer->out = out;
    buffer->best = has_ids ? &buffer->spare[0] : out;
    buffer->ids = map == TN_MAP_EDGE ? &buffer->spare[1] : &out[planes - 1];
    buffer->pixel = block->pixel;
    for (int i = 0; i < planes; i++)
        tn_plane_fill(&out[i], &block->window, map == TN_MAP_PLACE && i < 2 ? 0.5f : 0);
    for (int i = 0; has_ids && i < 2; i++)
        tn_plane_fill(&buffer->spare[i], &block->window, 0);
}

INLINE void finish_depth_buffer(DepthBuffer *buffer, const TnWindow *window)
{
    for (int y = 0; buffer->map == TN_MAP_MORTAR && y < window->height; y++)
        for (int x = 0; x < window->width; x += LANES)
            *vector_at(buffer->out, x, y) = 1 - read_vector(buffer->out, x, y);
}

INLINE void store_where(Ints mask, TnPlane *plane, int x, int y, Floats values)
{
    *vector_at(plane, x, y) = vselect(mask, values, read_vector(plane, x, y));
}

OUTLINE void store_stamp_axes(DepthBuffer *buffer, const Stamp *stamp, const Floats offset[2],
                              const Ints *wins, int x, int y)
{
    Floats half[2];
    for (int d = ALONG; d <= ACROSS; d++) {
        Floats widths = stamp->per_pixel[d] * buffer->pixel;
        half[d] = widths / stamp->per_half[d];
        store_where(*wins, &buffer->out[TN_LOCAL_X + d], x, y, offset[d] * widths);
        store_where(*wins, &buffer->out[TN_LOCAL_HALF + d], x, y, half[d]);
    }
    store_where(*wins, &buffer->out[TN_LOCAL_UNIT], x, y, 2 * vmin(half[ALONG], half[ACROSS]));
}

/* For the vector of samples at column x and row y. It spoils `offset`. */
INLINE void draw_stamp(DepthBuffer *buffer, const StampStyle *style, const Stamp *stamp,
                       const Outline *outline, Floats offset[2], int x, int y)
{
    const TnCellMap map = buffer->map;
    if (style->bend != 0)
        follow_arc(stamp, offset);
    Profile found = profile_of(style, stamp, outline, offset, map == TN_MAP_EDGE);
    Floats coverage = found.coverage;
    for (int d = ALONG; d <= ACROSS; d++)
        coverage = vmin(coverage, (stamp->bound[d] - vabs(offset[d])) * stamp->per_pixel[d]);
    coverage = clamp(coverage, 0, 1) * stamp->strength;
    Floats height = (stamp->base + stamp->depth * found.profile) * coverage;
    if (style->tilt > 0)
        height *= 1 - style->tilt * clamp(1 - offset[ALONG] * stamp->per_half[ALONG], 0, 2);

    Floats *best = vector_at(buffer->best, x, y);
    if (map == TN_MAP_COMBINE || map == TN_MAP_MORTAR) {
        *best = vmax(*best, map == TN_MAP_MORTAR ? coverage : height);
        return;
    }
    /* Level discs are as high as one another, and are then stacked by their ids. */
    Floats id = unit(stamp->id_bits);
    Ints wins = (height > *best) |
                ((height == *best) & (height > 0) & (id > read_vector(buffer->ids, x, y)));
    *best = vmax(*best, height);
    store_where(wins, buffer->ids, x, y, id);
    for (int d = ALONG; map == TN_MAP_PLACE && d <= ACROSS; d++)
        store_where(wins, &buffer->out[d], x, y,
                    clamp(0.5f + 0.5f * offset[d] * stamp->per_half[d], 0, 1));
    if (map == TN_MAP_EDGE)
        store_where(wins, buffer->out, x, y, clamp(found.inset * buffer->per_half_cell, 0, 1));
    if (map == TN_MAP_LOCAL)
        store_stamp_axes(buffer, stamp, (Floats[]){offset[ALONG], offset[ACROSS]}, (Ints[]){wins},
                         x, y);
}

#endif
