#include "core/surface/filters/loops.h"

#include "core/noise/kernels/simd/vector.h"

static const float FAR_AWAY = 1e9f;

INLINE Floats load(const float *from)
{
    return *(const UnalignedFloats *)from;
}

INLINE Ints crosses(const float *from, ptrdiff_t step)
{
    return (load(from) >= 0.5f) != (load(from + step) >= 0.5f);
}

/* How far past `from` the outline lies, on the way to the next sample. Across a hard edge, samples
 * are shares of their area, and their sum places it exactly. Interpolating would be out by up to a
 * twelfth of a sample, which shows as streaks on a bevel. */
INLINE Floats find_crossing(const float *from, ptrdiff_t step, Ints has_neighbors)
{
    const float flat = 0.02f;
    Floats before = load(from - step), here = load(from), next = load(from + step),
           after = load(from + 2 * step);
    Floats sum = (before + after) + (here + next);
    Ints falls = has_neighbors & (here >= 0.5f) & (before > 1 - flat) & (after < flat);
    Ints rises = has_neighbors & (here < 0.5f) & (before < flat) & (after > 1 - flat);
    Floats between = (0.5f - here) / vselect(next == here, splat(1), next - here);
    return clamp(vselect(falls, sum - 1.5f, vselect(rises, 2.5f - sum, between)), 0, 1);
}

/* A place on a line is a whole sample and a share, so that no distance depends on where a tile
 * starts. */
typedef struct {
    int sample;
    float share;
} Crossing;

/* Fills the samples after one crossing, up to the next. */
INLINE void fill_between(Crossing before, Crossing after, int width, float *out)
{
    for (int x = before.sample < 0 ? 0 : before.sample + 1; x <= after.sample && x < width;
         x += LANES) {
        Ints samples = x + lane_numbers();
        Floats distance = vmin(to_floats(samples - before.sample) - before.share,
                               to_floats(after.sample - samples) + after.share);
        store_unaligned(out + x, distance * distance);
    }
}

static void scan_rows(const TnOutlineScan *scan, float *out)
{
    const int first = -scan->halo, last = scan->width + scan->halo - 1;
    for (ptrdiff_t y = 0; y < scan->height; y++, out += scan->out_stride) {
        const float *row = scan->values + y * scan->stride;
        Crossing previous = {first, -FAR_AWAY};
        for (int x = first; x < last; x += LANES) {
            Ints samples = x + lane_numbers();
            unsigned found = lane_bits(crosses(row + x, 1) & (samples < last));
            if (!found)
                continue;
            Floats shares = find_crossing(row + x, 1, (samples > first) & (samples + 1 < last));
            for (; found; found &= found - 1) {
                Crossing next = {x + __builtin_ctz(found), shares[__builtin_ctz(found)]};
                fill_between(previous, next, scan->width, out);
                previous = next;
            }
        }
        fill_between(previous, (Crossing){last, FAR_AWAY}, scan->width, out);
    }
}

/* Notes the crossing under row `y`, in the lanes that have one. */
INLINE void meet_row(const TnOutlineScan *scan, const float *column, int y, Ints *rows,
                     Floats *shares)
{
    const float *from = column + y * scan->stride;
    Ints found = crosses(from, scan->stride);
    if (!any(found))
        return;
    Ints has_neighbors = (Ints){0} - (y > -scan->halo && y + 2 < scan->height + scan->halo);
    *shares = vselect(found, find_crossing(from, scan->stride, has_neighbors), *shares);
    *rows = (found & y) | (~found & *rows);
}

static void scan_columns(const TnOutlineScan *scan, float scale, float *out)
{
    for (int x = 0; x < scan->width; x += LANES) {
        Ints rows = {0};
        Floats shares = splat(-FAR_AWAY);
        for (int y = -scan->halo; y < scan->height - 1; y++) {
            meet_row(scan, scan->values + x, y, &rows, &shares);
            if (y >= -1)
                store_unaligned(out + (ptrdiff_t)(y + 1) * scan->out_stride + x,
                                to_floats(y + 1 - rows) - shares);
        }
        shares = splat(FAR_AWAY);
        for (int y = scan->height + scan->halo - 2; y >= 0; y--) {
            meet_row(scan, scan->values + x, y, &rows, &shares);
            if (y >= scan->height)
                continue;
            float *result = out + (ptrdiff_t)y * scan->out_stride + x;
            Floats distance = vmin(load(result), to_floats(rows - y) + shares) * scale;
            store_unaligned(result, distance * distance);
        }
    }
}

INLINE Floats eroded(Floats least, const float *from, ptrdiff_t offset, float square)
{
    return vmin(least, square + vmin(load(from - offset), load(from + offset)));
}

static void erode(const float *restrict from, float *restrict to, ptrdiff_t count, ptrdiff_t step,
                  const float *squares, int reach)
{
    enum { PAIR = 2 * LANES, TAPS_BETWEEN_LOOKS = 8 };
    ptrdiff_t i = 0;
    for (; i + PAIR <= count; i += PAIR) {
        Floats left = load(to + i), right = load(to + i + LANES);
        for (int tap = 0; tap <= reach; tap++) {
            /* Nothing further out can be nearer. */
            if (tap % TAPS_BETWEEN_LOOKS == 0 && !any(vmax(left, right) > squares[tap]))
                break;
            left = eroded(left, from + i, tap * step, squares[tap]);
            right = eroded(right, from + i + LANES, tap * step, squares[tap]);
        }
        store_unaligned(to + i, left);
        store_unaligned(to + i + LANES, right);
    }
    for (; i < count; i++)
        for (int tap = -reach; tap <= reach; tap++) {
            float sum = squares[tap < 0 ? -tap : tap] + from[i + tap * step];
            to[i] = to[i] < sum ? to[i] : sum;
        }
}

static void signed_roots(const float *squares, const float *values, int count, float scale,
                         float *out)
{
    for (int x = 0; x < count; x += LANES)
        store_unaligned(out + x, vsqrt(load(squares + x)) * vselect(load(values + x) >= 0.5f,
                                                                    splat(scale), splat(-scale)));
}

static void drip(const float *means, const float *peaks, const float *lengths, int count,
                 float rate, float *stains, float *out)
{
    /* The fade is exponential toward a level just under black, 1 / (e^3 - 1), so that it ends. */
    const float under_black = 0.0524f;
    for (int x = 0; x < count; x += LANES) {
        /* (1 - r/4)^4 is close to e^-r, and never more. */
        Floats length = lengths ? vmax(load(lengths + x), splat(1e-6f)) : splat(1);
        Floats root = vmax(1 - 0.25f * rate / length, splat(0));
        Floats stain =
            vmax((load(stains + x) + under_black) * ((root * root) * (root * root)) - under_black,
                 splat(0));
        store_unaligned(out + x, vmax(stain, load(means + x)));
        store_unaligned(stains + x, vmax(stain, load(peaks + x)));
    }
}

static void differences(const float *from, ptrdiff_t step, int count, float scale, float *out)
{
    for (int x = 0; x < count; x += LANES)
        store_unaligned(out + x, (load(from + x + step) - load(from + x - step)) * scale);
}

INLINE Floats read_between(const TnSlopeRow *row, Ints places, Floats x, Floats y)
{
    Ints left = vfloor(x), top = vfloor(y);
    Words indices = (Words)(places + top * (int)row->stride + left);
    Floats right_share = x - to_floats(left), bottom_share = y - to_floats(top), corners[4];
    look_up_fours(row->pairs, &indices, corners);
    Floats above = corners[0] + (corners[2] - corners[0]) * right_share;
    Floats below = corners[1] + (corners[3] - corners[1]) * right_share;
    return above + (below - above) * bottom_share;
}

static void slope_blur(const TnSlopeRow *row, float *out)
{
    /* What is found at the last step counts as 0.8 higher, which gives a chip its slope. */
    const float rise = 0.8f / TN_SLOPE_STEPS;
    for (int x = 0; x < row->width; x += LANES) {
        Ints places = row->first + x + lane_numbers();
        Floats u = load(row->slopes[0] + x), v = load(row->slopes[1] + x);
        Floats lowest = (u * u + v * v) / (TN_MAX_SLOPE_LENGTH * TN_MAX_SLOPE_LENGTH) + 1e-12f;
        Floats per_usual = 1 / vsqrt(vmax(load(row->mean_squares + x), lowest));
        u *= per_usual * row->step[0];
        v *= per_usual * row->step[1];
        Floats least =
            row->with_self ? read_between(row, places, splat(0), splat(0)) : splat(1 + rise);
        float floor = row->floors[x / TN_SLOPE_FLOOR_WIDTH];
        for (int k = 1; k <= TN_SLOPE_STEPS && any(floor + rise * (float)k < least); k++)
            least =
                vmin(least, vmax(read_between(row, places, u * (float)k, v * (float)k), splat(0)) +
                                rise * (float)k);
        store_unaligned(out + x, least);
    }
}

const TnFilterLoops TN_WITH_ISA(tn_filter_loops) = {
    .scan_rows = scan_rows,
    .scan_columns = scan_columns,
    .erode = erode,
    .signed_roots = signed_roots,
    .drip = drip,
    .differences = differences,
    .slope_blur = slope_blur,
};
