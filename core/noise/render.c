/* Cuts a box into blocks, and makes each output from the plan's fields. */
#include "core/noise/plan.h"
#include "core/noise/relief.h"

#include <math.h>

static void render_vector(const TnPlan *plan, const TnWindow *window, TnScratch *scratch)
{
    const TnField *field = plan->fields;
    TnBlock block = tn_field_place(field, window);
    tn_field_render_curl(field, &block, scratch, scratch->channels);
    bool turned = field->noise.invert && field->noise.range != TN_RANGE_RAW;
    for (int a = 0; a < TN_AXES; a++) {
        TnTone tone = plan->tones[0];
        if (turned != (a == TN_Y && plan->settings.y_axis == TN_Y_UP))
            tone.scale = -tone.scale;
        plan->kernels->tone(&tone, window, &scratch->channels[a]);
    }
}

static void render_cell_map(const TnPlan *plan, const TnWindow *window, TnCellMap map,
                            TnScratch *scratch)
{
    const TnField *field = plan->fields;
    TnBlock block = tn_field_place(field, window);
    block = tn_field_warp(field, &block, scratch);
    plan->kernels->worley(&field->basis.cells, &field->sums->octaves->lattice, &block, map, scratch,
                          scratch->channels);
}

static void mix_density(const TnWindow *window, TnPlane pack[TN_MAX_CHANNELS])
{
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < window->width; x++)
            pack[0].at[y][x] = tn_density(
                (float[]){pack[0].at[y][x], pack[1].at[y][x], pack[2].at[y][x], pack[3].at[y][x]});
}

/* Into scratch->channels. */
static void render_channels(const TnPlan *plan, const TnWindow *window, TnScratch *scratch)
{
    TnPlane *channels = scratch->channels;
    TnOutput output = plan->settings.output;
    switch (output) {
    case TN_OUTPUT_VECTOR:
        render_vector(plan, window, scratch);
        break;
    case TN_OUTPUT_MORTAR:
        render_cell_map(plan, window, TN_MAP_MORTAR, scratch);
        break;
    case TN_OUTPUT_CELL_COLOR:
    case TN_OUTPUT_CELL_ID:
        render_cell_map(plan, window, TN_MAP_ID, scratch);
        break;
    case TN_OUTPUT_CELL_UV:
        render_cell_map(plan, window, TN_MAP_PLACE, scratch);
        if (plan->settings.y_axis == TN_Y_UP)
            plan->kernels->tone(&(TnTone){.scale = -1, .bias = 1}, window, &channels[1]);
        break;
    default:
        for (int i = 0; i < plan->field_count; i++)
            tn_plan_render_gray(plan, i, window, scratch, &channels[i]);
    }
    if (output == TN_OUTPUT_DENSITY)
        mix_density(window, channels);
    if (tn_output_is_color(output))
        tn_ramp_apply(&plan->ramp, window, channels);
}

/* The part of the box that starts at (x, y) within it, and is `side` square at most. */
static TnWindow window_at(const TnPlan *plan, const TnBox *box, int x, int y, int side)
{
    const TnFrame *frame = &plan->frame;
    return (TnWindow){
        .x = box->x + x,
        .y = box->y + y,
        .width = box->width - x < side ? box->width - x : side,
        .height = box->height - y < side ? box->height - y : side,
        .raster = {frame->width, frame->height},
        .loop = frame->depth > 0 ? (double)box->slice / frame->depth : 0,
    };
}

/* A patch is a few blocks, which share the heights that relief is shaded from. */
static void render_patch(const TnPlan *plan, const TnBox *box, const TnWindow *patch,
                         const TnPixels *pixels, TnScratch *scratch)
{
    TnOutput output = plan->settings.output;
    bool shaded = output == TN_OUTPUT_NORMAL || output == TN_OUTPUT_OCCLUSION;
    TnRelief relief;
    if (shaded && !tn_relief_prepare(&relief, plan, patch, scratch))
        return;
    int channels = tn_output_channels(output);
    size_t pixel_bytes = (size_t)channels * pixels->sample / 8;
    for (int y = patch->y - box->y; y < patch->y - box->y + patch->height; y += TN_BLOCK_SIDE)
        for (int x = patch->x - box->x; x < patch->x - box->x + patch->width; x += TN_BLOCK_SIDE) {
            TnWindow window = window_at(plan, box, x, y, TN_BLOCK_SIDE);
            if (shaded)
                tn_relief_shade(&relief, &window, scratch->channels);
            else
                render_channels(plan, &window, scratch);
            TnPixels target = *pixels;
            target.data = (char *)pixels->data + (size_t)y * pixels->stride + x * pixel_bytes;
            plan->kernels->store(scratch->channels, channels, &window, &target);
        }
}

bool tn_render(const TnPlan *plan, const TnBox *box, const TnPixels *pixels)
{
    TnScratch *scratch = tn_scratch_new();
    if (!scratch)
        return false;
    for (int y = 0; y < box->height; y += TN_PATCH_SIDE)
        for (int x = 0; x < box->width; x += TN_PATCH_SIDE) {
            TnWindow patch = window_at(plan, box, x, y, TN_PATCH_SIDE);
            render_patch(plan, box, &patch, pixels, scratch);
        }
    return tn_scratch_free(scratch);
}

TnExtent tn_extent_empty(void)
{
    TnExtent extent;
    for (int i = 0; i < TN_MAX_CHANNELS; i++) {
        extent.least[i] = INFINITY;
        extent.greatest[i] = -INFINITY;
    }
    return extent;
}

void tn_extent_merge(TnExtent *extent, const TnExtent *other)
{
    for (int i = 0; i < TN_MAX_CHANNELS; i++) {
        extent->least[i] = fminf(extent->least[i], other->least[i]);
        extent->greatest[i] = fmaxf(extent->greatest[i], other->greatest[i]);
    }
}

static void measure_field(const TnPlan *plan, int index, const TnWindow *window, TnScratch *scratch,
                          TnExtent *extent)
{
    const TnField *field = &plan->fields[index];
    TnBlock block = tn_field_place(field, window);
    bool vector = plan->settings.output == TN_OUTPUT_VECTOR;
    if (vector)
        tn_field_render_curl(field, &block, scratch, scratch->channels);
    else
        tn_field_render(field, &block, scratch, scratch->channels);
    for (int part = 0; part < (vector ? TN_AXES : 1); part++)
        plan->kernels->widen(&scratch->channels[part], window, &extent->least[index],
                             &extent->greatest[index]);
}

bool tn_measure(const TnPlan *plan, const TnBox *box, TnExtent *extent)
{
    TnScratch *scratch = tn_scratch_new();
    if (!scratch)
        return false;
    for (int y = 0; y < box->height; y += TN_BLOCK_SIDE)
        for (int x = 0; x < box->width; x += TN_BLOCK_SIDE) {
            TnWindow window = window_at(plan, box, x, y, TN_BLOCK_SIDE);
            for (int i = 0; i < plan->field_count; i++)
                if (plan->fields[i].noise.range == TN_RANGE_FULL)
                    measure_field(plan, i, &window, scratch, extent);
        }
    return tn_scratch_free(scratch);
}
