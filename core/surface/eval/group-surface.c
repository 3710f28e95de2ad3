#include "core/surface/eval/group-surface.h"

#include "core/surface/eval/compose.h"
#include "core/surface/eval/resample.h"

static void compose_on(TnEvaluator *evaluator, int group, TnSurface *surface)
{
    TnSurface *outer = evaluator->surface;
    evaluator->layers[group].composed = true;
    evaluator->surface = surface;
    tn_compose_layers(evaluator, group, group);
    evaluator->surface = outer;
}

static void resample_on(TnEvaluator *evaluator, int group, TnSurface *surface, bool height_only)
{
    TnLazyImage image = tn_image_of_group(evaluator->plan, group, height_only);
    TnPlane *planes[TN_MAX_IMAGE_PLANES];
    int count = 0;
    if (image.needs & TN_NEEDS_HEIGHT)
        surface->height = planes[count++] = &surface->memory.height;
    for (int c = 0; image.needs & TN_NEEDS_COLOR && c < 3; c++)
        planes[count++] = &tn_surface_color(surface)[c];
    for (int c = 0; c < TN_SURFACE_CHANNEL_COUNT; c++)
        if (image.needs & TN_NEEDS_CHANNEL(c))
            planes[count++] = tn_surface_channel_plane(surface, c);
    tn_resample_warped(evaluator, group, &image, planes);
}

static void fill(TnEvaluator *evaluator, int group)
{
    TnLayerPlanes *planes = &evaluator->layers[group];
    const TnTask *task = &evaluator->pass->tasks[group];
    if (planes->filled)
        return;
    planes->filled = true;
    TnSurface *surface = planes->surface ? planes->surface : tn_take_surface(evaluator);
    if (surface && evaluator->plan->layers[group].inner_pass)
        resample_on(evaluator, group, surface,
                    !planes->surface || task->inner_needs == TN_NEEDS_HEIGHT);
    else if (surface)
        compose_on(evaluator, group, surface);
    if (task->used & TN_BIT(TN_SIGNAL_VALUE)) {
        planes->height = tn_take_planes(evaluator, 1);
        evaluator->plan->blends->copy_clamped((TnTerm){surface ? surface->height : NULL, 0, 1},
                                              &evaluator->window, planes->height);
    }
    if (!planes->surface)
        tn_return_surface(evaluator, surface);
}

TnSurface *tn_group_surface(TnEvaluator *evaluator, int group)
{
    fill(evaluator, group);
    return evaluator->layers[group].surface;
}

const TnPlane *tn_group_height(TnEvaluator *evaluator, int group)
{
    fill(evaluator, group);
    return evaluator->layers[group].height;
}

// NOLINTNEXTLINE(misc-no-recursion)
void tn_group_compose(TnEvaluator *evaluator, int group)
{
    if (group == evaluator->pass->group)
        return;
    /* A group is filled once, so its own turn must come first: that needs its whole surface. */
    tn_group_compose(evaluator, evaluator->plan->settings->layers[group].group);
    if (evaluator->layers[group].composed)
        return;
    if (!evaluator->plan->layers[group].inner_pass) {
        fill(evaluator, group);
        return;
    }
    /* A warp moves the group's result, and leaves its layers' own signals in their place. */
    TnSurface *surface = tn_take_surface(evaluator);
    if (surface)
        compose_on(evaluator, group, surface);
    tn_return_surface(evaluator, surface);
}
