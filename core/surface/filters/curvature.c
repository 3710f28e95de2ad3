#include "core/surface/filters/curvature.h"

#include "core/noise/portable-math.h"
#include "core/surface/eval/globe.h"
#include "core/surface/filters/height-grid.h"

#include <math.h>

/* The blur is a Gaussian whose deviation is the reach. A cubic B-spline, which reads the grid
 * between its samples, does a part of it. */
static const double SAMPLES_IN_REACH = 1.6, WIDEST_DEVIATION = 2, SPLINE_VARIANCE = 1.0 / 3;
/* A wide blur still takes its heights from this many samples across, or a regular pattern would
 * beat against them. The limits keep 24 grids in memory; one that does not wrap needs spare. */
static const double FEWEST_ACROSS = 256, MAX_ALONG[2] = {640, 8192};
static const double MAX_SIDE_WRAPPED = 640, MAX_SIDE_OPEN = 448;
enum { TAPS = 5, SPLINE_BEFORE = 1, SPLINE_AFTER = 2, SPLINE_TAPS = 4 };

/* However many blurs are stacked, no height further than this from the tile counts, in widths. */
static const double FURTHEST = 0.75;

static const double STRENGTH = 3;

static void set_weights(float weights[2 * TAPS + 1], double deviation, int supersampling)
{
    const double log2_e = 1.44269504088896340736;
    double of_means = (1 - 1.0 / (supersampling * supersampling)) / 12;
    double variance = fmax(deviation * deviation - SPLINE_VARIANCE - of_means, 0.2),
           bell[2 * TAPS + 1];
    double total = 0;
    for (int tap = -TAPS; tap <= TAPS; tap++)
        total += bell[tap + TAPS] = tn_exp2(-log2_e * tap * tap / (2 * variance));
    for (int tap = 0; tap <= 2 * TAPS; tap++)
        weights[tap] = (float)(bell[tap] / total);
}

/* `beyond` is how far past the tile the grid is read, in tiles. It grows by what this one reads. */
static void lay_grid(TnPlan *plan, int index, double beyond[2])
{
    const TnLayer *layer = &plan->settings.layers[index];
    TnHeightGrid *grid = &plan->layers[index].beneath;
    int spare[2];
    grid->taps = TAPS;
    double aspect = tn_frame_aspect(&plan->frame);
    bool wraps = layer->noise.tile && plan->settings.projection == TN_PROJECTION_FLAT;
    double most = (wraps ? MAX_SIDE_WRAPPED : MAX_SIDE_OPEN) / sqrt(aspect);
    most = fmin(most, plan->frame.draft ? plan->samples.raster[TN_X] : MAX_ALONG[TN_X]);
    double across = fmin(SAMPLES_IN_REACH / layer->reach, most);
    grid->supersampling = (int)fmax(floor(fmin(FEWEST_ACROSS, most) / across + 0.5), 1);
    for (int a = TN_X; a <= TN_Y; a++) {
        double length = a == TN_X ? 1 : aspect;
        double wanted = fmin(across * length, MAX_ALONG[a] / grid->supersampling);
        /* Even, so that a pan of half a tile lands on the same samples. */
        int count = grid->count[a] = 2 * (int)ceil(wanted / 2);
        set_weights(grid->weights[a], fmin(layer->reach * count / length, WIDEST_DEVIATION),
                    grid->supersampling);

        int own = TAPS + SPLINE_TAPS + plan->height_passes[index].halo;
        spare[a] = own + (int)ceil(fmin(beyond[a], FURTHEST / length) * count);
        beyond[a] += (double)own / count;
    }
    tn_grid_lay(plan, grid, index, spare);
}

void tn_plan_hollows(TnPlan *plan)
{
    double beyond[2];
    for (int a = TN_X; a <= TN_Y; a++) {
        const TnHeightGrid *widest = plan->surroundings;
        beyond[a] = (plan->pass.halo + 1.0) / plan->pixels.raster[a];
        if (plan->needs & TN_NEEDS_SURROUNDINGS)
            beyond[a] += (double)(plan->pass.halo - widest->first[a]) / widest->count[a];
    }
    for (int i = plan->settings.layer_count - 1; i >= 0; i--)
        if (plan->pass.tasks[i].looks_at & TN_BLURRED_SIGNALS)
            lay_grid(plan, i, beyond);
}

/* Returns the first of the four samples that the weights are for. */
static int spline(double position, float weights[SPLINE_TAPS])
{
    double whole = floor(position);
    float t = (float)(position - whole), s = 1 - t;
    weights[0] = s * s * s / 6;
    weights[1] = 2.0f / 3 - t * t * (1 - t / 2);
    weights[2] = 2.0f / 3 - s * s * (1 - s / 2);
    weights[3] = t * t * t / 6;
    return (int)whole - SPLINE_BEFORE;
}

/* The blurred height, less the height itself. */
static void find_depths(TnSurface *surface, const TnHeightGrid *grid, TnPlane *out)
{
    const TnWindow *window = &surface->window;
    TnBlurred blurred;
    if (!tn_grid_blur(surface, grid, SPLINE_BEFORE, SPLINE_AFTER, &blurred) ||
        !tn_scratch_reserve(surface->workspace->scratch, &surface->blurred,
                            blurred.count[TN_Y] * sizeof out->at[0])) {
        tn_plane_fill(out, window, 0);
        return;
    }
    float(*rows)[TN_BLOCK_SIDE] = surface->blurred.data, weights[SPLINE_TAPS];
    for (int x = 0; x < TN_BLOCK_SIDE; x++) {
        int column = x < window->width ? x : window->width - 1;
        const float *from =
            blurred.values +
            tn_blurred_index(&blurred, TN_X,
                             spline(tn_grid_position(grid, window, TN_X, column), weights));
        for (int row = 0; row < blurred.count[TN_Y]; row++, from += blurred.stride)
            rows[row][x] = (weights[0] * from[0] + weights[1] * from[1]) +
                           (weights[2] * from[2] + weights[3] * from[3]);
    }
    const TnPlane *height = tn_surface_height(surface);
    for (int y = 0; y < window->height; y++) {
        int row = tn_blurred_index(&blurred, TN_Y,
                                   spline(tn_grid_position(grid, window, TN_Y, y), weights));
        surface->plan->blends->convolve(rows[row], out->at[y], TN_BLOCK_SIDE, TN_BLOCK_SIDE,
                                        weights, SPLINE_TAPS);
        for (int x = 0; x < TN_BLOCK_SIDE; x++)
            out->at[y][x] -= height->at[y][x];
    }
}

static void find_crests_and_hollows(TnSurface *surface, int reader)
{
    const TnPlan *plan = surface->plan;
    TnPlane *crests = &surface->memory.crests, *hollows = &surface->memory.hollows;
    float scale = (float)(STRENGTH * plan->settings.relief / plan->settings.layers[reader].reach);
    find_depths(surface, &plan->layers[reader].beneath, hollows);
    plan->blends->copy_clamped((TnTerm){hollows, 0, -scale}, &surface->window, crests);
    plan->blends->copy_clamped((TnTerm){hollows, 0, scale}, &surface->window, hollows);
    surface->signals[TN_SIGNAL_CRESTS] = crests;
    surface->signals[TN_SIGNAL_HOLLOWS] = hollows;
}

void tn_surface_normals(const TnSurface *surface, const TnPlane *height, TnYAxis y_axis,
                        TnPlane out[3])
{
    const TnPlan *plan = surface->plan;
    const TnWindow *window = &surface->window;
    bool globe = plan->settings.projection == TN_PROJECTION_SPHERE;
    /* Central differences span two samples, and `relief` is in widths. Pixels are square, and a
     * grid's samples may not be. From pole to pole is half the equator. */
    double across = -0.5 * plan->settings.relief * window->raster[TN_X], down = across;
    if (globe || window->raster[TN_X] != plan->samples.raster[TN_X] ||
        window->raster[TN_Y] != plan->samples.raster[TN_Y])
        down = -0.5 * plan->settings.relief * window->raster[TN_Y] /
               (globe ? 0.5 : tn_frame_aspect(&plan->frame));
    float rows[TN_BLOCK_SIDE];
    for (int y = 0; y < window->height; y++) {
        double length = globe ? tn_globe_row_length(window, y) : 1;
        rows[y] = length > 0 ? (float)(across / length) : 0;
    }
    plan->blends->normals(height, rows, (float)(y_axis == TN_Y_UP ? -down : down), window, out);
}

static void find_slope(TnSurface *surface)
{
    TnPlane *normals = surface->memory.spare;
    tn_surface_normals(surface, tn_surface_height(surface), TN_Y_UP, normals);
    surface->plan->blends->copy_clamped((TnTerm){&normals[TN_Z], 2, -2}, &surface->window,
                                        &surface->memory.slope);
    surface->signals[TN_SIGNAL_SLOPE] = &surface->memory.slope;
}

const TnPlane *tn_surface_signal(TnSurface *surface, int reader, TnSignalKind kind)
{
    if (kind == TN_SIGNAL_HEIGHT)
        return tn_surface_clamped_height(surface);
    if (!surface->signals[kind] && kind == TN_SIGNAL_SLOPE)
        find_slope(surface);
    else if (!surface->signals[kind])
        find_crests_and_hollows(surface, reader);
    return surface->signals[kind];
}
