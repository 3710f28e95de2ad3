/* Reads a signal at the middle of each stamp, from a raster that does not depend on the picture's
 * size. The region under a block's stamps is pulled first, since a pull from within a kernel would
 * overwrite its scratch planes. If a stamp turns out to lie outside that region, the region grows
 * and the block is rendered again. */
#include "core/surface/eval/stamp-signals.h"

#include "core/noise/portable-math.h"
#include "core/surface/eval/polar-projection.h"
#include "core/surface/eval/pull.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES_IN_CELL = 8, MIN_RASTER = 256, MAX_RASTER = 1024, MAX_ROWS = 4096 };

enum { FILL, ANGLE, SIGNALS };

typedef struct {
    const TnPlan *plan;
    TnWindow region;       /* that has been pulled */
    int first[2], last[2]; /* of the samples that are wanted */
} Raster;

typedef struct {
    Raster *raster;
    float *values;
} PulledSignal;

/* A picture that does not wrap is read up to one tile outside it. */
static int sample_at(const Raster *raster, int axis, double tiles)
{
    if (!tn_plan_wraps(raster->plan))
        tiles = fmin(fmax(tiles, -1), 2);
    /* The bias keeps a point on a regular grid from rounding differently in each of its copies. */
    return (int)floor(fmin(fmax(tiles * raster->region.raster[axis], -1e9), 1e9) + 1e-6);
}

static void want_sample(Raster *raster, int axis, int sample)
{
    raster->first[axis] = sample < raster->first[axis] ? sample : raster->first[axis];
    raster->last[axis] = sample > raster->last[axis] ? sample : raster->last[axis];
}

/* Outside the region it gives 1, so that the stamp exists and its angle is asked for too. */
static float read_sample(void *data, double x, double y)
{
    const PulledSignal *signal = data;
    Raster *raster = signal->raster;
    const TnWindow *region = &raster->region;
    double tiles[2] = {x, y};
    if (raster->plan->settings->projection == TN_PROJECTION_POLAR)
        tn_polar_to_picture(raster->plan, tiles);
    int at[2];
    for (int a = TN_X; a <= TN_Y; a++) {
        int sample = sample_at(raster, a, tiles[a]), count = region->raster[a];
        at[a] = sample - (a == TN_X ? region->x : region->y);
        if (tn_plan_wraps(raster->plan))
            at[a] = (at[a] % count + count) % count;
        if (at[a] < 0 || at[a] >= (a == TN_X ? region->width : region->height)) {
            want_sample(raster, a, sample);
            at[a] = -1;
        }
    }
    return at[TN_X] < 0 || at[TN_Y] < 0 ? 1 : signal->values[at[TN_Y] * region->width + at[TN_X]];
}

/* Both counts are even, so that a pan of half a tile reads the same samples. */
static Raster start_raster(const TnEvaluator *evaluator, const TnField *field)
{
    const TnWindow *window = &evaluator->window;
    const TnNoise *noise = &field->noise;
    const double cells = field->basis.space.length[TN_X];
    const double aspect = tn_frame_aspect(&evaluator->plan->frame);
    int across = MIN_RASTER;
    while (!evaluator->plan->frame.draft && across < MAX_RASTER && across < SAMPLES_IN_CELL * cells)
        across *= 2;
    int down = 2 * (int)fmin(fmax(floor(across * aspect / 2 + 0.5), 1), MAX_ROWS / 2.0);
    Raster raster = {evaluator->plan, {.raster = {across, down}, .loop = window->loop}, {0}, {0}};

    /* Only a guess, which spares most blocks their second render. */
    double reach =
        0.75 * (noise->stamp_length + noise->stamp_size) * tn_exp2(noise->size_variation);
    double widths = (reach + noise->warp + 2.5) / cells;
    for (int a = TN_X; a <= TN_Y; a++) {
        double start = a == TN_X ? window->x : window->y,
               margin = widths / (a == TN_X ? 1 : aspect);
        if (a == TN_Y || noise->angle != 0)
            margin *= fmax(noise->stretch, 1);
        double end = start + (a == TN_X ? window->width : window->height);
        raster.first[a] = sample_at(&raster, a, start / window->raster[a] - margin);
        raster.last[a] = sample_at(&raster, a, end / window->raster[a] + margin);
    }
    return raster;
}

/* False if the region already holds all that is wanted. */
static bool grow_region(Raster *raster)
{
    TnWindow *region = &raster->region;
    int sides[2];
    for (int a = TN_X; a <= TN_Y; a++) {
        sides[a] = raster->last[a] - raster->first[a] + 1;
        if (tn_plan_wraps(raster->plan) && sides[a] > region->raster[a])
            sides[a] = region->raster[a];
    }
    if (sides[TN_X] == region->width && sides[TN_Y] == region->height)
        return false;
    region->x = raster->first[TN_X];
    region->y = raster->first[TN_Y];
    region->width = sides[TN_X];
    region->height = sides[TN_Y];
    return true;
}

static bool pull_signal(TnEvaluator *evaluator, int index, TnSignal signal, PulledSignal *pulled,
                        TnStampSignal *reader)
{
    if (signal.kind == TN_SIGNAL_NONE)
        return true;
    const TnWindow *region = &pulled->raster->region;
    TnLazyImage image = tn_image_of_signal(evaluator->plan, index, signal);
    free(pulled->values);
    pulled->values =
        tn_workspace_floats(evaluator->workspace, (size_t)region->width * region->height);
    *reader = (TnStampSignal){read_sample, pulled};
    return pulled->values &&
           tn_pull(evaluator, &image, region, tn_samples_for(pulled->values, region));
}

void tn_render_with_stamp_signals(TnEvaluator *evaluator, int index, const TnField *field,
                                  TnBlock block, TnCellMap map, TnPlane *out)
{
    const TnLayer *layer = &evaluator->plan->settings->layers[index];
    Raster raster = start_raster(evaluator, field);
    PulledSignal pulled[SIGNALS] = {{.raster = &raster}, {.raster = &raster}};
    for (int i = 0; i < tn_cell_map_planes(map); i++)
        tn_plane_fill(&out[i], &block.window, 0);
    while (grow_region(&raster) &&
           pull_signal(evaluator, index, layer->fill_by, &pulled[FILL], &block.fill_by) &&
           pull_signal(evaluator, index, layer->angle_by, &pulled[ANGLE], &block.angle_by))
        tn_field_render_cells(field, &block, map, evaluator->workspace->scratch, out);
    for (int i = 0; i < SIGNALS; i++)
        free(pulled[i].values);
}
