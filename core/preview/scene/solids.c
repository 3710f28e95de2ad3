/* Draws the Sphere and Plane views, by casting a ray for each sample. */
#include "core/preview/scene/solids.h"

#include "core/preview/scene/relief.h"

#include <string.h>

static const struct {
    int shrink, samples; /* each way */
    int parallax_steps, shadow_steps;
} QUALITIES[] = {
    [TN_QUALITY_COARSE] = {2, 1, 6, 4},
    [TN_QUALITY_PLAIN] = {1, 1, 6, 4},
    [TN_QUALITY_FINE] = {1, 2, 12, 8},
};

/* A run is a square of pixels, since those read the same few texels. */
enum { RUN_SIDE = 8 };
G_STATIC_ASSERT(TN_RUN / RUN_SIDE == RUN_SIDE);

/* The screen runs from -1 to 1 along its shorter side. */
static const float SPHERE_SIZE = 0.93F;
static const float SPHERE_LENS = 4.5F; /* the eye's distance from the screen */
static const float PLANE_LENS = 1.5F;
static const float PLANE_DISTANCE = 1; /* from the eye to the middle, in widths at 1x1 */
static const float HAZE_DISTANCE = 9;  /* in such distances */

typedef struct {
    const TnTextures *material;
    TnSceneShape shape;
    TnQuality quality;
    TnAxes axes;
    TnLighting lighting;
    float tiles, lens;
    float pixel, sample; /* their widths on the screen */
    TnFramebuffer *out;
} Solid;

/* Within 0.0001 of atan2(), in turns. The polynomial is Abramowitz and Stegun's 4.4.47. */
static inline float turns_of(float y, float x)
{
    float across = fabsf(x), along = fabsf(y);
    float ratio = tn_minf(across, along) / (tn_maxf(across, along) + 1e-12F);
    float s = ratio * ratio;
    float angle = ratio * (0.999866F +
                           s * (-0.3302995F + s * (0.180141F + s * (-0.085133F + s * 0.0208351F))));
    float turns = angle * (float)(0.5 / G_PI);
    turns = along > across ? 0.25F - turns : turns;
    return copysignf(x < 0 ? 0.5F - turns : turns, y);
}

/* At a grazing angle the footprint is a strip. Mipmapping by its length would blur, and by its
 * width would alias, so this lies between. */
static inline float slanted(float footprint, float facing)
{
    float stretch = 1 / tn_maxf(facing, 0.01F);
    return footprint * tn_maxf(sqrtf(stretch), stretch / 2);
}

/* These two intersect the rays with their shape. `cover` gets the coverage of each sample. */
static void meet_sphere(const Solid *solid, TnGeometry *restrict geometry,
                        TnLookups *restrict lookups, float *restrict cover)
{
    const TnTextures *material = solid->material;
    const float distance = sqrtf(1 + solid->lens * solid->lens / (SPHERE_SIZE * SPHERE_SIZE));
    const float footprint = solid->sample * (distance - 1) / solid->lens;
    const float round = material->is_globe ? 1 : 1 + 2 * solid->tiles;
    const float down = material->is_globe ? 2 : round * material->width / material->height;
    for (int i = 0; i < TN_RUN; i++) {
        TnDirection eye = tn_direction_at(&geometry->eye, i);
        float miss = distance * sqrtf(eye.x * eye.x + eye.y * eye.y);
        float facing = sqrtf(tn_maxf(1 - miss * miss, 0));
        TnDirection out = tn_normalize(
            tn_plus((TnDirection){0, 0, distance}, tn_times(eye, facing - distance * eye.z)));
        TnDirection own = tn_into_axes(solid->axes, out);
        float parallel = sqrtf(own.x * own.x + own.z * own.z + 1e-8F);
        TnDirection east = {own.z / parallel, 0, -own.x / parallel};
        TnDirection north = {own.y * east.z, parallel, -own.y * east.x};
        tn_direction_set(&geometry->right, i, tn_out_of_axes(solid->axes, east));
        tn_direction_set(&geometry->up, i, tn_out_of_axes(solid->axes, north));
        tn_direction_set(&geometry->out, i, out);
        lookups->u[i] = 0.5F + round * turns_of(own.x, own.z);
        lookups->v[i] = 0.5F - down * turns_of(own.y, parallel);
        lookups->footprint[i] = slanted(footprint * round * (float)(0.5 / G_PI), facing * parallel);
        cover[i] = tn_saturate(0.5F + (1 - miss) / footprint);
    }
}

static void meet_plane(const Solid *solid, TnGeometry *restrict geometry,
                       TnLookups *restrict lookups, float *restrict cover)
{
    const float distance = PLANE_DISTANCE * solid->tiles;
    const float down = (float)solid->material->width / solid->material->height;
    const TnAxes axes = solid->axes;
    for (int i = 0; i < TN_RUN; i++) {
        TnDirection eye = tn_direction_at(&geometry->eye, i);
        float facing = tn_maxf(tn_dot(eye, axes.y), 1e-3F);
        float length = distance * axes.y.z / facing;
        TnDirection point = tn_plus((TnDirection){0, 0, distance}, tn_times(eye, -length));
        tn_direction_set(&geometry->right, i, axes.x);
        tn_direction_set(&geometry->up, i, tn_times(axes.z, -1));
        tn_direction_set(&geometry->out, i, axes.y);
        lookups->u[i] = 0.5F + tn_dot(point, axes.x);
        lookups->v[i] = 0.5F + down * tn_dot(point, axes.z);
        lookups->footprint[i] = slanted(solid->sample * length * eye.z / solid->lens, facing);
        float far = tn_saturate((length / distance - 1) / HAZE_DISTANCE);
        cover[i] = 1 - far * far * (3 - 2 * far);
    }
}

/* Adds one sample to each pixel of the run whose corner is at (x, y). */
TN_AVX2_CLONE static void add_samples(const Solid *solid, float x, float y,
                                      TnRadiance *restrict sum)
{
    TnGeometry geometry;
    TnLookups lookups;
    float cover[TN_RUN];
    float left = x - solid->out->width / 2.0F, top = y - solid->out->height / 2.0F;
    for (int i = 0; i < TN_RUN; i++) {
        TnDirection eye = {-(left + (i & (RUN_SIDE - 1))) * solid->pixel,
                           (top + (int)(i / RUN_SIDE)) * solid->pixel, solid->lens};
        tn_direction_set(&geometry.eye, i, tn_normalize(eye));
    }
    bool round = solid->shape == TN_SCENE_SPHERE;
    if (round)
        meet_sphere(solid, &geometry, &lookups, cover);
    else
        meet_plane(solid, &geometry, &lookups, cover);
    int covered = 0, whole = 0;
    for (int i = 0; i < TN_RUN; i++) {
        covered += cover[i] > 0;
        whole += cover[i] >= 1;
    }

    TnRadiance shaded = {0}, backdrop = {0};
    if (covered) {
        TnPackRun maps;
        tn_textures_choose_levels(solid->material, &lookups);
        tn_relief_displace(solid->material, &geometry, QUALITIES[solid->quality].parallax_steps,
                           &lookups);
        tn_relief_shadow(solid->material, &lookups, solid->lighting.sun,
                         QUALITIES[solid->quality].shadow_steps, &geometry);
        tn_textures_sample(solid->material, &lookups, &maps);
        tn_shade(&solid->lighting, &maps, &geometry, &shaded);
    }
    if (covered && solid->material->opacities)
        tn_textures_cut_holes(solid->material, &lookups, cover);
    if (whole < TN_RUN || solid->material->opacities)
        tn_shade_backdrop(&solid->lighting, &geometry.eye, !round, &backdrop);
    int samples = QUALITIES[solid->quality].samples;
    float weight = 1.0F / (float)(samples * samples);
    for (int c = 0; c < 3; c++)
        for (int i = 0; i < TN_RUN; i++)
            sum->rgb[c][i] +=
                weight * tn_mix(backdrop.rgb[c][i], tn_minf(shaded.rgb[c][i], 3), cover[i]);
}

static bool draw_box(const TnBox *box, void *data)
{
    const Solid *solid = data;
    int samples = QUALITIES[solid->quality].samples;
    for (int y = box->y; y < box->y + box->height; y += RUN_SIDE) {
        for (int x = box->x; x < box->x + box->width; x += RUN_SIDE) {
            TnRadiance sum = {0};
            for (int down = 0; down < samples; down++)
                for (int across = 0; across < samples; across++)
                    add_samples(solid, x + (across + 0.5F) / samples, y + (down + 0.5F) / samples,
                                &sum);
            guint32 pixels[TN_RUN];
            tn_encode(&sum, TN_RUN, pixels);
            for (int row = 0; row < MIN(RUN_SIDE, box->y + box->height - y); row++)
                memcpy(solid->out->pixels + (size_t)(y + row) * solid->out->width + x,
                       pixels + row * RUN_SIDE,
                       MIN(RUN_SIDE, box->x + box->width - x) * sizeof *pixels);
        }
    }
    return true;
}

TnFramebuffer *tn_draw_solid(const TnTextures *material, const TnScene *scene, TnQuality quality,
                             const TnJob *job)
{
    int shrink = QUALITIES[quality].shrink;
    Solid solid = {
        .material = material,
        .shape = scene->shape,
        .quality = quality,
        .axes = tn_pose_axes(scene->pose),
        .lighting = {tn_light_direction(scene->light), {0, 1, 0}},
        .tiles = (float)scene->tiles,
        .lens = SPHERE_LENS,
        .out = tn_framebuffer_new(MAX(scene->width / shrink, 1), MAX(scene->height / shrink, 1)),
    };
    solid.pixel = 2.0F / MIN(solid.out->width, solid.out->height);
    solid.sample = solid.pixel / QUALITIES[quality].samples;
    if (scene->shape == TN_SCENE_PLANE) {
        /* The light's disc lies on the plane, with its top at the far side. */
        TnDirection sun = solid.lighting.sun;
        TnAxes unturned = tn_pose_axes((TnPose){0, scene->pose.pitch});
        solid.lighting.sun = tn_out_of_axes(unturned, (TnDirection){sun.x, sun.z, -sun.y});
        solid.lighting.zenith = unturned.y;
        solid.lens = PLANE_LENS;
    }
    return tn_framebuffer_fill(solid.out, draw_box, &solid, job);
}
