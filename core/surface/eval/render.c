/* Cuts a box into blocks, composes each once, and stores every map from it. */
#include "core/surface/eval/compose.h"
#include "core/surface/eval/pixels.h"
#include "core/surface/eval/signals.h"

/* One block's pixels. An output is shaded once, however many maps hold it. */
typedef struct {
    TnWorkspace *workspace;
    TnBox box;
    TnEvaluator *composed[2];
    const TnPlane *outputs[TN_OUTPUT_COUNT];
} Shading;

/* With `per_pixel`, it is the one that antialias leaves alone. */
static TnEvaluator *composed(Shading *shading, bool per_pixel)
{
    const TnPlan *plan = shading->workspace->plan;
    if (!shading->composed[per_pixel]) {
        const TnPass *pass = per_pixel ? plan->cells_pass : plan->pass;
        int samples = per_pixel ? 1 : plan->settings->antialias;
        TnWindow window = tn_window_for(plan, &shading->box, samples, pass->halo);
        shading->composed[per_pixel] = shading->workspace->evaluators[per_pixel];
        tn_compose(shading->composed[per_pixel], pass, &window);
    }
    return shading->composed[per_pixel];
}

static const TnPlane *reduced(Shading *shading, bool per_pixel, const TnMapKind *kind,
                              const TnPlane *planes)
{
    TnEvaluator *evaluator = shading->composed[per_pixel];
    int samples = per_pixel ? 1 : evaluator->plan->settings->antialias;
    if (samples == 1 && evaluator->pass->halo == 0)
        return planes;
    TnPlane *pixels = tn_take_planes(evaluator, kind->channels);
    tn_reduce(kind, planes, &shading->box, samples, evaluator->pass->halo, pixels);
    return pixels;
}

static const TnPlane *planes_of(Shading *shading, TnOutput output)
{
    if (shading->outputs[output])
        return shading->outputs[output];
    const TnMapKind *kind = tn_map_kind(output);
    bool per_pixel =
        kind->mean == TN_MEAN_NONE && shading->workspace->plan->settings->antialias > 1;
    TnEvaluator *evaluator = composed(shading, per_pixel);
    const TnPlane *planes = kind->shade(evaluator, tn_take_planes(evaluator, kind->channels));
    return shading->outputs[output] = reduced(shading, per_pixel, kind, planes);
}

static const TnPlane *plane_of(Shading *shading, const TnPackedChannel *channel)
{
    if (channel->blank)
        return NULL;
    if (tn_packed_channel_is_map(channel))
        return planes_of(shading, channel->output) + channel->channel;
    TnEvaluator *evaluator = composed(shading, false);
    TnPlane *plane = tn_take_planes(evaluator, 1);
    evaluator->plan->blends->copy(tn_read_signal(evaluator, channel->signal.layer, channel->signal),
                                  &evaluator->window, plane);
    return reduced(shading, false, tn_map_kind(TN_OUTPUT_HEIGHT), plane);
}

/* Any map is a pack of its own channels. */
static TnPackedChannel channel_of(const TnMap *map, int channel)
{
    if (map->output == TN_OUTPUT_PACK)
        return map->pack.channels[channel];
    return (TnPackedChannel){.output = map->output, .channel = channel};
}

static const TnPlane *assemble(Shading *shading, const TnMap *map, const TnWindow *window,
                               float dither_step)
{
    const TnPlan *plan = shading->workspace->plan;
    TnTerm terms[TN_MAX_CHANNELS];
    int count = tn_map_channels(map);
    for (int c = 0; c < count; c++) {
        TnPackedChannel channel = channel_of(map, c);
        terms[c] =
            (TnTerm){plane_of(shading, &channel), channel.inverted, channel.inverted ? -1 : 1};
    }
    TnPlane *out = shading->workspace->evaluators[0]->memory.spare;
    for (int c = 0; c < count; c++) {
        plan->blends->copy(terms[c], window, &out[c]);
        const TnMapKind *kind = tn_map_kind(channel_of(map, c).output);
        if (dither_step > 0 && kind->mean != TN_MEAN_NONE)
            tn_dither(plan, &shading->box, dither_step, kind->is_directed, &out[c]);
    }
    return out;
}

static void store_map(Shading *shading, const TnMap *map, const TnBox *whole, TnPixels pixels)
{
    const TnPlan *plan = shading->workspace->plan;
    const TnBox *box = &shading->box;
    TnWindow window = {.width = box->width, .height = box->height};
    int channels = tn_map_channels(map);
    bool dithered = plan->settings->dither && pixels.sample != TN_SAMPLE_FLOAT;
    float step = !dithered ? 0 : pixels.sample == TN_SAMPLE_U8 ? 1.0f / 255 : 1.0f / 65535;
    const TnPlane *planes = dithered || map->output == TN_OUTPUT_PACK
                                ? assemble(shading, map, &window, step)
                                : planes_of(shading, map->output);
    pixels.data = (char *)pixels.data + (size_t)(box->y - whole->y) * pixels.stride +
                  (size_t)(box->x - whole->x) * channels * pixels.sample / 8;
    plan->kernels->store(planes, channels, &window, &pixels);
}

bool tn_render(const TnPlan *plan, const TnBox *box, const TnPixels *pixels, const TnCancel *cancel)
{
    TnWorkspace *workspace = tn_workspace_take(plan, cancel);
    if (!workspace)
        return false;
    for (int i = 0; i < (plan->settings->antialias > 1 ? 2 : 1); i++)
        tn_evaluator_in(&workspace->evaluators[i], workspace);
    int side = tn_plan_block_side(plan), right = box->x + box->width, bottom = box->y + box->height;
    for (int y = box->y, rows; y < bottom; y += rows) {
        rows = bottom - y < side ? bottom - y : side;
        for (int x = box->x, columns; x < right && tn_workspace_goes_on(workspace); x += columns) {
            columns = right - x < side ? right - x : side;
            Shading shading = {.workspace = workspace, .box = {x, y, columns, rows, box->slice}};
            for (int i = 0; i < plan->map_count; i++)
                store_map(&shading, &plan->maps[i], box, pixels[i]);
        }
    }
    return tn_workspace_return(workspace);
}
