/* The height of a stone and the coverage of mortar, from a Worley cell's id and borders. */
#ifndef TN_STONES_H
#define TN_STONES_H

#include "core/noise/kernels/feature-points.h"

/* At height-variation=1 the lowest stone is a quarter as tall as the highest. At tilt=1 a stone
 * drops by this much over one cell. */
static const float HEIGHT_SPREAD = 0.75f, STEEPEST_TILT = 0.4f;

/* The share of a pixel that the gap covers. */
INLINE Floats mortar_coverage(const TnCells *cells, Floats border, float pixel)
{
    float half = cells->gap / 2;
    /* A rounded corner is all mortar, however narrow the gap. */
    Floats beyond = vselect(border < 0, splat(0), clamp((-half - border) / pixel + 0.5f, 0, 1));
    return clamp((half - border) / pixel + 0.5f, 0, 1) - beyond;
}

/* `x` and `y` are the sample's offset from the stone's point. */
INLINE Floats stone_height(const TnCells *cells, Floats border, float pixel, Words hash, Floats x,
                           Floats y)
{
    Floats height;
    if (cells->bevel > pixel) {
        Floats left = 1 - clamp((border - cells->gap / 2) * (1 / cells->bevel), 0, 1);
        height = 1 - left * left;
    } else {
        height = 1 - mortar_coverage(cells, border - cells->bevel / 3, pixel);
    }
    height *= 1 - unit(draw(hash, DRAW_HEIGHT)) * (HEIGHT_SPREAD * cells->height_variation);
    if (cells->tilt == 0)
        return height;
    Floats dx, dy;
    random_direction(draw(hash, DRAW_TILT), 1, &dx, &dy);
    return height * vmax(1 - (1 + dx * x + dy * y) * (STEEPEST_TILT * cells->tilt), splat(0));
}

#endif
