#include "core/noise/relief.h"

#include <math.h>
#include <string.h>

/* Occlusion compares a pixel with its surroundings at three radii, each a third of the last. The
 * widest is this many cells. */
static const double WIDEST_RADIUS = 0.5;
static const float OCCLUSION_STRENGTH = 2;

/* Surroundings are rendered with this many samples to a radius, whatever the picture's size, so
 * a wide radius costs no more than a narrow one. */
enum { TAPS = 6 };

static const float *row_of(const TnHeights *heights, int x, int y)
{
    const TnWindow *window = &heights->window;
    return heights->values + (ptrdiff_t)(y - window->y) * window->width + (x - window->x);
}

static TnWindow widened(TnWindow window, int margin)
{
    window.x -= margin;
    window.y -= margin;
    window.width += 2 * margin;
    window.height += 2 * margin;
    return window;
}

static void render_heights(const TnPlan *plan, const TnHeights *heights, TnScratch *scratch)
{
    const TnWindow *whole = &heights->window;
    for (int y = 0; y < whole->height; y += TN_BLOCK_SIDE)
        for (int x = 0; x < whole->width; x += TN_BLOCK_SIDE) {
            TnWindow window = *whole;
            window.x += x;
            window.y += y;
            window.width = tn_block_extent(whole->width - x);
            window.height = tn_block_extent(whole->height - y);
            tn_plan_render_gray(plan, 0, &window, scratch, scratch->channels);
            for (int row = 0; row < window.height; row++)
                memcpy(heights->values + (ptrdiff_t)(y + row) * whole->width + x,
                       scratch->channels->at[row], window.width * sizeof(float));
        }
}

/* Where a pixel's center falls among the samples of a coarser raster. */
static double coarse_position(const TnWindow *fine, const TnWindow *coarse, int axis, int pixel)
{
    return (pixel + 0.5) * coarse->raster[axis] / fine->raster[axis] - 0.5;
}

/* The coarse samples that the patch is interpolated from, with room to blur them. Counts are even
 * so that a pan of half a tile lands on the same samples. */
static TnWindow coarse_window(const TnWindow *patch, double radius, double aspect)
{
    TnWindow coarse = *patch;
    for (int a = TN_X; a <= TN_Y; a++) {
        double wanted = TAPS / radius * (a == TN_Y ? aspect : 1);
        coarse.raster[a] = (int)fmin(2 * ceil(wanted / 2), patch->raster[a]);
    }
    coarse.x = (int)floor(coarse_position(patch, &coarse, TN_X, patch->x));
    coarse.y = (int)floor(coarse_position(patch, &coarse, TN_Y, patch->y));
    double right = coarse_position(patch, &coarse, TN_X, patch->x + patch->width - 1);
    double bottom = coarse_position(patch, &coarse, TN_Y, patch->y + patch->height - 1);
    coarse.width = (int)floor(right) + 2 - coarse.x;
    coarse.height = (int)floor(bottom) + 2 - coarse.y;
    return widened(coarse, TAPS);
}

/* A bell that ends at `reach` samples, along rows or columns. The border is left unusable. */
static void blur(const float *restrict from, float *restrict to, ptrdiff_t count, ptrdiff_t step,
                 double reach)
{
    double weights[2 * TAPS + 1], total = 0;
    for (int tap = -TAPS; tap <= TAPS; tap++) {
        double part = fmax(1 - tap * tap / ((reach + 0.5) * (reach + 0.5)), 0);
        total += weights[tap + TAPS] = part * part;
    }
    memset(to, 0, count * sizeof *to);
    for (int tap = -TAPS; tap <= TAPS; tap++) {
        float weight = (float)(weights[tap + TAPS] / total);
        for (ptrdiff_t i = TAPS * step; weight > 0 && i < count - TAPS * step; i++)
            to[i] += weight * from[i + tap * step];
    }
}

static void prepare_surroundings(TnRelief *relief, const TnWindow *patch, float *spare,
                                 TnScratch *scratch)
{
    const TnPlan *plan = relief->plan;
    const TnSpace *space = &plan->fields->basis.space;
    double aspect = tn_frame_aspect(&plan->frame);
    double radius = WIDEST_RADIUS * fmin(plan->fields->noise.stretch, 1) / space->length[TN_X];
    for (int scale = 0; scale < TN_OCCLUSION_SCALES; scale++) {
        TnHeights *around = &relief->surroundings[scale];
        const TnWindow *window = &around->window;
        around->window = coarse_window(patch, radius, aspect);
        ptrdiff_t count = (ptrdiff_t)window->width * window->height;
        render_heights(plan, around, scratch);
        blur(around->values, spare, count, 1, fmin(radius * window->raster[TN_X], TAPS));
        blur(spare, around->values, count, window->width,
             fmin(radius / aspect * window->raster[TN_Y], TAPS));
        relief->steepness[scale] = (float)(plan->settings.relief / radius);
        radius /= 3;
    }
}

bool tn_relief_prepare(TnRelief *relief, const TnPlan *plan, const TnWindow *patch,
                       TnScratch *scratch)
{
    enum { SIDE = TN_PATCH_SIDE + 2 * TAPS + 2, AREA = SIDE * SIDE };
    bool occlusion = plan->settings.output == TN_OUTPUT_OCCLUSION;
    size_t areas = occlusion ? TN_OCCLUSION_SCALES + 1 : 1;
    if (!tn_scratch_reserve(scratch, &scratch->heights, areas * AREA * sizeof(float)))
        return false;
    float *memory = scratch->heights.data;
    relief->plan = plan;
    relief->fine = (TnHeights){widened(*patch, occlusion ? 0 : 1), memory};
    if (occlusion) {
        for (int scale = 0; scale < TN_OCCLUSION_SCALES; scale++)
            relief->surroundings[scale].values = memory + (ptrdiff_t)(scale + 1) * AREA;
        prepare_surroundings(relief, patch, memory, scratch);
    }
    render_heights(plan, &relief->fine, scratch);
    return true;
}

/* Raw heights can be enormous, and the square of a slope must still fit a float. */
static float limited(float slope)
{
    slope = slope > -1e15f ? slope : -1e15f;
    return slope < 1e15f ? slope : 1e15f;
}

static void shade_normals(const TnRelief *relief, const TnWindow *window, TnPlane out[restrict 3])
{
    const TnSettings *settings = &relief->plan->settings;
    /* Central differences span two pixels, and `relief` is in widths. */
    float across = (float)(-0.5 * settings->relief * window->raster[TN_X]);
    float down = settings->y_axis == TN_Y_UP ? -across : across;
    for (int y = 0; y < window->height; y++) {
        const float *above = row_of(&relief->fine, window->x, window->y + y - 1);
        const float *here = row_of(&relief->fine, window->x, window->y + y);
        const float *below = row_of(&relief->fine, window->x, window->y + y + 1);
        for (int x = 0; x < window->width; x++) {
            float u = limited(across * (here[x + 1] - here[x - 1]));
            float v = limited(down * (below[x] - above[x]));
            float half = 0.5f / sqrtf(u * u + v * v + 1);
            out[0].at[y][x] = tn_clamp_unit(0.5f + u * half);
            out[1].at[y][x] = tn_clamp_unit(0.5f + v * half);
            out[2].at[y][x] = 0.5f + half;
        }
    }
}

/* Adds the slope from each pixel up to its surroundings, where they are higher. */
static void add_enclosure(const TnRelief *relief, int scale, const TnWindow *window,
                          TnPlane *restrict out)
{
    const TnHeights *around = &relief->surroundings[scale];
    int columns[TN_BLOCK_SIDE];
    float shares[TN_BLOCK_SIDE];
    for (int x = 0; x < window->width; x++) {
        double position = coarse_position(window, &around->window, TN_X, window->x + x);
        columns[x] = (int)floor(position) - around->window.x;
        shares[x] = (float)(position - floor(position));
    }
    float rows[2][TN_BLOCK_SIDE];
    for (int y = 0, held = 0; y < window->height; y++) {
        double position = coarse_position(window, &around->window, TN_Y, window->y + y);
        int row = (int)floor(position);
        for (int i = 0; i < 2 && (y == 0 || row != held); i++) {
            const float *values = row_of(around, around->window.x, row + i);
            for (int x = 0; x < window->width; x++)
                rows[i][x] =
                    values[columns[x]] + shares[x] * (values[columns[x] + 1] - values[columns[x]]);
        }
        held = row;
        float share = (float)(position - row);
        const float *here = row_of(&relief->fine, window->x, window->y + y);
        for (int x = 0; x < window->width; x++) {
            float rise = rows[0][x] + share * (rows[1][x] - rows[0][x]) - here[x];
            float slope = limited(rise * relief->steepness[scale]);
            out->at[y][x] += slope > 0 ? slope : 0;
        }
    }
}

static void shade_occlusion(const TnRelief *relief, const TnWindow *window, TnPlane *out)
{
    tn_plane_fill(out, window, 0);
    for (int scale = 0; scale < TN_OCCLUSION_SCALES; scale++)
        add_enclosure(relief, scale, window, out);
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < window->width; x++)
            out->at[y][x] = 1 / (1 + OCCLUSION_STRENGTH * out->at[y][x]);
}

void tn_relief_shade(const TnRelief *relief, const TnWindow *window, TnPlane *out)
{
    if (relief->plan->settings.output == TN_OUTPUT_NORMAL)
        shade_normals(relief, window, out);
    else
        shade_occlusion(relief, window, out);
}
