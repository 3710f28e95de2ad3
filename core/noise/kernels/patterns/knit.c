/* Stockinette. Each row of the lattice is one yarn, which makes a loop in each cell. Seen from the
 * front, a loop is a circle's arc at its head, two straight legs, and an arc at each foot. The yarn
 * is highest in the middle of a leg, and lowest where it passes behind the next row.
 *
 * Lengths are in widths of a stitch. */
#include "core/noise/kernels/patterns/threads.h"
#include "core/noise/kernels/simd/arctangent.h"
#include "core/noise/kernels/simd/sine.h"

/* From the middle of the right leg, the head's center is 0.25 to the left and 0.32 up. The leg is
 * the tangent from there, and these follow: half its length, and its direction. */
static const float ARC_RADIUS = 0.36f, HALF_LEG = 0.18788294f;
static const float LEG_RIGHT = 0.41376146f, LEG_UP = 0.91038533f;
/* From the middle of a leg to the top of the head. */
static const float QUARTER_LOOP = 0.90693911f;
static const float YARN_RADIUS = 0.16f;

/* `x` is from the middle of the stitch, and `y` from the middle of the yarn's row. */
INLINE Thread yarn_at(const TnPattern *pattern, Words hash, Floats x, Floats y)
{
    const TnNoise *noise = pattern->noise;
    Floats right = vabs(x) - 0.25f;
    Floats along = right * LEG_RIGHT - y * LEG_UP, across = right * LEG_UP + y * LEG_RIGHT;
    /* The foot is the head, turned half round about the middle of the leg. */
    Ints foot = along < 0;
    along = vabs(along);
    across = vselect(foot, -across, across);
    Floats past = vmax(along - HALF_LEG, splat(0)), outward = across + ARC_RADIUS;
    Ints on_arc = past > 0;
    Floats arc = vatan2(past, outward) * (6.28318531f * ARC_RADIUS);
    along = vmin(vselect(on_arc, HALF_LEG + arc, along) / QUARTER_LOOP, splat(1));
    across = vselect(on_arc, vsqrt(past * past + outward * outward) - ARC_RADIUS, across);

    Floats thinning = unit(draw(hash, DRAW_WEIGHT)) * (float)noise->size_variation;
    Floats half = YARN_RADIUS * fmaxf(1 - pattern->cells->gap, 1e-9f) * (1 - WIDTH_LOSS * thinning);
    Floats blur = splat(pattern->pixel / pattern->size[TN_X]), apart = vabs(across);
    Floats side = clamp(vselect(foot, -across, across) / half, -1, 1);
    Floats from_head = 0.25f * (1 + vselect(foot, along, -along));
    return (Thread){
        .hash = hash,
        .height =
            thread_height(pattern, hash, 0.5f + 0.5f * cosine_of(0.5f * along), side, blur / half),
        .coverage =
            clamp((half - apart) / blur + 0.5f, 0, 1) - clamp((-half - apart) / blur + 0.5f, 0, 1),
        .u = 0.5f + vselect(x < 0, -from_head, from_head),
        .v = 0.5f + 0.5f * side,
        .length = splat(4 * QUARTER_LOOP * pattern->size[TN_X]),
        .width = 2 * half * pattern->size[TN_X],
    };
}

static void render_knit(const TnPattern *pattern, const TnBlock *block, TnCellMap map, TnPlane *out)
{
    Sampler sampler;
    start_sampler(&sampler, pattern->lattice, block);
    for (int y = 0; y < block->window.height; y++)
        for (int x = 0; x < block->window.width; x += LANES) {
            Place at[TN_AXES];
            sample_places(2, &sampler, x, y, at);
            Thread top = {0}, all = {0};
            for (int row = -1; row <= 1; row++) {
                Thread yarn = yarn_at(
                    pattern, hash_line(pattern->lattice, TN_Y, at[TN_Y].cell + (uint32_t)row),
                    at[TN_X].fraction - 0.5f,
                    (at[TN_Y].fraction - (0.5f + (float)row)) * TN_KNIT_ROW_HEIGHT);
                top = row < 0 ? yarn : select_thread(shows_over(&yarn, &top), &yarn, &top);
                Floats coverage = all.coverage + yarn.coverage - all.coverage * yarn.coverage;
                all.height = joint_height(&all, &yarn) / vmax(coverage, splat(1e-9f));
                all.coverage = coverage;
            }
            if (map == TN_MAP_MORTAR)
                *vector_at(out, x, y) = clamp(1 - all.coverage, 0, 1);
            else if (map == TN_MAP_COMBINE)
                *vector_at(out, x, y) = clamp(all.height * all.coverage, 0, 1);
            else
                store_thread(pattern, map, &top, cell_id(top.hash), (Ints){0}, out, x, y);
        }
}

const TnPatternKernels TN_WITH_ISA(tn_knit_kernels) = {render_knit};
