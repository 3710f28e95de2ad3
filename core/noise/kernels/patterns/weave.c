/* Threads over and under. A cell of the lattice holds one repeat of the weave. */
#include "core/noise/kernels/patterns/threads.h"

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
    thread.height = thread_height(pattern, thread.hash, up, side, blur / half);
    thread.length = splat(pattern->size[!a]);
    thread.width = 2 * half;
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
                *vector_at(out, x, y) = vmin(joint_height(&upright, &level), splat(1));
            } else {
                Ints shown = shows_over(&upright, &level);
                Thread top = select_thread(shown, &upright, &level);
                store_thread(pattern, map, &top, directed_id(top.hash, shown), shown, out, x, y);
            }
        }
}

const TnPatternKernels TN_WITH_ISA(tn_weave_kernels) = {draw_weave};
