#include "ui/preview/subject.h"

#include "core/noise/sources/table.h"
#include "core/recipe/layers.h"
#include "ui/preview/scene/shading.h"

#include <string.h>

/* About how many times slower each makes a small draft. */
enum { MINKOWSKI_COST = 4, WEIGHTS_COST = 4, OCCLUSION_COST = 3 };

TnSceneShape tn_show_shape(int show)
{
    return show == TN_SHOW_SPHERE  ? TN_SCENE_SPHERE
           : show == TN_SHOW_PLANE ? TN_SCENE_PLANE
           : show == TN_SHOW_CLOUD ? TN_SCENE_CLOUD
                                   : TN_SCENE_FLAT;
}

static size_t size_of(int pass_count)
{
    return sizeof(TnSubject) + pass_count * sizeof(TnSettings);
}

static TnOutput output_of(const TnRecipe *recipe)
{
    return (TnOutput)tn_recipe_get(recipe, TN_WHOLE_RECIPE, tn_setting_find("output"));
}

/* The screen takes any map, whatever the destination does. */
static bool resolve_as(const TnTopic *topic, TnOutput output, TnSettings *settings, GError **error)
{
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(topic->recipe);
    TnDestination screen = {.stack = topic->destination.stack || topic->show == TN_SHOW_CLOUD};
    return tn_recipe_set(recipe, TN_WHOLE_RECIPE, tn_setting_find("output"), output, error) &&
           tn_recipe_resolve(recipe, screen, settings, error);
}

static bool isolate(const TnTopic *topic, TnIsolate what, TnSettings *settings, GError **error)
{
    if (!resolve_as(topic, TN_OUTPUT_HEIGHT, settings, error))
        return false;
    tn_settings_isolate(settings, CLAMP(topic->layer, 0, settings->layer_count - 1), what);
    return true;
}

static TnMap pack_of(TnOutput three, TnOutput fourth)
{
    TnMap map = {TN_OUTPUT_PACK, {.count = 4}};
    for (int c = 0; c < 3; c++)
        map.pack.channels[c] = (TnPackedChannel){.output = three, .channel = c};
    map.pack.channels[3].output = fourth;
    return map;
}

static bool set_material(TnSubject *subject, const TnTopic *topic, GError **error)
{
    TnOutput color =
        output_of(topic->recipe) == TN_OUTPUT_CELL_COLOR ? TN_OUTPUT_CELL_COLOR : TN_OUTPUT_COLOR;
    if (!resolve_as(topic, color, subject->passes, error))
        return false;
    subject->passes[TN_PASS_MAIN].y_axis = TN_Y_UP;
    subject->kind =
        tn_show_shape(topic->show) == TN_SCENE_FLAT ? TN_SUBJECT_MATERIAL : TN_SUBJECT_SOLID;
    TnMap *maps = subject->options.maps;
    maps[TN_PACK_COLOR_METALLIC] = pack_of(color, TN_OUTPUT_METALLIC);
    maps[TN_PACK_NORMAL_ROUGHNESS] = pack_of(TN_OUTPUT_NORMAL, TN_OUTPUT_ROUGHNESS);
    maps[TN_PACK_EMISSION_OCCLUSION] = pack_of(TN_OUTPUT_EMISSION, TN_OUTPUT_OCCLUSION);
    maps[TN_MATERIAL_PACKS].output = TN_OUTPUT_HEIGHT;
    subject->options.map_count = TN_MATERIAL_PACKS + 1;
    return subject->pass_count == 1 ||
           isolate(topic, TN_ISOLATE_MASK, &subject->passes[TN_PASS_TINT], error);
}

static bool resolve(TnSubject *subject, const TnTopic *topic, GError **error)
{
    TnSettings *settings = subject->passes;
    bool four = tn_map_kind(output_of(topic->recipe))->needs & TN_NEEDS_FOUR_NOISES;
    int show = topic->show;
    if (show == TN_SHOW_USUAL)
        show = tn_recipe_layer_count(topic->recipe) && output_of(topic->recipe) != TN_OUTPUT_HEIGHT
                   ? TN_SHOW_LIT
                   : TN_SHOW_RESULT;
    switch (show) {
    case TN_SHOW_RESULT:
        return tn_recipe_resolve(topic->recipe, topic->destination, settings, error);
    case TN_SHOW_LIT:
    case TN_SHOW_SPHERE:
    case TN_SHOW_PLANE:
    case TN_SHOW_TINTED_MASK:
        return set_material(subject, topic, error);
    case TN_SHOW_CLOUD:
        subject->kind = TN_SUBJECT_VOLUME;
        return resolve_as(topic, four ? TN_OUTPUT_DENSITY : TN_OUTPUT_HEIGHT, settings, error);
    case TN_SHOW_LAYER:
        return isolate(topic, TN_ISOLATE_VALUE, settings, error);
    case TN_SHOW_MASK:
        return isolate(topic, TN_ISOLATE_MASK, settings, error);
    case TN_SHOW_DENSITY:
        return resolve_as(topic, TN_OUTPUT_DENSITY, settings, error);
    default:
        if (show >= TN_SHOW_MAP)
            return resolve_as(topic, show - TN_SHOW_MAP, settings, error);
        subject->channel = show - TN_SHOW_CHANNEL;
        return resolve_as(topic, TN_OUTPUT_RGBA, settings, error);
    }
}

static bool bind_inputs(TnSubject *subject, TnInputs *inputs, GError **error)
{
    g_autoptr(TnInputs) none = tn_inputs_new(&(TnInputSource){0});
    for (int pass = 0; pass < subject->pass_count; pass++) {
        TnSettings *settings = &subject->passes[pass];
        if (!tn_inputs_bind(inputs ? inputs : none, settings, error))
            return false;
        for (int layer = 0; layer < settings->layer_count; layer++)
            if (settings->layers[layer].noise.input && !subject->inputs)
                subject->inputs = tn_inputs_ref(inputs);
    }
    return true;
}

TnSubject *tn_subject_new(const TnTopic *topic, GError **error)
{
    int pass_count = topic->show == TN_SHOW_TINTED_MASK ? TN_MOST_PASSES : 1;
    g_autoptr(TnSubject) subject = g_atomic_rc_box_alloc0(size_of(pass_count));
    subject->pass_count = pass_count;
    subject->channel = TN_ALL_CHANNELS;
    if (!resolve(subject, topic, error) || !bind_inputs(subject, topic->inputs, error))
        return NULL;
    return g_steal_pointer(&subject);
}

TnSubject *tn_subject_ref(TnSubject *subject)
{
    return g_atomic_rc_box_acquire(subject);
}

static void clear_subject(gpointer data)
{
    TnSubject *subject = data;
    g_clear_pointer(&subject->inputs, tn_inputs_unref);
}

void tn_subject_unref(TnSubject *subject)
{
    g_atomic_rc_box_release_full(subject, clear_subject);
}

bool tn_subject_equal(const TnSubject *a, const TnSubject *b)
{
    /* Bytes are compared, padding too: the worst that can come of it is a needless render. */
    return a->pass_count == b->pass_count &&
           memcmp((const char *)a, (const char *)b, size_of(a->pass_count)) == 0;
}

static int simplify_noise(TnNoise *noise)
{
    int saving = noise->octaves;
    noise->octaves = 1;
    if (!tn_noise_has_cells(noise))
        return saving;
    if (noise->metric == TN_METRIC_MINKOWSKI) {
        noise->metric = TN_METRIC_EUCLIDEAN;
        saving *= MINKOWSKI_COST;
    }
    if (noise->size_variation > 0) {
        noise->size_variation = 0;
        saving *= WEIGHTS_COST;
    }
    return saving;
}

/* Alone, the height stands in for occlusion. In a pack, nothing is occluded. */
static bool drop_occlusion(TnMap *map)
{
    bool had = tn_map_needs(map) & TN_NEEDS_SURROUNDINGS;
    if (map->output == TN_OUTPUT_OCCLUSION)
        map->output = TN_OUTPUT_HEIGHT;
    for (int c = 0; map->output == TN_OUTPUT_PACK && c < map->pack.count; c++) {
        TnPackedChannel *channel = &map->pack.channels[c];
        if (!channel->blank && channel->output == TN_OUTPUT_OCCLUSION)
            *channel = (TnPackedChannel){.blank = true, .inverted = !channel->inverted};
    }
    return had;
}

TnSubject *tn_subject_simplify(const TnSubject *subject, int *saving)
{
    TnSubject *simple = g_atomic_rc_box_alloc(size_of(subject->pass_count));
    memcpy(simple, subject, size_of(subject->pass_count));
    if (simple->inputs)
        tn_inputs_ref(simple->inputs);
    int total = 0, layers = 0;
    bool occluded = drop_occlusion(&simple->passes[TN_PASS_MAIN].map);
    for (int map = 0; map < simple->options.map_count; map++)
        occluded |= drop_occlusion(&simple->options.maps[map]);
    for (int pass = 0; pass < simple->pass_count; pass++) {
        TnSettings *settings = &simple->passes[pass];
        int samples = settings->antialias * settings->antialias;
        settings->antialias = 1;
        for (int layer = 0; layer < settings->layer_count; layer++, layers++)
            total += simplify_noise(&settings->layers[layer].noise) * samples;
    }
    *saving = total / MAX(layers, 1) * (occluded ? OCCLUSION_COST : 1);
    return simple;
}
