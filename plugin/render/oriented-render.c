#include "plugin/render/oriented-render.h"

TnOrientedPlan tn_oriented_plan_new(const TnSettings *settings, TnFrame frame,
                                    TnPlanOptions options, TnOrientation orientation,
                                    const TnJob *job, GError **error)
{
    tn_orient_size(orientation, &frame.width, &frame.height);
    for (int i = 0; i < options.map_count; i++)
        options.maps[i] = tn_orient_map(orientation, &options.maps[i], settings);
    return (TnOrientedPlan){tn_parallel_plan(settings, &frame, &options, job, error), orientation};
}

void tn_oriented_plan_clear(TnOrientedPlan *oriented)
{
    g_clear_pointer(&oriented->plan, tn_plan_free);
}

static size_t pixel_bytes(const TnPlan *plan, int map, TnSample sample)
{
    return (size_t)tn_map_channels(tn_plan_map(plan, map)) * sample / 8;
}

bool tn_oriented_render(const TnBox *box, const TnPixels *pixels, void *oriented, GError **error)
{
    const TnPlan *plan = ((TnOrientedPlan *)oriented)->plan;
    TnOrientation orientation = ((TnOrientedPlan *)oriented)->orientation;
    if (orientation == TN_UPRIGHT)
        return tn_parallel_render(plan, box, pixels, &(TnJob){0}, error);

    int width = tn_plan_frame(plan)->width, height = tn_plan_frame(plan)->height;
    tn_orient_size(orientation, &width, &height);
    GeglRectangle from = tn_upright_box(orientation, width, height,
                                        GEGL_RECTANGLE(box->x, box->y, box->width, box->height));
    int count = tn_plan_map_count(plan);
    TnPixels upright[TN_MAX_MAPS];
    for (int i = 0; i < count; i++) {
        size_t stride = from.width * pixel_bytes(plan, i, pixels[i].sample);
        upright[i] = (TnPixels){g_malloc_n(from.height, stride), stride, pixels[i].sample};
    }
    TnBox upright_box = {from.x, from.y, from.width, from.height, box->slice};
    bool done = tn_parallel_render(plan, &upright_box, upright, &(TnJob){0}, error);
    for (int i = 0; i < count; i++) {
        if (done)
            tn_orient_pixels(orientation, upright[i].data, pixel_bytes(plan, i, pixels[i].sample),
                             pixels[i].data, pixels[i].stride, box->width, box->height);
        g_free(upright[i].data);
    }
    return done;
}

TnOrigin tn_oriented_origin(TnOrientedPlan *oriented)
{
    return oriented->orientation == TN_UPRIGHT ? (TnOrigin){.plan = oriented->plan}
                                               : (TnOrigin){NULL, tn_oriented_render, oriented};
}
