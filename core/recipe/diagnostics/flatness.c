#include "core/recipe/diagnostics/flatness.h"

#include "core/recipe/model/layers.h"

#include <math.h>

enum { BOX_SIDE = 32, BOXES_ACROSS = 4, BOXES = BOXES_ACROSS * BOXES_ACROSS };
enum { OVERVIEW_SIDE = BOX_SIDE * BOXES_ACROSS };

/* Too little to show in 8 bits. */
static const float unseen = 1.0F / 512;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnPlan, tn_plan_free)

/* The boxes spread evenly over the frame, and cover a small one. In a stack they go through the
 * slices too. */
static TnBox box_at(const TnFrame *frame, int index)
{
    const int width = MIN(frame->width, BOX_SIDE), height = MIN(frame->height, BOX_SIDE);

    return (TnBox){(frame->width - width) * (index % BOXES_ACROSS) / (BOXES_ACROSS - 1),
                   (frame->height - height) * (index / BOXES_ACROSS) / (BOXES_ACROSS - 1), width,
                   height, frame->depth * index / BOXES};
}

static bool measure_boxes(TnPlan *plan, const TnFrame *frame)
{
    TnExtent extent = tn_extent_empty();

    for (int i = 0; i < BOXES; i++) {
        const TnBox box = box_at(frame, i);
        if (!tn_measure(plan, &box, &extent, NULL))
            return false;
    }
    tn_plan_set_extent(plan, &extent);
    return true;
}

static bool boxes_are_flat(const TnSettings *settings, const TnFrame *frame)
{
    const int channels = tn_map_channels(&settings->map);
    g_autoptr(TnPlan) plan = tn_plan_new(settings, frame, NULL);
    float values[BOX_SIDE * BOX_SIDE * TN_MAX_CHANNELS], first[TN_MAX_CHANNELS] = {0};

    if (!plan || (tn_plan_needs_extent(plan) && !measure_boxes(plan, frame)))
        return false;
    for (int i = 0; i < BOXES; i++) {
        const TnBox box = box_at(frame, i);
        const TnPixels pixels = {values, sizeof(float) * box.width * channels, TN_SAMPLE_FLOAT};
        if (!tn_render(plan, &box, &pixels, NULL))
            return false;
        for (int k = 0; k < box.width * box.height * channels; k++) {
            if (i == 0 && k < channels)
                first[k] = values[k];
            if (fabsf(values[k] - first[k % channels]) > unseen)
                return false;
        }
    }
    return true;
}

/* Occlusion is slow to plan. It is flat where the height is, or with no relief. */
static void put_height_for_occlusion(TnSettings *settings)
{
    TnMap *map = &settings->map;

    if (map->output == TN_OUTPUT_OCCLUSION)
        *map = (TnMap){TN_OUTPUT_PACK,
                       {3, {{.output = TN_OUTPUT_OCCLUSION}, {.blank = true}, {.blank = true}}}};
    for (int i = 0; i < map->pack.count; i++) {
        TnPackedChannel *channel = &map->pack.channels[i];
        if (channel->output == TN_OUTPUT_OCCLUSION)
            *channel =
                (TnPackedChannel){.blank = settings->relief == 0, .output = TN_OUTPUT_HEIGHT};
    }
}

bool tn_is_flat(const TnSettings *settings, const TnFrame *frame)
{
    TnFrame close_up = *frame, overview = *frame;

    for (int i = 0; i < settings->layer_count; i++)
        if (tn_layer_reads_picture(&settings->layers[i]))
            return false;

    g_autoptr(TnSettings) quick = tn_settings_copy(settings);
    if (!quick)
        return false;
    quick->antialias = 1;
    put_height_for_occlusion(quick);

    /* The overview finds what is rare, and the close-up what is too fine for the overview. */
    close_up.draft = overview.draft = true;
    overview.width = MIN(frame->width, OVERVIEW_SIDE);
    overview.height = MIN(frame->height, OVERVIEW_SIDE);
    if (frame->aspect == 0)
        overview.aspect = (double)frame->height / frame->width;
    return boxes_are_flat(quick, &overview) && boxes_are_flat(quick, &close_up);
}
