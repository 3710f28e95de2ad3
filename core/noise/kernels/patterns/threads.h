/* What woven and knitted threads share: their height, and which of two shows. */
#ifndef TN_PATTERNS_THREADS_H
#define TN_PATTERNS_THREADS_H

#include "core/noise/kernels/patterns/rectangles.h"

/* A thread's axis rises by RISE from FLOOR as it passes over, and its round back stands on that. */
static const float FLOOR = 0.1f, RISE = 0.55f, BACK = 0.35f;

/* At a variation of 1, the most that a thread loses of its height and of its width. */
static const float HEIGHT_LOSS = 0.3f, WIDTH_LOSS = 0.6f;

typedef struct {
    Words hash;
    Floats height, coverage, u, v;
    Floats length, width; /* of one repeat, in cells */
} Thread;

/* `up` is how far it has risen, `side` runs from -1 to 1 across it, and `blur` is a pixel over its
 * half width. */
INLINE Floats thread_height(const TnPattern *pattern, Words hash, Floats up, Floats side,
                            Floats blur)
{
    Floats back = vsqrt(vmax(1 - side * side, vmin(blur, splat(0.5f))));
    Floats loss = unit(draw(hash, DRAW_HEIGHT)) * pattern->cells->height_variation;
    return (FLOOR + RISE * up + BACK * back) * (1 - HEIGHT_LOSS * loss);
}

/* The mean height of a pixel that two threads cover in part. */
INLINE Floats joint_height(const Thread *a, const Thread *b)
{
    Floats both = a->coverage * b->coverage;
    return both * vmax(a->height, b->height) + (a->coverage - both) * a->height +
           (b->coverage - both) * b->height;
}

INLINE Ints shows_over(const Thread *a, const Thread *b)
{
    return a->height * a->coverage > b->height * b->coverage;
}

INLINE Thread select_thread(Ints mask, const Thread *yes, const Thread *no)
{
    return (Thread){vselect_words(mask, yes->hash, no->hash),
                    vselect(mask, yes->height, no->height),
                    vselect(mask, yes->coverage, no->coverage),
                    vselect(mask, yes->u, no->u),
                    vselect(mask, yes->v, no->v),
                    vselect(mask, yes->length, no->length),
                    vselect(mask, yes->width, no->width)};
}

INLINE void store_thread(const TnPattern *pattern, TnCellMap map, const Thread *thread, Floats id,
                         Ints upright, TnPlane *out, int x, int y)
{
    if (map == TN_MAP_EDGE)
        *vector_at(out, x, y) = clamp((1 - vabs(2 * thread->v - 1)) * thread->width, 0, 1);
    else
        store_rectangle(pattern, map,
                        &(Rectangle){thread->hash, id, thread->u, thread->v, thread->length,
                                     thread->width, upright},
                        out, x, y);
}

#endif
