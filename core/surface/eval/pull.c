#include "core/surface/eval/pull.h"

#include "core/surface/eval/compose.h"
#include "core/surface/eval/signals.h"
#include "core/surface/plan/keys.h"

#include <string.h>

static TnLazyImage image_of(TnLazyImageKind kind, const TnPass *pass, TnKey key)
{
    return (TnLazyImage){kind, pass, pass->halo, TN_KEY_ADD(key, kind), .planes = 1};
}

TnLazyImage tn_image_of_height(const TnPlan *plan, int index, bool clamped)
{
    bool finished = index == plan->settings->layer_count;
    TnKey key = finished ? plan->height_key : plan->layers[index].beneath_key;
    TnLazyImage image =
        image_of(TN_IMAGE_SURFACE, finished ? plan->height_pass : plan->layers[index].beneath_pass,
                 TN_KEY_ADD(key, clamped));
    image.needs = TN_NEEDS_HEIGHT;
    image.clamped = clamped;
    return image;
}

TnLazyImage tn_image_of_group(const TnPlan *plan, int group, bool height_only)
{
    const TnPlannedLayer *layer = &plan->layers[group];
    TnLazyImage image =
        height_only ? image_of(TN_IMAGE_SURFACE, layer->inner_height_pass, layer->unwarped_key)
                    : image_of(TN_IMAGE_SURFACE, layer->inner_pass, layer->inner_key);
    image.needs = height_only ? TN_NEEDS_HEIGHT : plan->pass->tasks[group].inner_needs;
    image.clamped = true;
    image.planes = (image.needs & TN_NEEDS_HEIGHT ? 1 : 0) + (image.needs & TN_NEEDS_COLOR ? 3 : 0);
    for (int c = 0; c < TN_SURFACE_CHANNEL_COUNT; c++)
        image.planes += (image.needs & TN_NEEDS_CHANNEL(c)) != 0;
    return image;
}

TnLazyImage tn_image_of_signal(const TnPlan *plan, int reader, TnSignal signal)
{
    TnLazyImage image = image_of(TN_IMAGE_SIGNAL, plan->layers[reader].inputs_pass,
                                 tn_signal_key(plan, reader, signal));
    image.signal = signal;
    return image;
}

TnLazyImage tn_image_of_filter_input(const TnPlan *plan, int index, int filter)
{
    const TnPlannedLayer *layer = &plan->layers[index];
    TnLazyImage image =
        image_of(TN_IMAGE_FILTER_INPUT, layer->inputs_pass, layer->filter_keys[filter]);
    image.filter = filter;
    image.follows_filter = layer->filter_keys[filter] != layer->filter_keys[0];
    image.halo = image.follows_filter ? 0 : image.halo;
    return image;
}

static void find_planes(TnEvaluator *evaluator, const TnLazyImage *image, const TnPlane **planes)
{
    TnSurface *surface = evaluator->surface;
    if (image->kind != TN_IMAGE_SURFACE) {
        TnPlane *plane = tn_take_planes(evaluator, 1);
        int index = image->pass->stop;
        if (image->kind == TN_IMAGE_FILTER_INPUT)
            tn_render_filter_input(evaluator, index, image->filter, plane);
        else
            evaluator->plan->blends->copy(tn_read_signal(evaluator, index, image->signal),
                                          &evaluator->window, plane);
        *planes = plane;
        return;
    }
    if (image->needs & TN_NEEDS_HEIGHT)
        *planes++ =
            image->clamped ? tn_surface_clamped_height(surface) : tn_surface_height(surface);
    for (int c = 0; image->needs & TN_NEEDS_COLOR && c < 3; c++)
        *planes++ = &tn_surface_color(surface)[c];
    for (int c = 0; c < TN_SURFACE_CHANNEL_COUNT; c++)
        if (image->needs & TN_NEEDS_CHANNEL(c))
            *planes++ = tn_surface_channel_plane(surface, c);
}

void tn_image_render(TnEvaluator *evaluator, const TnLazyImage *image, const TnWindow *region,
                     TnSamples to)
{
    TnEvaluator *inner = tn_evaluator_in(&evaluator->inner, evaluator->workspace);
    int halo = image->halo, side = TN_BLOCK_SIDE - 2 * halo;
    for (int y = 0; inner && y < region->height; y += side)
        for (int x = 0; x < region->width && tn_workspace_goes_on(inner->workspace); x += side) {
            TnWindow window = *region;
            window.x += x - halo;
            window.y += y - halo;
            window.width = tn_block_extent(region->width - x + 2 * halo);
            window.height = tn_block_extent(region->height - y + 2 * halo);
            const TnPlane *planes[TN_MAX_IMAGE_PLANES] = {0};
            tn_count_work(inner, &window);
            if (image->follows_filter)
                tn_evaluator_start(inner, image->pass, &window);
            else
                tn_compose(inner, image->pass, &window);
            find_planes(inner, image, planes);
            for (int p = 0; p < TN_MAX_IMAGE_PLANES && planes[p]; p++)
                for (int row = 0; row < window.height - 2 * halo; row++)
                    memcpy(to.data + p * to.plane_stride + (y + row) * to.stride + x,
                           &planes[p]->at[halo + row][halo],
                           (window.width - 2 * halo) * sizeof *to.data);
        }
}

static void make_tile(TnEvaluator *evaluator, const void *image, const TnWindow *tile, TnSamples to)
{
    tn_image_render(evaluator, image, tile, to);
}

TnTiledImage tn_image_tiles(const TnPlan *plan, const TnLazyImage *image)
{
    int side = TN_BLOCK_SIDE - 2 * image->halo;
    return (TnTiledImage){.key = image->key,
                          .planes = image->planes,
                          .side = {side, side},
                          .wraps = tn_plan_wraps(plan),
                          .make = make_tile,
                          .data = image};
}

bool tn_pull(TnEvaluator *evaluator, const TnLazyImage *image, const TnWindow *region, TnSamples to)
{
    TnTiledImage tiles = tn_image_tiles(evaluator->plan, image);
    return tn_tiled_image_read(evaluator, &tiles, region, to);
}
