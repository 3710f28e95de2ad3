#include "core/surface/filters/curvature.h"

#include "core/noise/portable-math.h"
#include "core/surface/eval/resample.h"
#include "core/surface/filters/filter.h"
#include "core/surface/filters/height-grid.h"

#include <math.h>

/* The blur is a Gaussian whose deviation is the reach. A cubic B-spline, which reads the grid
 * between its samples, does a part of it. */
static const double SAMPLES_IN_REACH = 1.6, WIDEST_DEVIATION = 2, SPLINE_VARIANCE = 1.0 / 3;
/* A wide blur still takes its heights from this many samples across, or a regular pattern would
 * cause moire. The limits keep a grid under 2 MB; one that does not wrap needs samples to spare. */
static const double FEWEST_ACROSS = 256, MAX_ALONG[2] = {640, 8192};
static const double MAX_SIDE_WRAPPED = 640, MAX_SIDE_OPEN = 448;
enum { TAPS = 5 };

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
    const TnLayer *layer = &plan->settings->layers[index];
    TnHeightGrid *grid = &plan->layers[index].beneath;
    int spare[2];
    grid->taps = TAPS;
    double aspect = tn_plan_aspect(plan);
    bool wraps = tn_plan_wraps(plan);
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

        int own = TAPS + TN_SPLINE_TAPS + plan->layers[index].beneath_pass->halo;
        spare[a] = own + (int)ceil(fmin(beyond[a], FURTHEST / length) * count);
        beyond[a] += (double)own / count;
    }
    tn_grid_lay(plan, grid, index, spare);
}

/* How far a layer's filters and its warp read past the window, in widths. */
static double reach_of_pulls(const TnLayer *layer)
{
    double reach = tn_layer_has_noise(layer) ? 0 : fmax(fabs(layer->warp_x), fabs(layer->warp_y));
    for (int i = 0; i < TN_FILTER_COUNT; i++)
        if (layer->filters[i].amount != 0) {
            TnFilterExtent extent = tn_filter(i)->extent(&layer->filters[i]);
            reach += fmax(extent.halo[TN_X], extent.halo[TN_Y]);
        }
    return reach;
}

void tn_plan_curvature(TnPlan *plan)
{
    double beyond[2];
    for (int a = TN_X; a <= TN_Y; a++) {
        const TnHeightGrid *widest = plan->surroundings;
        beyond[a] = (plan->pass->halo + 1.0) / plan->pixels.raster[a];
        if (plan->needs & TN_NEEDS_SURROUNDINGS)
            beyond[a] += (double)(plan->pass->halo - widest->first[a]) / widest->count[a];
    }
    for (int i = plan->settings->layer_count - 1; i >= 0; i--) {
        if (plan->layers[i].inputs_pass || plan->layers[i].inner_pass) {
            /* Twice, since halos are rounded up to whole samples of a coarse grid. */
            double reach = 2 * reach_of_pulls(&plan->settings->layers[i]);
            beyond[TN_X] += reach;
            beyond[TN_Y] += reach / tn_plan_aspect(plan);
        }
        if (plan->pass->tasks[i].looks_at & TN_BLURRED_SIGNALS)
            lay_grid(plan, i, beyond);
    }
}

/* The blurred height, less the height itself. */
static void find_depths(TnEvaluator *evaluator, const TnHeightGrid *grid, TnPlane *out)
{
    const TnWindow *window = &evaluator->window;
    TnBlurred blurred;
    if (!tn_grid_blur(evaluator, grid, TN_SPLINE_BEFORE, TN_SPLINE_AFTER, &blurred)) {
        tn_plane_fill(out, window, 0);
        return;
    }
    TnSplineTaps taps[2][TN_BLOCK_SIDE];
    for (int a = TN_X; a <= TN_Y; a++)
        for (int i = 0; i < (a == TN_X ? window->width : window->height); i++) {
            taps[a][i] = tn_b_spline_taps(tn_grid_position(grid, window, a, i));
            taps[a][i].first = tn_blurred_index(&blurred, a, taps[a][i].first);
        }
    tn_interpolate(evaluator, blurred.values, blurred.stride, blurred.count[TN_Y], taps[TN_X],
                   taps[TN_Y], out);
    const TnPlane *height = tn_surface_height(evaluator->surface);
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < TN_BLOCK_SIDE; x++)
            out->at[y][x] -= height->at[y][x];
}

const TnPlane *tn_read_curvature(TnEvaluator *evaluator, int reader, TnSignalKind kind)
{
    const TnPlan *plan = evaluator->plan;
    TnSurface *surface = evaluator->surface;
    if (surface->signals[kind])
        return surface->signals[kind];
    TnPlane *crests = &surface->memory.crests, *hollows = &surface->memory.hollows;
    float scale = (float)(STRENGTH * tn_settings_relief_beneath(plan->settings, reader) /
                          plan->settings->layers[reader].reach);
    find_depths(evaluator, &plan->layers[reader].beneath, hollows);
    plan->blends->copy_clamped((TnTerm){hollows, 0, -scale}, surface->window, crests);
    plan->blends->copy_clamped((TnTerm){hollows, 0, scale}, surface->window, hollows);
    surface->signals[TN_SIGNAL_CRESTS] = crests;
    surface->signals[TN_SIGNAL_HOLLOWS] = hollows;
    return surface->signals[kind];
}
