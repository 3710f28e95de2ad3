#include "core/surface/filters/height-grid.h"

#include "core/surface/plan/keys.h"

#include <math.h>
#include <string.h>

/* No reader looks further than this from a position, before the blur. */
enum { RIM = 2 };

/* Samples along one axis that are asked for side by side, and lie so in one block. */
typedef struct {
    int block_first, block_length;
    int offset, length;
} Stretch;

void tn_grid_lay(TnPlan *plan, TnHeightGrid *grid, int layer_count, const int spare[2])
{
    grid->layer_count = layer_count;
    grid->wraps =
        plan->settings.layers->noise.tile && plan->settings.projection == TN_PROJECTION_FLAT;
    for (int a = TN_X; a <= TN_Y; a++) {
        grid->first[a] = grid->wraps ? 0 : -spare[a] * grid->supersampling;
        grid->end[a] = grid->count[a] * grid->supersampling - grid->first[a];
    }
    grid->halo = plan->height_passes[layer_count].halo;
    grid->side = TN_BLOCK_SIDE - 2 * grid->halo;
    if (grid->wraps && grid->supersampling == 1 &&
        grid->count[TN_X] == plan->samples.raster[TN_X] &&
        grid->count[TN_Y] == plan->samples.raster[TN_Y] && plan->pass.halo >= grid->halo) {
        /* The same windows as the pixels have. */
        plan->samples_are_a_grid = true;
        grid->halo = plan->pass.halo;
        grid->side = TN_BLOCK_SIDE - 2 * grid->halo;
        grid->side -= grid->side % plan->settings.antialias;
    }
}

double tn_grid_position(const TnHeightGrid *grid, const TnWindow *window, int axis, int sample)
{
    int first = axis == TN_X ? window->x : window->y;
    double position =
        (first + sample + 0.5 + window->inset[axis]) * grid->count[axis] / window->raster[axis] -
        0.5;
    if (grid->wraps)
        return position;
    int least = grid->first[axis] / grid->supersampling + grid->taps + RIM;
    int greatest = grid->count[axis] - 1 - least;
    return position < least ? least : position > greatest ? greatest : position;
}

size_t tn_grid_bytes(const TnHeightGrid *grid)
{
    if (grid->side == 0)
        return 0;
    size_t blocks = 1;
    for (int a = TN_X; a <= TN_Y; a++)
        blocks *= (grid->end[a] - grid->first[a] + grid->side - 1) / grid->side;
    return blocks * sizeof(TnPlane);
}

static int least_of(int a, int b)
{
    return a < b ? a : b;
}

static Stretch find_stretch(const TnHeightGrid *grid, int axis, int sample, int wanted)
{
    int first = grid->first[axis], span = grid->end[axis] - first, at = sample - first;
    int side = grid->side;
    if (grid->wraps)
        at = (at % span + span) % span;
    Stretch stretch = {.offset = at % side, .block_first = first + at - at % side};
    stretch.block_length = least_of(side, grid->end[axis] - stretch.block_first);
    stretch.length = least_of(wanted, stretch.block_length - stretch.offset);
    return stretch;
}

static void copy_stretches(const float *block, const Stretch *across, const Stretch *down,
                           float *to, ptrdiff_t stride)
{
    for (int y = 0; y < down->length; y++)
        memcpy(to + y * stride, block + (down->offset + y) * TN_BLOCK_SIDE + across->offset,
               across->length * sizeof *to);
}

static void fetch(TnSurface *surface, const TnHeightGrid *grid, Stretch across, Stretch down,
                  float *to, ptrdiff_t stride)
{
    const TnPlan *plan = surface->plan;
    const TnPass *pass = &plan->height_passes[grid->layer_count];
    TnWindow window = {
        .x = across.block_first - grid->halo,
        .y = down.block_first - grid->halo,
        .width = across.block_length + 2 * grid->halo,
        .height = down.block_length + 2 * grid->halo,
        .raster = {grid->count[TN_X] * grid->supersampling,
                   grid->count[TN_Y] * grid->supersampling},
        .loop = surface->window.loop,
    };
    across.offset += grid->halo;
    down.offset += grid->halo;
    TnKey key =
        TN_KEY_ADD(tn_window_key(plan->height_keys[grid->layer_count], &window), grid->clamped);
    const float *kept = tn_cache_find(plan->cache, key);
    if (kept) {
        copy_stretches(kept, &across, &down, to, stride);
        tn_cache_release(plan->cache, kept);
        return;
    }

    TnSurface *inner = tn_surface_in(&surface->inner, surface->workspace);
    if (!inner || !tn_workspace_goes_on(surface->workspace))
        return;
    surface->compose(inner, pass, &window);
    const TnPlane *height =
        grid->clamped ? tn_surface_clamped_height(inner) : tn_surface_height(inner);
    if (!tn_workspace_goes_on(surface->workspace))
        return;
    tn_cache_keep(plan->cache, key, height, window.height * sizeof height->at[0]);
    copy_stretches((const float *)height, &across, &down, to, stride);
}

static void gather(TnSurface *surface, const TnHeightGrid *grid, const int first[2],
                   const int count[2], float *to)
{
    Stretch across, down;
    for (int y = 0; y < count[TN_Y]; y += down.length) {
        down = find_stretch(grid, TN_Y, first[TN_Y] + y, count[TN_Y] - y);
        for (int x = 0; x < count[TN_X]; x += across.length) {
            across = find_stretch(grid, TN_X, first[TN_X] + x, count[TN_X] - x);
            fetch(surface, grid, across, down, to + (ptrdiff_t)y * count[TN_X] + x, count[TN_X]);
        }
    }
}

/* From `supersampling` times as many each way. It works in place. */
static void take_means(float *samples, const int count[2], int supersampling, float *row)
{
    ptrdiff_t width = (ptrdiff_t)count[TN_X] * supersampling;
    for (int y = 0; y < count[TN_Y]; y++) {
        const float *from = samples + y * width * supersampling;
        memcpy(row, from, width * sizeof *row);
        for (int k = 1; k < supersampling; k++)
            for (ptrdiff_t x = 0; x < width; x++)
                row[x] += from[k * width + x];
        for (ptrdiff_t x = 0; x < count[TN_X]; x++) {
            float sum = 0;
            for (int k = 0; k < supersampling; k++)
                sum += row[x * supersampling + k];
            samples[(ptrdiff_t)y * count[TN_X] + x] = sum / (float)(supersampling * supersampling);
        }
    }
}

bool tn_grid_blur(TnSurface *surface, const TnHeightGrid *grid, int before, int after,
                  TnBlurred *blurred)
{
    const TnWindow *window = &surface->window;
    int first[2], count[2];
    for (int a = TN_X; a <= TN_Y; a++) {
        int last = (a == TN_X ? window->width : window->height) - 1;
        blurred->first[a] = (int)floor(tn_grid_position(grid, window, a, 0)) - before;
        blurred->count[a] =
            (int)floor(tn_grid_position(grid, window, a, last)) + after + 1 - blurred->first[a];
        /* Occlusion's grids are never finer than the window, and so never come to this. */
        bool repeats = grid->wraps && blurred->count[a] > grid->count[a] + 2 * TN_BLOCK_SIDE;
        blurred->period[a] = repeats ? grid->count[a] : 0;
        if (repeats)
            blurred->count[a] = grid->count[a] + before + after;
        first[a] = (blurred->first[a] - grid->taps) * grid->supersampling;
        count[a] = blurred->count[a] + 2 * grid->taps;
    }
    int supersampling = grid->supersampling;
    ptrdiff_t stride = count[TN_X], area = stride * count[TN_Y];
    TnScratch *scratch = surface->workspace->scratch;
    if (!tn_scratch_reserve(scratch, &surface->samples,
                            area * supersampling * supersampling * sizeof(float)) ||
        !tn_scratch_reserve(scratch, &surface->blurred,
                            (area + stride * supersampling) * sizeof(float)))
        return false;
    float *samples = surface->samples.data, *half_blurred = surface->blurred.data;
    gather(surface, grid, first, (int[]){count[TN_X] * supersampling, count[TN_Y] * supersampling},
           samples);
    if (!tn_workspace_goes_on(surface->workspace))
        return false;
    if (supersampling > 1)
        take_means(samples, count, supersampling, half_blurred);

    /* All rows are blurred as one long one. What runs over a row's end is never read. */
    int taps = 2 * grid->taps + 1;
    const TnBlends *blends = surface->plan->blends;
    blends->convolve(samples, half_blurred, area - (taps - 1), 1, grid->weights[TN_X], taps);
    blends->convolve(half_blurred, samples, stride * blurred->count[TN_Y] - (taps - 1), stride,
                     grid->weights[TN_Y], taps);
    blurred->stride = stride;
    blurred->values = samples;
    return true;
}
