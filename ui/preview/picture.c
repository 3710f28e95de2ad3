#include "ui/preview/picture.h"

/* No material is this color, as rust or brick could be GIMP's red. */
static const guint8 TINT[4] = {255, 0, 170, 0};
static const float TINT_OPACITY = 0.55F;

/* Fills one array for each of the plan's maps. */
static bool render_maps(const TnShot *shot, const TnPlan *plan, void *const *arrays,
                        const TnJob *job, GError **error)
{
    TnQuadrant quadrants[4];
    for (int i = tn_shot_quadrants(shot, quadrants) - 1; i >= 0; i--) {
        TnPixels pixels[TN_MAX_MAPS];
        for (int map = 0; map < tn_plan_map_count(plan); map++) {
            size_t channels = tn_map_channels(tn_plan_map(plan, map));
            size_t stride = channels * shot->box.width;
            size_t corner = quadrants[i].y * stride + quadrants[i].x * channels;
            pixels[map] = (TnPixels){(guint8 *)arrays[map] + corner, stride, TN_SAMPLE_U8};
        }
        if (!tn_parallel_render(plan, &quadrants[i].box, pixels, job, error))
            return false;
    }
    return true;
}

static size_t count_pixels(const TnShot *shot)
{
    return (size_t)shot->box.width * shot->box.height;
}

static guint32 premultiply(const guint8 rgba[4])
{
    guint32 pixel = rgba[3];
    for (int c = 0; c < 3; c++)
        pixel = pixel << 8 | (rgba[c] * rgba[3] + 127) / 255;
    return pixel;
}

static TnScreenful *show_samples(const TnShot *shot, const guint8 *samples, size_t channels)
{
    TnScreenful *map = tn_screenful_new(shot->box.width, shot->box.height);
    size_t count = count_pixels(shot);
    if (channels == 1 || shot->subject->channel != TN_ALL_CHANNELS) {
        samples += MAX(shot->subject->channel, 0);
        for (size_t i = 0; i < count; i++)
            map->pixels[i] = TN_OPAQUE | samples[i * channels] * 0x010101U;
    } else if (channels == 3) {
        for (size_t i = 0; i < count; i++, samples += 3)
            map->pixels[i] = TN_OPAQUE | samples[0] << 16 | samples[1] << 8 | samples[2];
    } else {
        map->has_alpha = true;
        for (size_t i = 0; i < count; i++, samples += 4)
            map->pixels[i] = premultiply(samples);
    }
    return map;
}

static bool render_map(TnPicture *picture, const TnShot *shot, const TnPlan *plan, const TnJob *job,
                       GError **error)
{
    size_t channels = tn_map_channels(tn_plan_map(plan, 0));
    guint8 *samples = g_malloc0(count_pixels(shot) * channels);
    if (render_maps(shot, plan, (void *[TN_MAX_MAPS]){samples}, job, error))
        picture->map = show_samples(shot, samples, channels);
    g_free(samples);
    return picture->map != NULL;
}

static bool tint(TnMaterial *material, const TnShot *shot, const TnPlan *plan, const TnJob *job,
                 GError **error)
{
    guint8 *mask = g_malloc0(count_pixels(shot));
    bool rendered = render_maps(shot, plan, (void *[TN_MAX_MAPS]){mask}, job, error);
    guint8 *color = (guint8 *)material->packs[TN_PACK_COLOR_METALLIC];
    for (size_t i = 0; rendered && i < count_pixels(shot); i++, color += 4)
        for (int c = 0; c < 4; c++)
            color[c] = (guint8)(tn_mix(color[c], TINT[c], mask[i] * TINT_OPACITY / 255) + 0.5F);
    g_free(mask);
    return rendered;
}

static bool render_material(TnPicture *picture, const TnShot *shot, const TnShotPlans *plans,
                            const TnJob *job, GError **error)
{
    const TnSubject *subject = shot->subject;
    TnMaterial *material = picture->material = tn_material_new(shot->box.width, shot->box.height);
    material->tile_width = shot->frame.width;
    material->repeats =
        shot->box.width == shot->frame.width && shot->box.height == shot->frame.height;
    material->is_globe = subject->passes[TN_PASS_MAIN].projection == TN_PROJECTION_SPHERE;
    material->relief = (float)subject->passes[TN_PASS_MAIN].relief;
    void *arrays[TN_MAX_MAPS] = {[TN_MATERIAL_PACKS] = material->heights};
    for (int pack = 0; pack < TN_MATERIAL_PACKS; pack++)
        arrays[pack] = material->packs[pack];
    if (!render_maps(shot, plans->passes[TN_PASS_MAIN], arrays, job, error))
        return false;
    if (subject->kind == TN_SUBJECT_SOLID)
        tn_material_make_levels(material);
    return subject->pass_count == 1 ||
           tint(material, shot, plans->passes[TN_PASS_TINT], job, error);
}

static bool render_volume(TnPicture *picture, const TnShot *shot, const TnPlan *plan,
                          const TnJob *job, GError **error)
{
    const TnFrame *frame = &shot->frame;
    picture->volume = tn_volume_new(frame->width, frame->height, frame->depth);
    for (TnShot slice = *shot; slice.box.slice < frame->depth; slice.box.slice++) {
        guint8 *densities = picture->volume->densities + slice.box.slice * count_pixels(shot);
        if (!render_maps(&slice, plan, (void *[TN_MAX_MAPS]){densities}, job, error))
            return false;
    }
    return true;
}

TnPicture *tn_picture_render(const TnShot *shot, const TnShotPlans *plans, const TnJob *job,
                             GError **error)
{
    g_autoptr(TnPicture) picture = g_atomic_rc_box_new0(TnPicture);
    picture->draft = shot->frame.draft;
    const TnPlan *plan = plans->passes[TN_PASS_MAIN];
    TnSubjectKind kind = shot->subject->kind;
    bool done = kind == TN_SUBJECT_MAP      ? render_map(picture, shot, plan, job, error)
                : kind == TN_SUBJECT_VOLUME ? render_volume(picture, shot, plan, job, error)
                                            : render_material(picture, shot, plans, job, error);
    return done ? g_steal_pointer(&picture) : NULL;
}

TnPicture *tn_picture_draft(const TnShot *shot, int side, TnShotCache *cache, const TnJob *job)
{
    TnShot draft = tn_shot_draft(shot, side);
    g_autoptr(TnShotPlans) plans = tn_shot_plans_new(&draft, cache, job, NULL);
    return plans ? tn_picture_render(&draft, plans, job, NULL) : NULL;
}

TnPicture *tn_picture_ref(TnPicture *picture)
{
    return g_atomic_rc_box_acquire(picture);
}

static void clear_picture(gpointer data)
{
    TnPicture *picture = data;
    g_free(picture->map);
    g_clear_pointer(&picture->material, tn_material_free);
    g_free(picture->volume);
}

void tn_picture_unref(TnPicture *picture)
{
    g_atomic_rc_box_release_full(picture, clear_picture);
}
