/* Builds the Cloud view's voxel grid, and works out the light that reaches each voxel. */
#include "core/preview/scene/voxel-grid.h"

/* The outline is a dome on a flatter base, which meet at this height. */
static const float WAIST = -0.25F;

/* These are low, to imitate multiple scattering. */
static const float SUN_DIMMING = 0.17F;
static const float SKY_DIMMING = 0.08F;

TnDensityVolume *tn_density_volume_new(int width, int height, int depth)
{
    TnDensityVolume *volume = g_malloc(sizeof *volume + (size_t)width * height * depth);
    volume->width = width;
    volume->height = height;
    volume->depth = depth;
    return volume;
}

/* The two voxels of the volume that lie around one of the grid's, along one axis. */
typedef struct {
    int low, high;
    float share;
} Between;

static float position_of(int index, int count, int side)
{
    return (float)(2 * index - (count - 1)) / (float)(side - 1);
}

/* The volume's middle is the cloud's, and it repeats from there. The cloud is `span` of its
 * voxels wide. */
static Between find_between(float position, float span, int count)
{
    float turns = 0.5F + position / 2 * span / count;
    float at = (turns - floorf(turns)) * count + count - 0.5F;
    return (Between){(int)at % count, ((int)at + 1) % count, at - floorf(at)};
}

static void blend_rows(const TnDensityVolume *volume, Between y, Between z, float *restrict out)
{
    const guint8 *front = volume->densities + (size_t)z.low * volume->height * volume->width;
    const guint8 *back = volume->densities + (size_t)z.high * volume->height * volume->width;
    int upper = y.low * volume->width, lower = y.high * volume->width;
    for (int x = 0; x < volume->width; x++)
        out[x] = tn_mix(tn_mix(front[upper + x], front[lower + x], y.share),
                        tn_mix(back[upper + x], back[lower + x], y.share), z.share);
}

/* Toward the outline the threshold rises to 1, so the noise itself shapes the cloud's edge. */
TN_AVX2_CLONE static void carve(TnVoxelGrid *grid, const TnDensityVolume *volume,
                                const TnScene *scene)
{
    int side = grid->side;
    int longest = MAX(volume->width, volume->height);
    float span = (float)(scene->tiles * MAX(longest, volume->depth));
    float core = (float)(255 * (1 - scene->coverage));
    Between *columns = g_new(Between, side);
    float *row = g_new(float, volume->width + side);
    float *densities = row + volume->width;
    for (int x = 0; x < side; x++)
        columns[x] = find_between(position_of(x, side, side), span, volume->width);
    TnVoxel *out = grid->voxels;
    for (int y = 0; y < grid->height; y++) {
        float up = position_of(y, grid->height, side);
        float rise = (up - WAIST) / ((up > WAIST ? TN_VOXEL_TOP : -TN_VOXEL_TOP) - WAIST);
        for (int z = 0; z < side; z++, out += side) {
            float near = position_of(z, side, side);
            blend_rows(volume, find_between(-up, span, volume->height),
                       find_between(-near, span, volume->depth), row);
            for (int x = 0; x < side; x++)
                densities[x] = tn_mix(row[columns[x].low], row[columns[x].high], columns[x].share);
            for (int x = 0; x < side; x++) {
                float across = position_of(x, side, side);
                float outward = across * across + rise * rise + near * near;
                float threshold = core + (255 - core) * outward * outward;
                threshold += 255 * tn_maxf(outward - 0.85F, 0);
                float excess = TN_VOXEL_EDGE + densities[x] - threshold;
                out[x] = (TnVoxel){.excess = (int)tn_minf(tn_maxf(excess, 0), 255)};
            }
        }
    }
    g_free(row);
    g_free(columns);
}

/* Propagates light through the grid, a slice at a time, along the axis that is nearest to its own
 * direction. `member` is the offset of the voxel's byte that gets it. */
static void shine(TnVoxelGrid *grid, TnDirection from, float dimming, size_t member)
{
    const float toward[3] = {from.x, from.z, from.y};
    const int counts[3] = {grid->side, grid->side, grid->height};
    const int strides[3] = {1, grid->side, grid->side * grid->side};
    int along = 0;
    for (int axis = 1; axis < 3; axis++)
        along = fabsf(toward[axis]) > fabsf(toward[along]) ? axis : along;
    const int across = along == 0, down = along == 2 ? 1 : 2;
    const float steep = fabsf(toward[along]), length = 2 / (steep * (grid->side - 1));
    const float slide = fabsf(toward[across]) / steep, sink = fabsf(toward[down]) / steep;

    /* Optical depths, with an empty border. */
    const int width = counts[across] + 2, size = width * (counts[down] + 2);
    const int beside = toward[across] < 0 ? -1 : 1, beneath = toward[down] < 0 ? -width : width;
    float *sheets = g_new0(float, 2 * size);
    for (int sheet = 0; sheet < counts[along]; sheet++) {
        int index = toward[along] < 0 ? sheet : counts[along] - 1 - sheet;
        for (int j = 0; j < counts[down]; j++) {
            const float *before = sheets + sheet % 2 * size + (j + 1) * width + 1;
            float *after = sheets + (sheet + 1) % 2 * size + (j + 1) * width + 1;
            TnVoxel *voxel = grid->voxels + index * strides[along] + j * strides[down];
            for (int i = 0; i < counts[across]; i++, voxel += strides[across]) {
                float depth =
                    tn_mix(tn_mix(before[i], before[i + beside], slide),
                           tn_mix(before[i + beneath], before[i + beneath + beside], slide), sink);
                float loss = 1 + dimming * depth;
                ((guint8 *)voxel)[member] = (guint8)(int)(255 / (loss * loss));
                /* The least depth keeps denormals out, which are slow. */
                after[i] = depth + tn_extinction(voxel->excess) * length + 1e-9F;
            }
        }
    }
    g_free(sheets);
}

TnVoxelGrid *tn_voxel_grid_new(const TnDensityVolume *volume, const TnScene *scene, TnDirection sun,
                               int side)
{
    int height = (int)(side * TN_VOXEL_TOP) + 1;
    TnVoxelGrid *grid = g_malloc(sizeof *grid + sizeof(TnVoxel) * side * side * height);
    grid->side = side;
    grid->height = height;
    carve(grid, volume, scene);
    shine(grid, sun, SUN_DIMMING, offsetof(TnVoxel, sunlight));
    shine(grid, (TnDirection){0, 1, 0}, SKY_DIMMING, offsetof(TnVoxel, skylight));
    return grid;
}
