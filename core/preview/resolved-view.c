/* Resolves a view request into settings, and simplifies those for a first draft. */
#include "core/preview/resolved-view.h"

#include "core/noise/sources/table.h"
#include "core/preview/scene/lighting.h"
#include "core/recipe/model/layers.h"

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
    return sizeof(TnResolvedView) + pass_count * sizeof(TnSettings);
}

static TnOutput output_of(const TnRecipe *recipe)
{
    return (TnOutput)tn_recipe_get(recipe, TN_WHOLE_RECIPE, tn_setting_find("output"));
}

/* The preview can show any map, even one that the destination cannot hold. */
static bool resolve_as(const TnViewRequest *view_request, TnOutput output, TnSettings *settings,
                       GError **error)
{
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(view_request->recipe);
    TnDestination screen = {.stack = view_request->destination.stack ||
                                     view_request->show == TN_SHOW_CLOUD};
    return tn_recipe_set(recipe, TN_WHOLE_RECIPE, tn_setting_find("output"), output, error) &&
           tn_recipe_resolve(recipe, screen, settings, error);
}

static bool isolate(const TnViewRequest *view_request, TnIsolate what, TnSettings *settings,
                    GError **error)
{
    if (!resolve_as(view_request, TN_OUTPUT_HEIGHT, settings, error))
        return false;
    tn_settings_isolate(settings, CLAMP(view_request->layer, 0, settings->layer_count - 1), what);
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

static bool set_material(TnResolvedView *view, const TnViewRequest *view_request, GError **error)
{
    TnOutput color = output_of(view_request->recipe) == TN_OUTPUT_CELL_COLOR ? TN_OUTPUT_CELL_COLOR
                                                                             : TN_OUTPUT_COLOR;
    if (!resolve_as(view_request, color, view->passes, error))
        return false;
    view->passes[TN_PASS_MAIN].y_axis = TN_Y_UP;
    view->kind =
        tn_show_shape(view_request->show) == TN_SCENE_FLAT ? TN_VIEW_MATERIAL : TN_VIEW_SOLID;
    TnMap *maps = view->options.maps;
    maps[TN_PACK_COLOR_METALLIC] = pack_of(color, TN_OUTPUT_METALLIC);
    maps[TN_PACK_NORMAL_ROUGHNESS] = pack_of(TN_OUTPUT_NORMAL, TN_OUTPUT_ROUGHNESS);
    maps[TN_PACK_EMISSION_OCCLUSION] = pack_of(TN_OUTPUT_EMISSION, TN_OUTPUT_OCCLUSION);
    maps[TN_TEXTURE_PACKS].output = TN_OUTPUT_HEIGHT;
    view->options.map_count = TN_TEXTURE_PACKS + 1;
    return view->pass_count == 1 ||
           isolate(view_request, TN_ISOLATE_MASK, &view->passes[TN_PASS_TINT], error);
}

static bool resolve(TnResolvedView *view, const TnViewRequest *view_request, GError **error)
{
    TnSettings *settings = view->passes;
    bool four = tn_map_kind(output_of(view_request->recipe))->needs & TN_NEEDS_FOUR_NOISES;
    int show = view_request->show;
    if (show == TN_SHOW_DEFAULT)
        show = tn_recipe_layer_count(view_request->recipe) &&
                       output_of(view_request->recipe) != TN_OUTPUT_HEIGHT
                   ? TN_SHOW_LIT
                   : TN_SHOW_RESULT;
    switch (show) {
    case TN_SHOW_RESULT:
        return tn_recipe_resolve(view_request->recipe, view_request->destination, settings, error);
    case TN_SHOW_LIT:
    case TN_SHOW_SPHERE:
    case TN_SHOW_PLANE:
    case TN_SHOW_TINTED_MASK:
        return set_material(view, view_request, error);
    case TN_SHOW_CLOUD:
        view->kind = TN_VIEW_VOLUME;
        return resolve_as(view_request, four ? TN_OUTPUT_DENSITY : TN_OUTPUT_HEIGHT, settings,
                          error);
    case TN_SHOW_LAYER:
        return isolate(view_request, TN_ISOLATE_VALUE, settings, error);
    case TN_SHOW_MASK:
        return isolate(view_request, TN_ISOLATE_MASK, settings, error);
    case TN_SHOW_DENSITY:
        return resolve_as(view_request, TN_OUTPUT_DENSITY, settings, error);
    default:
        if (show >= TN_SHOW_MAP)
            return resolve_as(view_request, show - TN_SHOW_MAP, settings, error);
        view->channel = show - TN_SHOW_CHANNEL;
        return resolve_as(view_request, TN_OUTPUT_RGBA, settings, error);
    }
}

static bool bind_inputs(TnResolvedView *view, TnInputs *inputs, GError **error)
{
    g_autoptr(TnInputs) none = tn_inputs_new(&(TnInputSource){0});
    for (int pass = 0; pass < view->pass_count; pass++) {
        TnSettings *settings = &view->passes[pass];
        if (!tn_inputs_bind(inputs ? inputs : none, settings, error))
            return false;
        for (int layer = 0; layer < settings->layer_count; layer++)
            if (settings->layers[layer].noise.input && !view->inputs)
                view->inputs = tn_inputs_ref(inputs);
    }
    return true;
}

TnResolvedView *tn_resolved_view_new(const TnViewRequest *view_request, GError **error)
{
    int pass_count = view_request->show == TN_SHOW_TINTED_MASK ? TN_MAX_PASSES : 1;
    g_autoptr(TnResolvedView) view = g_atomic_rc_box_alloc0(size_of(pass_count));
    view->pass_count = pass_count;
    view->channel = TN_ALL_CHANNELS;
    if (!resolve(view, view_request, error) || !bind_inputs(view, view_request->inputs, error))
        return NULL;
    return g_steal_pointer(&view);
}

TnResolvedView *tn_resolved_view_ref(TnResolvedView *view)
{
    return g_atomic_rc_box_acquire(view);
}

static void clear_view(gpointer data)
{
    TnResolvedView *view = data;
    g_clear_pointer(&view->inputs, tn_inputs_unref);
}

void tn_resolved_view_unref(TnResolvedView *view)
{
    g_atomic_rc_box_release_full(view, clear_view);
}

bool tn_resolved_view_equal(const TnResolvedView *a, const TnResolvedView *b)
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

/* Replaces occlusion, which is slow: with the height if it is alone, or with white in a pack. */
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

TnResolvedView *tn_resolved_view_simplify(const TnResolvedView *view, int *saving)
{
    TnResolvedView *simple = g_atomic_rc_box_alloc(size_of(view->pass_count));
    memcpy(simple, view, size_of(view->pass_count));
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
