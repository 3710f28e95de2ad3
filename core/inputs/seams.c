/* Joins a picture's ends by the minimum error boundary cut of Efros and Freeman, "Image Quilting
 * for Texture Synthesis and Transfer", 2001. Every pixel is used once at most, so nothing is
 * doubled or mirrored. */
#include "core/inputs/seamless.h"

#include <math.h>
#include <string.h>

/* Samples along a side, for comparing the ends. A side under MIN_SIDE has no room for a cut. */
enum { SAMPLES = 256, MIN_SIDE = 20 };

/* In sides of the picture. The overlap is what the longest period leaves. */
static const double SHORTEST = 0.75, OVERLAP = 0.1;

/* The picture, turned so that the ends to be joined are those of its lines. */
typedef struct {
    TnPicture *picture;
    int length, lines;
    size_t step, line_step;
    int overlap, period; /* each line's pixels from `period` on lie over its first ones */
    int feather;         /* pixels that are mixed on each side of the cut */
} Join;

static uint16_t *pixel_at(const Join *join, int line, int at)
{
    return join->picture->values + line * join->line_step + at * join->step;
}

static float mismatch(const Join *join, int line, int at, int period)
{
    const size_t area = tn_picture_area(join->picture);
    const uint16_t *near = pixel_at(join, line, at), *far = pixel_at(join, line, at + period);
    float sum = 0;
    for (size_t i = 0; i < TN_RGBA * area; i += area)
        sum += (float)(near[i] - far[i]) * (float)(near[i] - far[i]);
    return sum;
}

// NOLINTBEGIN(*.Malloc): the analyzer misses g_autofree
/* Bricks and threads match at only a few periods. */
static int find_period(const Join *join, double share)
{
    const int step = MAX(join->length / SAMPLES, 1), line_step = MAX(join->lines / SAMPLES, 1);
    const int shortest = (int)(SHORTEST * join->length),
              count = join->length - join->overlap - shortest + 1;
    g_autofree double *sums = g_new0(double, count);
    /* The samples lie on a slant, so that no fine pattern can hide between them. */
    for (int line = 0, number = 0; line < join->lines; line += line_step, number++)
        for (int at = number % step; at < join->overlap; at += step)
            for (int i = 0; i < count; i++)
                sums[i] +=
                    mismatch(join, MIN(line + at % line_step, join->lines - 1), at, shortest + i);
    int best = count - 1;
    for (int i = count - 1; i >= 0; i--) {
        sums[i] *= 1 + fabs((double)(shortest + i) / join->length - share) / 2;
        best = sums[i] < sums[best] ? i : best;
    }
    return shortest + best;
}

/* The cheapest way down the lines that moves by a pixel at most from each to the next. With a
 * `start` that is not negative, it starts and ends there. */
static void find_cut(const Join *join, const float *costs, int start, int *cut)
{
    const int width = join->overlap;
    g_autofree int8_t *moves = g_new(int8_t, (size_t)width * join->lines);
    g_autofree double *memory = g_new(double, 2 * (size_t)width);
    double *totals = memory, *next = memory + width;
    for (int at = 0; at < width; at++) {
        const bool is_free = at >= join->feather && at <= width - join->feather;
        totals[at] = (start < 0 ? is_free : at == start) ? 0 : INFINITY;
        next[at] = INFINITY;
    }
    const int first = join->feather, last = width - MAX(join->feather, 1);
    for (size_t line = 0; line < (size_t)join->lines; line++) {
        for (int at = first; at <= last; at++) {
            int move = at > first && totals[at - 1] < totals[at] ? -1 : 0;
            move = at < last && totals[at + 1] < totals[at + move] ? 1 : move;
            moves[line * width + at] = (int8_t)move;
            next[at] = totals[at + move] + costs[line * width + at];
        }
        double *spare = totals;
        totals = next;
        next = spare;
    }
    int at = start < 0 ? first : start;
    for (int other = first; start < 0 && other <= last; other++)
        at = totals[other] < totals[at] ? other : at;
    for (int line = join->lines - 1; line >= 0; at += moves[(size_t)line-- * width + at])
        cut[line] = at;
}

static void mix_ends(const Join *join, const int *cut)
{
    const size_t area = tn_picture_area(join->picture);
    for (int line = 0; line < join->lines; line++)
        for (int at = 0; at < cut[line] + join->feather; at++) {
            const double share = fmax(((at + 0.5 - cut[line]) / join->feather + 1) / 2, 0);
            uint16_t *near = pixel_at(join, line, at);
            const uint16_t *far = pixel_at(join, line, at + join->period);
            for (size_t i = 0; i < TN_RGBA * area; i += area)
                near[i] = (uint16_t)(far[i] + share * (near[i] - far[i]) + 0.5);
        }
}

static void crop(TnPicture *picture, int width, int height)
{
    const TnPicture whole = *picture;
    picture->width = width;
    picture->height = height;
    for (int c = 0; c < TN_RGBA; c++)
        for (size_t y = 0; y < (size_t)height; y++)
            memmove(tn_picture_plane(picture, c) + y * width,
                    tn_picture_plane(&whole, c) + y * whole.width, width * sizeof *whole.values);
    picture->values = g_renew(uint16_t, picture->values, TN_RGBA * tn_picture_area(picture));
}

void tn_join_ends(TnPicture *picture, int axis, double share)
{
    const int sides[] = {picture->width, picture->height};
    const size_t steps[] = {1, picture->width};
    if (sides[axis] < MIN_SIDE)
        return;
    Join join = {picture,
                 sides[axis],
                 sides[!axis],
                 steps[axis],
                 steps[!axis],
                 .overlap = (int)(OVERLAP * sides[axis]),
                 .feather = 1 + sides[axis] / 1024};
    join.period = find_period(&join, share);

    g_autofree float *costs = g_new(float, (size_t)join.overlap *join.lines);
    for (int line = 0; line < join.lines; line++)
        for (int at = 0; at < join.overlap; at++)
            costs[(size_t)line * join.overlap + at] = mismatch(&join, line, at, join.period);
    g_autofree int *cut = g_new0(int, join.lines);
    find_cut(&join, costs, -1, cut);
    /* The left and right are joined by now, so the second cut must meet itself there. */
    if (axis == 1)
        find_cut(&join, costs, cut[0], cut);
    mix_ends(&join, cut);
    crop(picture, axis == 0 ? join.period : picture->width,
         axis == 1 ? join.period : picture->height);
}
// NOLINTEND(*.Malloc)
