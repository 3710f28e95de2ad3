/* Threads over and under. A cell of the lattice holds one repeat of the weave. */
#include "core/noise/kernels/patterns/patterns.h"
#include "core/noise/kernels/sampler.h"

/* A thread's axis rises by RISE from FLOOR as it passes over, and its round back stands on that. */
static const float FLOOR = 0.1f, RISE = 0.55f, BACK = 0.35f;

/* At a variation of 1, the most that a thread loses of its height and of its width. */
static const float HEIGHT_LOSS = 0.3f, WIDTH_LOSS = 0.6f;

/* For the threads of one direction: how many others each passes over in a repeat, and where that
 * starts: `step` further on for each thread, from `start`. */
typedef struct {
    float over, step, start;
} Interlacing;

/* Upright threads, then level ones. Twill is 2/2, and satin is 4/1 with a step of two. */
static const Interlacing INTERLACINGS[][2] = {
    [TN_WEAVE_PLAIN] = {{1, 1, 0}, {1, 1, 1}},
    [TN_WEAVE_TWILL] = {{2, -1, 0}, {2, -1, 2}},
    [TN_WEAVE_SATIN] = {{4, 2, 0}, {1, 3, 3}},
};

typedef struct {
    Words hash;
    Floats height, coverage, u, v;
} Thread;

/* The thread that the axis `a` crosses. */
INLINE Thread thread_at(const TnPattern *pattern, const Place at[TN_AXES], const Cut cuts[2], int a)
{
    const TnNoise *noise = pattern->noise;
    const Interlacing *interlacing = &INTERLACINGS[noise->weave][a];
    const float repeat = (float)pattern->repeat, pitch = pattern->size[a] / repeat;
    Thread thread;
    thread.hash = hash_member(hash_line(pattern->lattice, a, at[a].cell), vfloor(cuts[a].part));

    /* u starts and ends under another thread, where its jump is hidden. */
    Floats start = cuts[a].part * interlacing->step + interlacing->start;
    Floats turns = (modulo(cuts[!a].part - start, repeat) + cuts[!a].fraction +
                    (repeat - interlacing->over) / 2) /
                   repeat;
    thread.u = turns - to_floats(vfloor(turns));
    Floats up = clamp((interlacing->over + 1) / 2 - vabs(thread.u - 0.5f) * repeat, 0, 1);
    up = up * up * (3 - 2 * up);

    Floats thinning = unit(draw(thread.hash, DRAW_WEIGHT)) * (float)noise->size_variation;
    Floats half = fmaxf(pitch - pattern->cells->gap, 1e-9f) / 2 * (1 - WIDTH_LOSS * thinning);
    Floats offset = (cuts[a].fraction - 0.5f) * pitch, apart = vabs(offset);
    /* The pixel also meets the next thread, so a gap of no width leaves no trace. */
    Floats blur = splat(pattern->pixel);
    thread.coverage = clamp((half - apart) / blur + 0.5f, 0, 1) -
                      clamp((-half - apart) / blur + 0.5f, 0, 1) +
                      clamp((half + apart - pitch) / blur + 0.5f, 0, 1);
    thread.coverage = vmin(thread.coverage, splat(1));
    Floats side = clamp(offset / half, -1, 1);
    thread.v = 0.5f + 0.5f * side;
    Floats back = vsqrt(vmax(1 - side * side, vmin(blur / half, splat(0.5f))));
    Floats loss = unit(draw(thread.hash, DRAW_HEIGHT)) * pattern->cells->height_variation;
    thread.height = (FLOOR + RISE * up + BACK * back) * (1 - HEIGHT_LOSS * loss);
    return thread;
}

static void draw_weave(const TnPattern *pattern, const TnBlock *block, TnCellMap map, TnPlane *out)
{
    Sampler sampler;
    start_sampler(&sampler, pattern->lattice, block);
    for (int y = 0; y < block->window.height; y++)
        for (int x = 0; x < block->window.width; x += LANES) {
            Place at[TN_AXES];
            sample_places(2, &sampler, x, y, at);
            const Cut cuts[2] = {cut_cell(at[TN_X], pattern->repeat),
                                 cut_cell(at[TN_Y], pattern->repeat)};
            Thread upright = thread_at(pattern, at, cuts, TN_X);
            Thread level = thread_at(pattern, at, cuts, TN_Y);
            if (map == TN_MAP_MORTAR) {
                *vector_at(out, x, y) = (1 - upright.coverage) * (1 - level.coverage);
            } else if (map == TN_MAP_COMBINE) {
                Floats both = upright.coverage * level.coverage;
                *vector_at(out, x, y) = vmin(both * vmax(upright.height, level.height) +
                                                 (upright.coverage - both) * upright.height +
                                                 (level.coverage - both) * level.height,
                                             splat(1));
            } else {
                Ints shown = upright.height * upright.coverage > level.height * level.coverage;
                store_identity(map, out, x, y,
                               directed_id(vselect_words(shown, upright.hash, level.hash), shown),
                               vselect(shown, upright.u, level.u),
                               vselect(shown, upright.v, level.v));
            }
        }
}

const TnPatternKernels TN_WITH_ISA(tn_weave_kernels) = {draw_weave};
