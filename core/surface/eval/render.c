/* Cuts a box into blocks, composes each once, and stores every map from it. */
#include "core/surface/eval/compose.h"
#include "core/surface/eval/pixels.h"

/* One block's pixels. An output is shaded once, however many maps hold it. */
typedef struct {
    TnWorkspace *workspace;
    TnBox box;
    TnSurface *composed[2];
    const TnPlane *outputs[TN_MAX_OUTPUTS];
} Shading;

static const TnPlane *planes_of(Shading *shading, TnOutput output)
{
    if (shading->outputs[output])
        return shading->outputs[output];
    const TnPlan *plan = shading->workspace->plan;
    const TnMapKind *kind = tn_map_kind(output);
    bool apart = kind->mean == TN_MEAN_NONE && plan->settings.antialias > 1;
    const TnPass *pass = apart ? &plan->cells_pass : &plan->pass;
    int samples = apart ? 1 : plan->settings.antialias;
    TnSurface *surface = shading->workspace->surfaces[apart];
    if (!shading->composed[apart]) {
        TnWindow window = tn_window_for(plan, &shading->box, samples, pass->halo);
        tn_compose(surface, pass, &window);
        shading->composed[apart] = surface;
    }

    const TnPlane *planes = kind->shade(surface, tn_surface_take_planes(surface, kind->channels));
    if (samples == 1 && pass->halo == 0)
        return shading->outputs[output] = planes;
    TnPlane *reduced = tn_surface_take_planes(surface, kind->channels);
    tn_reduce(kind, planes, &shading->box, samples, pass->halo, reduced);
    return shading->outputs[output] = reduced;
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
            (TnTerm){channel.blank ? NULL : planes_of(shading, channel.output) + channel.channel,
                     channel.inverted, channel.inverted ? -1 : 1};
    }
    TnPlane *out = shading->workspace->surfaces[0]->memory.spare;
    for (int c = 0; c < count; c++) {
        plan->blends->copy(terms[c], window, &out[c]);
        if (dither_step > 0 && tn_map_kind(channel_of(map, c).output)->mean != TN_MEAN_NONE)
            tn_dither(plan, &shading->box, dither_step, &out[c]);
    }
    return out;
}

static void store_map(Shading *shading, const TnMap *map, const TnBox *whole, TnPixels pixels)
{
    const TnPlan *plan = shading->workspace->plan;
    const TnBox *box = &shading->box;
    TnWindow window = {.width = box->width, .height = box->height};
    int channels = tn_map_channels(map);
    bool dithered = plan->settings.dither && pixels.sample != TN_SAMPLE_FLOAT;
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
    for (int i = 0; i < (plan->settings.antialias > 1 ? 2 : 1); i++)
        tn_surface_in(&workspace->surfaces[i], workspace);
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
