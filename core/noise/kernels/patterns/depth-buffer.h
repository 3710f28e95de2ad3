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
    Fragments (*fragments)[STRIPS]; /* for the heights or the colors of pictures; or NULL */
    TnPlane spare[2];
} DepthBuffer;

INLINE bool start_fragments(DepthBuffer *buffer, const TnWindow *window, TnScratch *scratch)
{
    if (!tn_scratch_reserve(scratch, &scratch->fragments,
                            TN_BLOCK_SIDE * sizeof *buffer->fragments))
        return false;
    buffer->fragments = scratch->fragments.data;
    for (int y = 0; y < window->height; y++)
        for (int strip = 0; strip < STRIPS; strip++) {
            buffer->fragments[y][strip].opaque = (Ints){0};
            buffer->fragments[y][strip].count = 0;
        }
    return true;
}

/* False if nothing can be drawn: there is no noise, no picture or no memory. */
INLINE bool start_depth_buffer(DepthBuffer *buffer, const TnNoise *noise, const TnBlock *block,
                               TnCellMap map, TnScratch *scratch, TnPlane *out)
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
    buffer->fragments = NULL;
    if (noise && noise->stamp != TN_STAMP_PICTURE)
        return true;
    if (noise && noise->picture_stamp)
        return (map != TN_MAP_COMBINE && map != TN_MAP_COLOR) ||
               start_fragments(buffer, &block->window, scratch);
    if (map == TN_MAP_MORTAR)
        tn_plane_fill(out, &block->window, 1);
    return false;
}

OUTLINE void finish_fragments(DepthBuffer *buffer, const TnWindow *window)
{
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < window->width; x += LANES) {
            Floats values[TN_RGBA];
            if (buffer->map == TN_MAP_COLOR)
                composite_fragments(&buffer->fragments[y][x / LANES], TN_ALPHA, values);
            else
                composite_fragments(&buffer->fragments[y][x / LANES], 1, values);
            for (int i = 0; i < (buffer->map == TN_MAP_COLOR ? TN_RGBA : 1); i++)
                *vector_at(&buffer->out[i], x, y) = vmin(values[i], splat(1));
        }
}

INLINE void finish_depth_buffer(DepthBuffer *buffer, const TnWindow *window)
{
    if (buffer->fragments)
        finish_fragments(buffer, window);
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

/* The share of the pixel that is within the stamp's bounds, which nothing may reach past. */
INLINE Floats bounded_coverage(const Stamp *stamp, const Floats offset[2], Floats coverage)
{
    for (int d = ALONG; d <= ACROSS; d++)
        coverage = vmin(coverage, (stamp->bound[d] - vabs(offset[d])) * stamp->per_pixel[d]);
    return clamp(coverage, 0, 1);
}

INLINE Floats tilted(const StampStyle *style, const Stamp *stamp, const Floats offset[2],
                     Floats height)
{
    if (style->tilt > 0)
        height *= 1 - style->tilt * clamp(1 - offset[ALONG] * stamp->per_half[ALONG], 0, 2);
    return height;
}

INLINE void keep_highest(DepthBuffer *buffer, const Stamp *stamp, const Floats offset[2],
                         Floats height, Floats coverage, Floats inset, int x, int y)
{
    const TnCellMap map = buffer->map;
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
        store_where(wins, buffer->out, x, y, clamp(inset * buffer->per_half_cell, 0, 1));
    if (map == TN_MAP_LOCAL)
        store_stamp_axes(buffer, stamp, (Floats[]){offset[ALONG], offset[ACROSS]}, (Ints[]){wins},
                         x, y);
}

/* It reads the channels from `first` on. */
INLINE void draw_channels(DepthBuffer *buffer, const StampStyle *style, const Stamp *stamp,
                          const PictureLevel *level, const Floats offset[2], int first, int x,
                          int y)
{
    const TnPictureStamp *picture = style->noise->picture_stamp;
    Fragments *fragments = buffer->fragments ? &buffer->fragments[y][x / LANES] : NULL;
    const Floats within = bounded_coverage(stamp, offset, splat(1));
    Ints wanted = within > 0;
    if (fragments)
        wanted &= level->order > fragments->opaque;
    Floats rgba[TN_RGBA];
    if (!read_picture(picture, level, offset, wanted, first, rgba) || !any(rgba[TN_ALPHA] > 0))
        return;

    const Floats strength = within * stamp->strength;
    Fragment fragment = {level->order, rgba[TN_ALPHA] * strength, {{0}}};
    if (!fragments) {
        /* A sample belongs to the top stamp that covers half of it. */
        Floats rank = vselect(rgba[TN_ALPHA] >= 0.5f, to_floats(level->order), rgba[TN_ALPHA]);
        Floats inset = vmin(1 / stamp->per_half[ALONG] - vabs(offset[ALONG]),
                            1 / stamp->per_half[ACROSS] - vabs(offset[ACROSS]));
        keep_highest(buffer, stamp, offset, rank, fragment.alpha, inset, x, y);
    } else if (first == 0 && buffer->map == TN_MAP_COLOR) {
        for (int c = 0; c < TN_ALPHA; c++)
            fragment.values[c] = rgba[c] * strength;
        keep_fragment(fragments, fragment, TN_ALPHA);
    } else {
        Floats profile = {0};
        for (int c = first; c < TN_RGBA; c++)
            profile += picture->weights[c] * rgba[c];
        Floats height = stamp->base * rgba[TN_ALPHA] + stamp->depth * profile;
        fragment.values[0] = tilted(style, stamp, offset, height * strength);
        keep_fragment(fragments, fragment, 1);
    }
}

OUTLINE void draw_picture(DepthBuffer *buffer, const StampStyle *style, const Stamp *stamp,
                          const PictureLevel *level, const Floats offset[2], int x, int y)
{
    const bool is_flat = style->noise->picture_stamp->weights[TN_ALPHA] == 1;
    if (buffer->map == TN_MAP_COLOR || (buffer->map == TN_MAP_COMBINE && !is_flat))
        draw_channels(buffer, style, stamp, level, offset, 0, x, y);
    else
        draw_channels(buffer, style, stamp, level, offset, TN_ALPHA, x, y);
}

/* For the vector of samples at column x and row y. It spoils `offset`. */
INLINE void draw_stamp(DepthBuffer *buffer, const StampStyle *style, const Stamp *stamp,
                       const Outline *outline, Floats offset[2], int x, int y)
{
    if (style->bend != 0)
        follow_arc(stamp, offset);
    if (style->shape == TN_STAMP_PICTURE) {
        draw_picture(buffer, style, stamp, &outline->picture,
                     (Floats[]){offset[ALONG], offset[ACROSS]}, x, y);
        return;
    }
    Profile found = profile_of(style, stamp, outline, offset, buffer->map == TN_MAP_EDGE);
    Floats coverage = bounded_coverage(stamp, offset, found.coverage) * stamp->strength;
    Floats height = (stamp->base + stamp->depth * found.profile) * coverage;
    keep_highest(buffer, stamp, offset, tilted(style, stamp, offset, height), coverage, found.inset,
                 x, y);
}

#endif
