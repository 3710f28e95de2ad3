/* The cell maps of a pattern whose cells are rectangles: tiles, planks and lengths of thread. */
#ifndef TN_PATTERNS_RECTANGLES_H
#define TN_PATTERNS_RECTANGLES_H

#include "core/noise/kernels/patterns/patterns.h"
#include "core/noise/kernels/sampler.h"

typedef struct {
    Words hash;
    Floats id;
    Floats u, v;          /* from 0 to 1; for tiles, between the middles of the joints */
    Floats length, width; /* along u and along v, in cells */
    Ints upright;         /* u runs down and v to the right */
} Rectangle;

/* For TN_MAP_ID, TN_MAP_PLACE and TN_MAP_LOCAL. */
INLINE void store_rectangle(const TnPattern *pattern, TnCellMap map, const Rectangle *cell,
                            TnPlane *out, int x, int y)
{
    if (map == TN_MAP_PLACE) {
        *vector_at(out++, x, y) = clamp(cell->u, 0, 1);
        *vector_at(out++, x, y) = clamp(cell->v, 0, 1);
    } else if (map == TN_MAP_LOCAL) {
        Floats length = cell->length * pattern->cell, width = cell->width * pattern->cell;
        *vector_at(&out[TN_LOCAL_X], x, y) = (cell->u - 0.5f) * length;
        /* Lettering on an upright plank is to be turned, and not mirrored. */
        *vector_at(&out[TN_LOCAL_Y], x, y) =
            (cell->v - 0.5f) * vselect(cell->upright, -width, width);
        *vector_at(&out[TN_LOCAL_HALF + TN_X], x, y) = 0.5f * length;
        *vector_at(&out[TN_LOCAL_HALF + TN_Y], x, y) = 0.5f * width;
        /* The usual length, so that tiles of mixed lengths share a unit. */
        float usual = pattern->repeat > 1 ? INFINITY : pattern->size[TN_X] * pattern->cell;
        *vector_at(&out[TN_LOCAL_UNIT], x, y) = vmin(width, splat(usual));
        out += TN_LOCAL_ID;
    }
    *vector_at(out, x, y) = cell->id;
}

#endif
