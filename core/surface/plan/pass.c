#include "core/surface/plan/pass.h"

#include <stdlib.h>

static void keep_signals(TnPass *pass, int index, unsigned kinds)
{
    pass->tasks[index].used |= kinds;
    pass->tasks[index].kept |= kinds;
}

static void read_signal(TnPass *pass, int reader, TnSignal signal)
{
    if (tn_signal_is_of_surface(signal))
        pass->tasks[reader].looks_at |= TN_BIT(signal.kind);
    else if (signal.layer == reader)
        pass->tasks[reader].used |= TN_BIT(signal.kind);
    else
        keep_signals(pass, signal.layer, TN_BIT(signal.kind));
}

/* Returns whether any of them is a signal of the surface. */
static bool read_for(TnPass *pass, const TnLayer *layer, int index, unsigned purposes)
{
    TnRead reads[TN_MAX_READS];
    bool of_surface = false;
    for (int i = tn_layer_reads(layer, reads); i-- > 0;)
        if (reads[i].purpose & purposes) {
            read_signal(pass, index, *reads[i].signal);
            of_surface |= tn_signal_is_of_surface(*reads[i].signal);
        }
    return of_surface;
}

/* The TnNeeds whose spans follow the layer's value. */
static unsigned varying_spans(const TnLayer *layer)
{
    unsigned varying = tn_span_varies(layer->height) ? TN_NEEDS_HEIGHT : 0;
    for (int c = 0; c < TN_SURFACE_CHANNEL_COUNT; c++)
        varying |= tn_span_varies(layer->channels[c].span) ? TN_NEEDS_CHANNEL(c) : 0;
    return varying;
}

static void read_for_maps(TnPass *pass, const TnSettings *settings, const TnPassGoal *goal)
{
    int cell_layer = goal->needs & TN_NEEDS_CELLS ? tn_settings_cell_layer(settings) : -1;
    if (cell_layer >= 0)
        keep_signals(pass, cell_layer, TN_CELL_SIGNALS);
    int noises = goal->needs & TN_NEEDS_FOUR_NOISES ? TN_MAX_CHANNELS
                 : goal->needs & TN_NEEDS_CURL      ? 1
                                                    : 0;
    for (int i = 0; i < noises; i++)
        keep_signals(pass, i, TN_BIT(TN_SIGNAL_VALUE));
    for (const TnMap *map = goal->maps; map && map < goal->maps + goal->map_count; map++)
        for (int c = 0; map->output == TN_OUTPUT_PACK && c < map->pack.count; c++) {
            TnSignal signal = map->pack.channels[c].signal;
            if (signal.kind != TN_SIGNAL_NONE)
                keep_signals(pass, signal.layer, TN_BIT(signal.kind));
        }
}

/* `needs` is what is wanted of the layer's surface. It grows by what the layer wants of it. */
static void plan_task(TnPass *pass, const TnLayer *layer, int index, unsigned *needs)
{
    TnTask *task = &pass->tasks[index];
    bool covers = task->changes || task->used & TN_BIT(TN_SIGNAL_MASK);
    unsigned works_on = task->changes | (covers && tn_layer_competes(layer) ? TN_NEEDS_HEIGHT : 0);
    if (task->changes)
        task->changes = works_on;
    if (works_on & varying_spans(layer))
        task->used |= TN_BIT(TN_SIGNAL_VALUE);
    bool colors = task->changes & TN_NEEDS_COLOR && layer->gradient.count > 1;
    /* A picture's colors come from the same field as its value. */
    if (task->changes & TN_NEEDS_COLOR && tn_layer_has_picture_colors(layer))
        task->used |= TN_BIT(TN_SIGNAL_VALUE);
    read_for(pass, layer, index,
             (covers ? TN_READ_FOR_MASK : 0) | (colors ? TN_READ_FOR_COLOR : 0));

    bool has_value = task->used & TN_BIT(TN_SIGNAL_VALUE);
    if (tn_layer_is_group(layer))
        task->inner_needs =
            (task->changes & ~tn_layer_sets(layer)) | (has_value ? TN_NEEDS_HEIGHT : 0);
    /* It is pulled by a pass of its own, which must want no more of its layers than this one. They
     * may add the height to its needs, so that is wanted from the start. */
    if (task->inner_needs && tn_layer_is_resampled(layer))
        task->inner_needs |= TN_NEEDS_HEIGHT;
    unsigned purposes = has_value ? TN_READ_FOR_SOURCE | TN_READ_FOR_FILTER : 0;
    if (task->used & TN_CELL_SIGNALS || (has_value && tn_layer_has_noise(layer)) ||
        ((has_value || task->inner_needs) && tn_layer_is_warped(layer)))
        purposes |= TN_READ_FOR_PLACE;
    task->follows_height = read_for(pass, layer, index, purposes);

    if (task->looks_at || works_on & TN_NEEDS_HEIGHT)
        *needs |= TN_NEEDS_HEIGHT;
    /* A slope spoils one more ring of samples, but only for what is built on it. */
    if (task->looks_at & TN_BIT(TN_SIGNAL_SLOPE) &&
        (pass->halo == 0 || task->kept || task->changes & TN_NEEDS_HEIGHT)) {
        task->pulls_slope = pass->halo == TN_MAX_HALO;
        pass->halo += !task->pulls_slope;
    }
}

TnPass *tn_pass_new(const TnSettings *settings, TnPassGoal goal)
{
    TnPass *pass = calloc(1, sizeof *pass + (goal.stop + 1) * sizeof *pass->tasks);
    if (!pass)
        return NULL;
    pass->group = goal.group;
    pass->stop = goal.stop;
    pass->resume_at = goal.resume_at;
    pass->halo = goal.needs & TN_NEEDS_NEIGHBORS ? 1 : 0;
    read_for_maps(pass, settings, &goal);
    if (goal.with_inputs) {
        pass->tasks[goal.stop].used = TN_BIT(TN_SIGNAL_VALUE);
        plan_task(pass, &settings->layers[goal.stop], goal.stop, &goal.needs);
    }
    for (int i = goal.stop - 1; i >= tn_first_in_group(settings, goal.group); i--) {
        const TnLayer *layer = &settings->layers[i];
        unsigned *needs =
            layer->group == goal.group ? &goal.needs : &pass->tasks[layer->group].inner_needs;
        pass->tasks[i].changes = layer->opacity == 0 ? 0 : tn_layer_writes(layer) & *needs;
        plan_task(pass, layer, i, needs);
        if (i == goal.resume_at)
            goal.needs = 0;
    }
    return pass;
}
