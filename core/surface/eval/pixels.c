#include "core/surface/eval/pixels.h"

#include <math.h>
#include <string.h>

TnWindow tn_window_for(const TnPlan *plan, const TnBox *box, int samples, int halo)
{
    TnWindow window = samples > 1 ? plan->samples : plan->pixels;
    window.x = box->x * samples - halo;
    window.y = box->y * samples - halo;
    window.width = box->width * samples + 2 * halo;
    window.height = box->height * samples + 2 * halo;
    window.loop = plan->frame.depth > 0 ? (double)box->slice / plan->frame.depth : 0;
    return window;
}

static void take_means(const TnPlane *from, const TnBox *box, int samples, int halo, TnPlane *to)
{
    for (int y = 0; y < box->height; y++) {
        float sums[TN_BLOCK_SIDE] = {0};
        for (int row = 0; row < samples; row++)
            for (int x = 0; x < box->width * samples; x++)
                sums[x] += from->at[halo + y * samples + row][halo + x];
        for (int x = 0; x < box->width; x++) {
            float sum = 0;
            for (int column = 0; column < samples; column++)
                sum += sums[x * samples + column];
            to->at[y][x] = sum / (float)(samples * samples);
        }
    }
}

static void normalize(const TnBox *box, TnPlane normal[3])
{
    for (int y = 0; y < box->height; y++)
        for (int x = 0; x < box->width; x++) {
            float parts[3], squares = 1e-30f;
            for (int c = 0; c < 3; c++) {
                parts[c] = normal[c].at[y][x] - 0.5f;
                squares += parts[c] * parts[c];
            }
            for (int c = 0; c < 3; c++)
                normal[c].at[y][x] = tn_clamp_unit(0.5f + parts[c] * (0.5f / sqrtf(squares)));
        }
}

void tn_reduce(const TnMapKind *kind, const TnPlane *from, const TnBox *box, int samples, int halo,
               TnPlane *to)
{
    for (int c = 0; c < kind->channels; c++) {
        /* Whole rows run over into the next, and are quicker to copy than a count of samples. */
        const float *corner = (const float *)&from[c] + halo * (TN_BLOCK_SIDE + 1);
        for (int y = 0; samples == 1 && y < box->height; y++)
            memcpy(to[c].at[y], corner + y * TN_BLOCK_SIDE, sizeof to[c].at[y]);
        if (samples > 1)
            take_means(&from[c], box, samples, halo, &to[c]);
    }
    if (samples > 1 && kind->mean == TN_MEAN_NORMAL)
        normalize(box, to);
}

/* The grain moves with the pan, and repeats with the tile. */
static uint32_t grain_position(const TnPlan *plan, int axis, int pixel)
{
    const TnNoise *noise = &plan->settings->layers->noise;
    int64_t period = plan->pixels.raster[axis];
    double pan = axis == TN_X ? noise->pan_x : noise->pan_y;
    int64_t position = pixel + (int64_t)floor(pan * (double)period + 0.5);
    return (uint32_t)(noise->tile ? (position % period + period) % period : position);
}

void tn_dither(const TnPlan *plan, const TnBox *box, float step, bool is_signed, TnPlane *plane)
{
    uint32_t columns[TN_BLOCK_SIDE];
    for (int x = 0; x < box->width; x++)
        columns[x] = grain_position(plan, TN_X, box->x + x) * 0x9e3779b9u;
    for (int y = 0; y < box->height; y++) {
        uint32_t row =
            tn_derive_seed(grain_position(plan, TN_Y, box->y + y), TN_STREAM_SAMPLING, box->slice);
        for (int x = 0; x < box->width; x++) {
            uint32_t bits = row + columns[x];
            bits = (bits ^ bits >> 16) * 0x21f0aaadu;
            bits = (bits ^ bits >> 15) * 0x735a2d97u;
            /* Never so much that a whole sample, such as black or white, would move. */
            if (!is_signed || plane->at[y][x] != 0.5f)
                plane->at[y][x] += (float)(int32_t)bits * (0.98f * 0x1p-32f * step);
        }
    }
}
