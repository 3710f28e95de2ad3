/* Renders a noise at fixed, scattered places, to learn its range and mean. */
#include "core/noise/range-samples.h"

#include <math.h>
#include <string.h>

/* Noise that does not tile can be panned anywhere, so half its samples spread over this many cells.
 */
static const double ROAMING_CELLS = 64;

/* Edges stay sharp: softening them would depend on the picture's size. */
static const float SAMPLE_PIXEL = 1e-9f;

/* In one window. At worst, that many take a few tenths of a second. */
enum { MAX_SEARCHES = 2048 };

/* Each sample is anywhere in its own square of the raster, and anywhere along z. */
static TnBlock scatter_samples(const TnSpace *space, const TnWindow *window, TnScratch *scratch)
{
    for (int a = 0; a < space->dimensions; a++) {
        float near = a == TN_Z ? 1 : 1.0f / (float)window->raster[TN_X];
        float far = space->tile ? near : (float)fmax(ROAMING_CELLS / space->span[a], near);
        for (int row = 0, y = window->y; row < window->height; row++, y++) {
            uint32_t start =
                tn_derive_seed((uint32_t)window->x, TN_STREAM_SAMPLING, y * TN_AXES + a);
            float range = y % 2 ? far : near;
            float lowest = a == TN_Z ? 0 : -range / 2;
            for (int column = 0; column < TN_BLOCK_SIDE; column++) {
                uint32_t bits = start + (uint32_t)column * 0x9e3779b9u;
                bits = (bits ^ bits >> 16) * 0x21f0aaadu;
                bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
                scratch->scatter[a].at[row][column] =
                    lowest + range * 0x1p-24f * (float)(int32_t)(bits >> 8);
            }
        }
    }
    return (TnBlock){
        .window = *window,
        .dimensions = space->dimensions,
        .displacement = scratch->scatter,
        .pixel = SAMPLE_PIXEL,
    };
}

typedef struct {
    const TnRangeSampling *sampling;
    int columns, rows; /* of one window */
    float *values;
} SamplingJob;

/* The parallel-for cuts at whole blocks, so each block of its box stands for one smaller window. */
static bool sample_box(const TnBox *box, void *data)
{
    const SamplingJob *job = data;
    const TnRangeSampling *sampling = job->sampling;
    TnScratch *scratch = tn_scratch_new();
    if (!scratch)
        return false;
    for (int y = box->y; y < box->y + box->height; y += TN_BLOCK_SIDE)
        for (int x = box->x; x < box->x + box->width; x += TN_BLOCK_SIDE) {
            TnWindow window = {x, y / TN_BLOCK_SIDE * job->rows, job->columns, job->rows,
                               .raster = {sampling->side, sampling->side}};
            TnBlock block = scatter_samples(sampling->space, &window, scratch);
            sampling->render(sampling->data, &block, scratch);
            for (int row = 0; row < window.height; row++)
                memcpy(job->values + (size_t)(window.y + row) * sampling->side + x,
                       scratch->channels->at[row], window.width * sizeof(float));
        }
    return tn_scratch_free(scratch);
}

bool tn_sample_range(const TnRangeSampling *sampling, const TnParallelFor *parallel, float *values)
{
    int columns = tn_block_extent(sampling->side), rows = columns;
    while (rows > 1 && rows * columns * sampling->searches > MAX_SEARCHES)
        rows /= 2;
    TnBox all = {.width = sampling->side, .height = sampling->side / rows * TN_BLOCK_SIDE};
    SamplingJob job = {sampling, columns, rows, NULL};
    job.values = values;
    return parallel->share(&all, sample_box, &job, parallel->data);
}
