/* Draws the Cloud view, by ray marching a voxel grid. */
#include "core/preview/scene/cloud.h"

#include "core/preview/scene/lighting.h"

#include <string.h>

static const struct {
    int shrink, grid;
    float step; /* in voxels */
} QUALITIES[] = {
    [TN_QUALITY_COARSE] = {3, 48, 0.8F},
    [TN_QUALITY_PLAIN] = {2, 72, 0.8F},
    [TN_QUALITY_FINE] = {1, 128, 0.6F},
};

static const float LENS = 3.7F, DISTANCE = 3.4F;
static const float OPAQUE_BELOW = 0.015F;

static const float SUN[3] = {0.8F, 0.73F, 0.61F};
static const float SKY_LIGHT[3] = {0.13F, 0.16F, 0.21F};
static const float SHADE[3] = {0.1F, 0.125F, 0.18F};
static const float LOW_SKY[3] = {0.3F, 0.46F, 0.7F};
static const float HIGH_SKY[3] = {0.05F, 0.15F, 0.44F};

typedef struct {
    const TnVoxelGrid *grid;
    TnAxes axes;
    float step;
    TnFramebuffer *out;
} Cloud;

typedef float Floats __attribute__((vector_size(16)));
typedef gint32 Ints __attribute__((vector_size(16)));

/* Reads the eight voxels around `at`, with their trilinear weights. `at` is in voxels, and inside
 * the grid. */
static inline void sample(const TnVoxelGrid *grid, Floats at, Ints *corners, Floats *weights)
{
    Ints cell = __builtin_convertvector(at, Ints);
    Floats share = at - __builtin_convertvector(cell, Floats);
    const TnVoxel *low = grid->voxels + (cell[1] * grid->side + cell[2]) * grid->side + cell[0];
    const TnVoxel *high = low + grid->side * grid->side;
    const size_t pair = 2 * sizeof *low;
    memcpy(&corners[0], low, pair);
    memcpy((char *)&corners[0] + pair, low + grid->side, pair);
    memcpy(&corners[1], high, pair);
    memcpy((char *)&corners[1] + pair, high + grid->side, pair);
    Floats flat = ((Floats){1, 0, 1, 0} + (Floats){-1, 1, -1, 1} * share[0]) *
                  ((Floats){1, 1, 0, 0} + (Floats){-1, -1, 1, 1} * share[2]);
    weights[1] = flat * share[1];
    weights[0] = flat - weights[1];
}

static inline float weigh(const Ints corners[2], const Floats weights[2], size_t member)
{
    int shift = 8 * (int)(G_BYTE_ORDER == G_LITTLE_ENDIAN ? member : 3 - member);
    Floats sum = __builtin_convertvector(corners[0] >> shift & 255, Floats) * weights[0] +
                 __builtin_convertvector(corners[1] >> shift & 255, Floats) * weights[1];
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

typedef struct {
    float clear;              /* the share of the sky behind that shows */
    float sunlight, skylight; /* that the cloud sends to the eye, of 255 */
} RayLight;

static RayLight march(const Cloud *cloud, TnDirection ray)
{
    const TnVoxelGrid *grid = cloud->grid;
    TnDirection eye = tn_into_axes(cloud->axes, (TnDirection){0, 0, DISTANCE});
    TnDirection heading = tn_into_axes(cloud->axes, ray);
    Floats last = {grid->side - 1, grid->height - 1, grid->side - 1};
    Floats start = (Floats){eye.x, eye.y, eye.z} * (last[0] / 2) + last / 2;
    Floats along = {heading.x, heading.y, heading.z};

    /* The ray is clipped to the unit sphere, which holds the outline, and to the grid. */
    RayLight light = {.clear = 1};
    float nearest = -DISTANCE * ray.z;
    float inside = sqrtf(tn_maxf(1.05F - DISTANCE * DISTANCE + nearest * nearest, 0));
    float enter = (nearest - inside) * last[0] / 2, leave = (nearest + inside) * last[0] / 2;
    for (int axis = 0; axis < 3; axis++) {
        float inverse = 1 / (fabsf(along[axis]) < 1e-6F ? 1e-6F : along[axis]);
        float low = (0.01F - start[axis]) * inverse,
              high = (last[axis] - 0.01F - start[axis]) * inverse;
        enter = tn_maxf(enter, tn_minf(low, high));
        leave = tn_minf(leave, tn_maxf(low, high));
    }

    float length = cloud->step * 2 / last[0];
    for (float gone = enter; gone < leave && light.clear > OPAQUE_BELOW;) {
        Ints corners[2];
        Floats weights[2];
        sample(grid, start + along * gone, corners, weights);
        float excess = weigh(corners, weights, offsetof(TnVoxel, excess));
        gone += cloud->step;
        if (excess < TN_VOXEL_EDGE * 0.6F) /* the cloud is some way off */
            gone += 2 * cloud->step;
        if (excess <= TN_VOXEL_EDGE)
            continue;
        float depth = tn_extinction(excess) * length;
        float taken = light.clear * (1 - 1 / (1 + depth * (1 + depth / 2)));
        light.sunlight += taken * weigh(corners, weights, offsetof(TnVoxel, sunlight));
        light.skylight += taken * weigh(corners, weights, offsetof(TnVoxel, skylight));
        light.clear -= taken;
    }
    return light;
}

static void draw_run(const Cloud *cloud, int x, int y, int count)
{
    TnFramebuffer *out = cloud->out;
    float pixel = 2.0F / MIN(out->width, out->height);
    float altitude = 1 - (y + 0.5F) / out->height;
    TnRadiance radiance = {0};
    for (int i = 0; i < count; i++) {
        TnDirection ray = {(x + i + 0.5F - out->width / 2.0F) * pixel,
                           (out->height / 2.0F - y - 0.5F) * pixel, -LENS};
        RayLight light = march(cloud, tn_normalize(ray));
        for (int c = 0; c < 3; c++)
            radiance.rgb[c][i] =
                tn_mix(SHADE[c], tn_mix(LOW_SKY[c], HIGH_SKY[c], altitude), light.clear) +
                (SUN[c] * light.sunlight + SKY_LIGHT[c] * light.skylight) * (1.0F / 255);
    }
    tn_encode(&radiance, count, out->pixels + (size_t)y * out->width + x);
}

static bool draw_box(const TnBox *box, void *data)
{
    for (int y = box->y; y < box->y + box->height; y++)
        for (int x = box->x; x < box->x + box->width; x += TN_RUN)
            draw_run(data, x, y, MIN(TN_RUN, box->x + box->width - x));
    return true;
}

TnFramebuffer *tn_draw_cloud(const TnDensityVolume *volume, const TnScene *scene, TnQuality quality,
                             const TnJob *job)
{
    int shrink = QUALITIES[quality].shrink;
    TnAxes axes = tn_pose_axes(scene->pose);
    g_autofree TnVoxelGrid *grid =
        tn_voxel_grid_new(volume, scene, tn_into_axes(axes, tn_light_direction(scene->light)),
                          QUALITIES[quality].grid);
    Cloud cloud = {
        grid, axes, QUALITIES[quality].step,
        tn_framebuffer_new(MAX(scene->width / shrink, 1), MAX(scene->height / shrink, 1))};
    return tn_framebuffer_fill(cloud.out, draw_box, &cloud, job);
}
