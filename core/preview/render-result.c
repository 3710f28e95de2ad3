/* Renders a preview request into a map, a material's textures or a volume. */
#include "core/preview/render-result.h"

/* Magenta, because GIMP's red mask color could be mistaken for rust or brick. */
static const guint8 TINT[4] = {255, 0, 170, 0};
static const float TINT_OPACITY = 0.55F;

/* Fills one array for each of the plan's maps. */
static bool render_maps(const TnRenderRequest *request, const TnPlan *plan, void *const *arrays,
                        const TnJob *job, GError **error)
{
    TnQuadrant quadrants[4];
    for (int i = tn_render_request_quadrants(request, quadrants) - 1; i >= 0; i--) {
        TnPixels pixels[TN_MAX_MAPS];
        for (int map = 0; map < tn_plan_map_count(plan); map++) {
            size_t channels = tn_map_channels(tn_plan_map(plan, map));
            size_t stride = channels * request->box.width;
            size_t corner = quadrants[i].y * stride + quadrants[i].x * channels;
            pixels[map] = (TnPixels){(guint8 *)arrays[map] + corner, stride, TN_SAMPLE_U8};
        }
        if (!tn_parallel_render(plan, &quadrants[i].box, pixels, job, error))
            return false;
    }
    return true;
}

static size_t count_pixels(const TnRenderRequest *request)
{
    return (size_t)request->box.width * request->box.height;
}

static guint32 premultiply(const guint8 rgba[4])
{
    guint32 pixel = rgba[3];
    for (int c = 0; c < 3; c++)
        pixel = pixel << 8 | (rgba[c] * rgba[3] + 127) / 255;
    return pixel;
}

static TnFramebuffer *show_samples(const TnRenderRequest *request, const guint8 *samples,
                                   size_t channels)
{
    TnFramebuffer *map = tn_framebuffer_new(request->box.width, request->box.height);
    size_t count = count_pixels(request);
    if (channels == 1 || request->view->channel != TN_ALL_CHANNELS) {
        samples += MAX(request->view->channel, 0);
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

static bool render_map(TnRenderResult *result, const TnRenderRequest *request, const TnPlan *plan,
                       const TnJob *job, GError **error)
{
    size_t channels = tn_map_channels(tn_plan_map(plan, 0));
    guint8 *samples = g_malloc0(count_pixels(request) * channels);
    if (render_maps(request, plan, (void *[TN_MAX_MAPS]){samples}, job, error))
        result->map = show_samples(request, samples, channels);
    g_free(samples);
    return result->map != NULL;
}

static bool tint(TnTextures *material, const TnRenderRequest *request, const TnPlan *plan,
                 const TnJob *job, GError **error)
{
    guint8 *mask = g_malloc0(count_pixels(request));
    bool rendered = render_maps(request, plan, (void *[TN_MAX_MAPS]){mask}, job, error);
    guint8 *color = (guint8 *)material->packs[TN_PACK_COLOR_METALLIC];
    for (size_t i = 0; rendered && i < count_pixels(request); i++, color += 4)
        for (int c = 0; c < 4; c++)
            color[c] = (guint8)(tn_mix(color[c], TINT[c], mask[i] * TINT_OPACITY / 255) + 0.5F);
    g_free(mask);
    return rendered;
}

static bool render_material(TnRenderResult *result, const TnRenderRequest *request,
                            const TnPreviewPlans *plans, const TnJob *job, GError **error)
{
    const TnResolvedView *view = request->view;
    TnTextures *material = result->material =
        tn_textures_new(request->box.width, request->box.height);
    material->tile_width = request->frame.width;
    material->repeats =
        request->box.width == request->frame.width && request->box.height == request->frame.height;
    material->is_globe = view->settings->projection == TN_PROJECTION_SPHERE;
    material->relief = (float)view->settings->relief;
    if (view->passes[TN_PASS_MAIN].map_count > TN_TEXTURE_PACKS + 1)
        material->opacities = g_malloc(count_pixels(request));
    void *arrays[TN_MAX_MAPS] = {[TN_TEXTURE_PACKS] = material->heights, material->opacities};
    for (int pack = 0; pack < TN_TEXTURE_PACKS; pack++)
        arrays[pack] = material->packs[pack];
    if (!render_maps(request, plans->passes[TN_PASS_MAIN], arrays, job, error))
        return false;
    if (view->kind == TN_VIEW_SOLID)
        tn_textures_make_levels(material);
    return view->pass_count == 1 ||
           tint(material, request, plans->passes[TN_PASS_TINT], job, error);
}

static bool render_volume(TnRenderResult *result, const TnRenderRequest *request,
                          const TnPlan *plan, const TnJob *job, GError **error)
{
    const TnFrame *frame = &request->frame;
    result->volume = tn_density_volume_new(frame->width, frame->height, frame->depth);
    for (TnRenderRequest slice = *request; slice.box.slice < frame->depth; slice.box.slice++) {
        guint8 *densities = result->volume->densities + slice.box.slice * count_pixels(request);
        if (!render_maps(&slice, plan, (void *[TN_MAX_MAPS]){densities}, job, error))
            return false;
    }
    return true;
}

TnRenderResult *tn_render_result_new(const TnRenderRequest *request, const TnPreviewPlans *plans,
                                     const TnJob *job, GError **error)
{
    g_autoptr(TnRenderResult) result = g_atomic_rc_box_new0(TnRenderResult);
    result->draft = request->frame.draft;
    const TnPlan *plan = plans->passes[TN_PASS_MAIN];
    TnViewKind kind = request->view->kind;
    bool done = kind == TN_VIEW_MAP      ? render_map(result, request, plan, job, error)
                : kind == TN_VIEW_VOLUME ? render_volume(result, request, plan, job, error)
                                         : render_material(result, request, plans, job, error);
    return done ? g_steal_pointer(&result) : NULL;
}

TnRenderResult *tn_render_result_new_draft(const TnRenderRequest *request, int side,
                                           TnPreviewCache *cache, const TnJob *job)
{
    TnRenderRequest draft = tn_render_request_draft(request, side);
    g_autoptr(TnPreviewPlans) plans = tn_preview_plans_new(&draft, cache, job, NULL);
    return plans ? tn_render_result_new(&draft, plans, job, NULL) : NULL;
}

TnRenderResult *tn_render_result_ref(TnRenderResult *result)
{
    return g_atomic_rc_box_acquire(result);
}

static void clear_result(gpointer data)
{
    TnRenderResult *result = data;
    g_free(result->map);
    g_clear_pointer(&result->material, tn_textures_free);
    g_free(result->volume);
}

void tn_render_result_unref(TnRenderResult *result)
{
    g_atomic_rc_box_release_full(result, clear_result);
}
