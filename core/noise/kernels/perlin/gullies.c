/* Stripes that run downhill, each octave down the flanks of the one before, so that they branch.
 * The idea is Clay John's (2018) and Felix Westin's (2023); keeping ridges whole by fading finer
 * stripes there is Rune Skovbo Johansen's (2026). docs/noise.md has the formulas. */
#include "core/noise/kernels/perlin/gullies.h"

#include "core/noise/kernels/sampler.h"
#include "core/noise/kernels/simd/sine.h"

static const float STRIPES_IN_CELL = 0.8f, STRIPE_HEIGHT = 0.6f;

/* Rises from 0 as 2t, and reaches 1 smoothly at t = 1. */
INLINE Floats ease(Floats t)
{
    Floats left = 1 - vmin(t, splat(1));
    return 1 - left * left;
}

INLINE Floats length_of(Floats x, Floats y)
{
    return vsqrt(x * x + y * y + 1e-20f);
}

static void prepare(const TnWindow *window, TnPlane terrain[TN_TERRAIN_PLANES])
{
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < window->width; x += LANES) {
            Floats *height = vector_at(&terrain[TN_TERRAIN_HEIGHT], x, y);
            Floats *up_x = vector_at(&terrain[TN_TERRAIN_UPHILL], x, y);
            Floats *up_y = vector_at(&terrain[TN_TERRAIN_UPHILL + 1], x, y);
            Floats slope = length_of(*up_x, *up_y), form = clamp(*height * 1.8f, -1, 1);
            *up_x /= slope;
            *up_y /= slope;
            *vector_at(&terrain[TN_TERRAIN_FREEDOM], x, y) = ease(slope);
            *vector_at(&terrain[TN_TERRAIN_FORM], x, y) = form;
            *vector_at(&terrain[TN_TERRAIN_STEEPNESS], x, y) = 0.625f + 0.375f * form;
            /* Hollows become valley floors, and hills mountains. */
            *height += 0.6f * length_of(*height + 0.15f, splat(0.3f));
        }
}

/* Each corner of the cell has stripes of its own phase. Their blend is made as strong as one of
 * them, except where they cancel: there a gully forks or ends. */
INLINE Phasor stripes_at(const Place at[TN_AXES], const Floats phases[4], Floats side_x,
                         Floats side_y)
{
    Floats x = at[TN_X].fraction, y = at[TN_Y].fraction;
    Floats right = x * x * (3 - 2 * x), below = y * y * (3 - 2 * y);
    Phasor sum = {0};
    for (int corner = 0; corner < 4; corner++) {
        Floats across = side_x * (x - (float)(corner & 1)) + side_y * (y - (float)(corner >> 1));
        Phasor stripe = phasor_of(across * STRIPES_IN_CELL + phases[corner]);
        Floats weight = (corner & 1 ? right : 1 - right) * (corner >> 1 ? below : 1 - below);
        sum.cosine += weight * stripe.cosine;
        sum.sine += weight * stripe.sine;
    }
    Floats scale = 1 / vmax(length_of(sum.cosine, sum.sine), splat(0.5f));
    return (Phasor){sum.cosine * scale, sum.sine * scale};
}

INLINE void carve_vector(const TnGullies *gullies, const Place at[TN_AXES], const Floats phases[4],
                         TnPlane terrain[TN_TERRAIN_PLANES], int x, int y)
{
    Floats *up_x = vector_at(&terrain[TN_TERRAIN_UPHILL], x, y);
    Floats *up_y = vector_at(&terrain[TN_TERRAIN_UPHILL + 1], x, y);
    Floats *freedom = vector_at(&terrain[TN_TERRAIN_FREEDOM], x, y);
    Floats *form = vector_at(&terrain[TN_TERRAIN_FORM], x, y);
    Floats scale = 1 / length_of(*up_x, *up_y), side_x = -*up_y * scale, side_y = *up_x * scale;
    Phasor stripes = stripes_at(at, phases, side_x, side_y);

    *form += (stripes.cosine * STRIPE_HEIGHT - *form) * *freedom;
    *vector_at(&terrain[TN_TERRAIN_HEIGHT], x, y) +=
        *form * read_vector(&terrain[TN_TERRAIN_STEEPNESS], x, y) * gullies->depth;
    /* The pull is constant over a flank, so that branches are straight. The direction jumps on a
     * ridge or a stream, but no freedom is left there, so the height does not. */
    Floats pull = vselect(stripes.sine > 0, splat(-gullies->pull), splat(gullies->pull));
    *up_x += side_x * pull;
    *up_y += side_y * pull;
    Floats held = vmax(1 - *freedom, splat(0));
    *freedom = (1 - held * vsqrt(held)) * ease(vabs(stripes.sine) * 1.25f);
}

static void carve(const TnGullies *gullies, const TnBlock *block,
                  TnPlane terrain[TN_TERRAIN_PLANES])
{
    Sampler sampler;
    start_sampler(&sampler, gullies->lattice, block);
    for (int x = 0; x < block->window.width; x += LANES) {
        Words cell[2] = {0};
        Floats phases[4] = {0};
        for (int y = 0; y < block->window.height; y++) {
            Place at[TN_AXES];
            sample_places(2, &sampler, x, y, at);
            if (y == 0 || any((at[TN_X].cell != cell[TN_X]) | (at[TN_Y].cell != cell[TN_Y]))) {
                cell[TN_X] = at[TN_X].cell;
                cell[TN_Y] = at[TN_Y].cell;
                for (uint32_t corner = 0; corner < 4; corner++)
                    phases[corner] = unit(hash_any_cell(&sampler.lattice, cell[TN_X] + (corner & 1),
                                                        cell[TN_Y] + (corner >> 1)));
            }
            carve_vector(gullies, at, phases, terrain, x, y);
        }
    }
}

const TnGulliesKernels TN_WITH_ISA(tn_gullies_kernels) = {prepare, carve};
