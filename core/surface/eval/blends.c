#include "core/surface/eval/blends.h"

#include "core/noise/kernels/simd/permute.h"

#include <string.h>

#define EACH_VECTOR(window)                                                                        \
    for (int y = 0, rows = (window)->height, width = (window)->width; y < rows; y++)               \
        for (int x = 0; x < width; x += LANES)
#define AT(plane) (*(Floats *)&(plane)->at[y][x])

/* Raw heights can be enormous, and the square of a slope must still fit a float. */
static const float STEEPEST = 1e15f;

INLINE Floats read_term(TnTerm term, int x, int y)
{
    return term.plane ? term.from + term.rise * AT(term.plane) : splat(term.from);
}

INLINE Floats read_coverage(TnCoverage coverage, int x, int y)
{
    return coverage.plane ? AT(coverage.plane) : splat(coverage.everywhere);
}

/* Exact at both ends, so that skipping a layer where it has no share changes no bit. */
INLINE Floats toward(Floats from, Floats to, Floats share)
{
    return vselect(share == 1, to, from + (to - from) * share);
}

static void copy(TnTerm term, const TnWindow *window, TnPlane *out)
{
    EACH_VECTOR (window)
        AT(out) = read_term(term, x, y);
}

static void copy_clamped(TnTerm term, const TnWindow *window, TnPlane *out)
{
    EACH_VECTOR (window)
        AT(out) = clamp(read_term(term, x, y), 0, 1);
}

static bool apply_mask(const TnMask *shared, const TnWindow *window, TnPlane *coverage)
{
    const TnMask mask = *shared;
    /* An end that rounding has brought down to the start makes a hard step. */
    float range = mask.high - mask.low > 1e-9f ? mask.high - mask.low : 1e-9f;
    Floats most = {0};
    EACH_VECTOR (window) {
        Floats product = read_term(mask.factors[0], x, y);
        for (int i = 1; i < mask.count; i++)
            product *= read_term(mask.factors[i], x, y);
        Floats share = clamp((product - mask.low) / range, 0, 1) * mask.opacity;
        AT(coverage) = share;
        most = vmax(most, share);
    }
    return any(most > 0);
}

INLINE void height_as(TnHeightBlend blend, TnTerm term, float softness, TnCoverage coverage,
                      const TnWindow *window, const TnPlane *old, TnPlane *out, TnPlane *shown)
{
    float sharpness = (blend == TN_HEIGHT_MAX ? 1 : -1) / softness;
    EACH_VECTOR (window) {
        Floats below = AT(old), own = read_term(term, x, y), share = read_coverage(coverage, x, y);
        Floats goal = blend == TN_HEIGHT_ADD        ? below + own
                      : blend == TN_HEIGHT_REPLACE  ? own
                      : blend == TN_HEIGHT_MULTIPLY ? below * own
                      : blend == TN_HEIGHT_MAX      ? vmax(below, own)
                                                    : vmin(below, own);
        AT(out) = toward(below, goal, share);
        if (blend == TN_HEIGHT_MAX || blend == TN_HEIGHT_MIN)
            AT(shown) = share * clamp((own - below) * sharpness, 0, 1);
    }
}

static void blend_height(TnHeightBlend blend, TnTerm term, float softness, TnCoverage coverage,
                         const TnWindow *window, const TnPlane *old, TnPlane *out, TnPlane *shown)
{
    if (blend == TN_HEIGHT_ADD)
        height_as(TN_HEIGHT_ADD, term, 1, coverage, window, old, out, shown);
    else
        height_as(blend, term, softness, coverage, window, old, out, shown);
}

static void mix(TnSpanBlend blend, TnTerm term, TnCoverage coverage, const TnWindow *window,
                TnPlane *plane)
{
    EACH_VECTOR (window) {
        Floats own = read_term(term, x, y);
        AT(plane) = toward(AT(plane), blend == TN_SPAN_MULTIPLY ? AT(plane) * own : own,
                           read_coverage(coverage, x, y));
    }
}

INLINE void look_up_color(const TnGradientLookup *restrict lookup, Floats value, Floats rgb[3])
{
    if (lookup->count <= TN_FEW_SEGMENTS) {
        Ints index = {0};
        for (int i = 1; i < lookup->count; i++)
            index -= value >= lookup->starts[i];
        Floats along = value - look_up(lookup->starts, index);
        for (int c = 0; c < 3; c++)
            rgb[c] = look_up(lookup->colors[c], index) + look_up(lookup->slopes[c], index) * along;
        return;
    }
    float lanes[3][LANES];
    for (int lane = 0; lane < LANES; lane++) {
        const TnSegment *segment =
            &lookup->segments[lookup->first_in_slot[(int)(value[lane] * TN_LOOKUP_SLOTS)]];
        while (segment[1].start <= value[lane])
            segment++;
        for (int c = 0; c < 3; c++)
            lanes[c][lane] = segment->color[c] + segment->slope[c] * (value[lane] - segment->start);
    }
    memcpy(rgb, lanes, sizeof lanes);
}

INLINE Floats blend_channel(TnColorBlend blend, Floats below, Floats own)
{
    if (blend == TN_COLOR_NORMAL)
        return own;
    if (blend == TN_COLOR_MULTIPLY)
        return below * own;
    Floats dark = (1 - below) * (1 - own);
    return blend == TN_COLOR_SCREEN ? 1 - dark
                                    : vselect(below < 0.5f, 2 * below * own, 1 - 2 * dark);
}

/* `plain` promises one color for all the window, and `whole` a layer that covers all of it. */
INLINE void color_as(TnColorBlend blend, bool plain, bool whole, const TnGradientLookup *lookup,
                     TnTerm by, TnCoverage coverage, const TnWindow *window,
                     TnPlane *restrict color)
{
    Floats own[3];
    if (plain)
        look_up_color(lookup, clamp(splat(by.from), 0, 1), own);
    EACH_VECTOR (window) {
        Floats share = read_coverage(coverage, x, y);
        if (!whole && !any(share > 0))
            continue;
        if (!plain)
            look_up_color(lookup, clamp(by.from + by.rise * AT(by.plane), 0, 1), own);
        for (int c = 0; c < 3; c++) {
            /* Rounding can leave a color a hair outside 0 to 1. */
            Floats goal = blend_channel(blend, AT(&color[c]), clamp(own[c], 0, 1));
            AT(&color[c]) = whole ? goal : toward(AT(&color[c]), goal, share);
        }
    }
}

INLINE void color_with(TnColorBlend blend, const TnGradientLookup *lookup, TnTerm by,
                       TnCoverage coverage, const TnWindow *window, TnPlane *color)
{
    if (!by.plane)
        color_as(blend, true, false, lookup, by, coverage, window, color);
    else if (!coverage.plane && coverage.everywhere == 1)
        color_as(blend, false, true, lookup, by, coverage, window, color);
    else
        color_as(blend, false, false, lookup, by, coverage, window, color);
}

static void blend_color(TnColorBlend blend, const TnGradientLookup *lookup, TnTerm by,
                        TnCoverage coverage, const TnWindow *window, TnPlane color[3])
{
    if (blend == TN_COLOR_NORMAL)
        color_with(TN_COLOR_NORMAL, lookup, by, coverage, window, color);
    else if (blend == TN_COLOR_OVERLAY)
        color_with(TN_COLOR_OVERLAY, lookup, by, coverage, window, color);
    else
        color_with(blend, lookup, by, coverage, window, color);
}

static void blend_color_planes(TnColorBlend blend, const TnPlane own[3], TnCoverage coverage,
                               const TnWindow *window, TnPlane color[3])
{
    for (int c = 0; c < 3; c++)
        EACH_VECTOR (window)
            AT(&color[c]) = toward(AT(&color[c]), blend_channel(blend, AT(&color[c]), AT(&own[c])),
                                   read_coverage(coverage, x, y));
}

static void shade_normals(const TnPlane *height, const float *steepness_x, float steepness_y,
                          const TnWindow *window, TnPlane out[3])
{
    /* The first row and the last repeat their neighbors, so that no read leaves the plane. */
    const float *heights = (const float *)height;
    EACH_VECTOR (window) {
        int row = y == 0 ? 1 : y == rows - 1 ? y - 1 : y;
        const float *here = heights + row * TN_BLOCK_SIDE + x;
#define NEIGHBOR(offset) (*(const UnalignedFloats *)(here + (offset)))
        Floats u = steepness_x[row] * (NEIGHBOR(1) - NEIGHBOR(-1));
        Floats v = steepness_y * (NEIGHBOR(TN_BLOCK_SIDE) - NEIGHBOR(-TN_BLOCK_SIDE));
#undef NEIGHBOR
        u = clamp(u, -STEEPEST, STEEPEST);
        v = clamp(v, -STEEPEST, STEEPEST);
        Floats half = 0.5f / vsqrt(u * u + v * v + 1);
        AT(&out[0]) = clamp(0.5f + u * half, 0, 1);
        AT(&out[1]) = clamp(0.5f + v * half, 0, 1);
        AT(&out[2]) = 0.5f + half;
    }
}

static void convolve(const float *restrict from, float *restrict to, ptrdiff_t count,
                     ptrdiff_t step, const float *weights, int taps)
{
    /* Four sums at once keep the adders busy. */
    enum { GROUP = 4, GROUP_LANES = GROUP * LANES };
    ptrdiff_t i = 0;
    for (; i + GROUP_LANES <= count; i += GROUP_LANES) {
        Floats sums[GROUP] = {{0}};
        for (int tap = 0; tap < taps; tap++)
            for (ptrdiff_t k = 0; k < GROUP; k++)
                sums[k] +=
                    weights[tap] * *(const UnalignedFloats *)&from[i + k * LANES + tap * step];
        for (ptrdiff_t k = 0; k < GROUP; k++)
            store_unaligned(&to[i + k * LANES], sums[k]);
    }
    for (; i + LANES <= count; i += LANES) {
        Floats sum = {0};
        for (int tap = 0; tap < taps; tap++)
            sum += weights[tap] * *(const UnalignedFloats *)&from[i + tap * step];
        store_unaligned(&to[i], sum);
    }
    for (; i < count; i++) {
        to[i] = 0;
        for (int tap = 0; tap < taps; tap++)
            to[i] += weights[tap] * from[i + tap * step];
    }
}

INLINE Floats read_grid_row(const float *row, const Picks *picks, Floats shares)
{
    Floats left = pick(row, picks);
    return left + shares * (pick(row + 1, picks) - left);
}

static void enclose(const float *grid, ptrdiff_t stride, const TnGridPlaces places[2],
                    const TnPlane *height, float steepness, const TnWindow *window,
                    TnPlane *restrict out)
{
    const TnGridPlaces *down = &places[TN_Y];
    for (int x = 0; x < window->width; x += LANES) {
        const Picks picks = make_picks(*(const Ints *)&places[TN_X].samples[x]);
        const Floats shares = *(const Floats *)&places[TN_X].shares[x];
        int row = down->samples[0] - 1;
        Floats above = {0}, below = read_grid_row(grid + (row + 1) * stride, &picks, shares);
        for (int y = 0; y < window->height; y++) {
            if (row < down->samples[y]) {
                above = below;
                below = read_grid_row(grid + (++row + 1) * stride, &picks, shares);
            }
            Floats slope = (above + down->shares[y] * (below - above) - AT(height)) * steepness;
            AT(out) += clamp(slope, 0, STEEPEST);
        }
    }
}

INLINE void widen_region(TnRegion *region, int x, int y, int width)
{
    int left = x / TN_WIDEST_VECTOR * TN_WIDEST_VECTOR;
    int right = left + TN_WIDEST_VECTOR < width ? left + TN_WIDEST_VECTOR : width;
    region->left = left < region->left ? left : region->left;
    region->right = right > region->right ? right : region->right;
    region->bottom = y + 1;
}

static int find_regions(const TnPlane *ids, const TnWindow *window,
                        TnRegion regions[TN_MAX_REGIONS])
{
    int count = 0;
    EACH_VECTOR (window) {
        Ints unclaimed = lane_numbers() < width - x;
        for (int i = 0; any(unclaimed); i++) {
            if (i == TN_MAX_REGIONS)
                return 0;
            for (int lane = 0; i == count; lane++)
                if (unclaimed[lane])
                    regions[count++] = (TnRegion){ids->at[y][x + lane], width, 0, y, y};
            Ints claimed = unclaimed & (AT(ids) == regions[i].id);
            if (any(claimed))
                widen_region(&regions[i], x, y, width);
            unclaimed &= ~claimed;
        }
    }
    return count;
}

static void take_region(const TnRegion *shared, const TnPlane *ids, const TnPlane *from,
                        TnPlane *to)
{
    const TnRegion region = *shared;
    for (int y = region.top; y < region.bottom; y++)
        for (int x = region.left; x < region.right; x += LANES)
            AT(to) = vselect(AT(ids) == region.id,
                             *(const Floats *)&from->at[y - region.top][x - region.left], AT(to));
}

static void displace(const TnTerm warp[2], const TnPlane *ids, const TnWindow *window,
                     TnPlane out[2])
{
    const TnTerm along_x = warp[TN_X], along_y = warp[TN_Y];
    EACH_VECTOR (window) {
        Floats id = ids ? clamp(AT(ids), 0, 1) : splat(0), many = id * TN_SHIFT_Y_FACTOR;
        AT(&out[TN_X]) = read_term(along_x, x, y) + id;
        AT(&out[TN_Y]) = read_term(along_y, x, y) + (many - to_floats(vfloor(many)));
    }
}

const TnBlends TN_WITH_ISA(tn_blends) = {
    .copy = copy,
    .copy_clamped = copy_clamped,
    .mask = apply_mask,
    .height = blend_height,
    .mix = mix,
    .color = blend_color,
    .color_planes = blend_color_planes,
    .normals = shade_normals,
    .convolve = convolve,
    .enclose = enclose,
    .find_regions = find_regions,
    .take_region = take_region,
    .displace = displace,
};
