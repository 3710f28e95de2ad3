/* Resolves a view request into settings, and simplifies those for a first draft. */
#include "core/preview/resolved-view.h"

#include "core/noise/sources/table.h"
#include "core/preview/scene/lighting.h"
#include "core/recipe/model/layers.h"
#include "core/surface/plan/dependencies.h"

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

static TnOutput output_of(const TnRecipe *recipe)
{
    return (TnOutput)tn_recipe_get(recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT));
}

static TnSettings *copy_settings(const TnSettings *settings)
{
    TnSettings *copy = tn_settings_copy(settings);
    if (!copy)
        g_error("Out of memory");
    return copy;
}

/* Maps of one family come from the same settings. */
static unsigned family_of(TnOutput output)
{
    return tn_map_kind(output)->needs & (TN_NEEDS_FOUR_NOISES | TN_NEEDS_CURL);
}

/* The preview can show any map, even one that the destination cannot hold. */
static bool resolve_as(TnResolvedView *view, const TnViewRequest *request, TnOutput output,
                       GError **error)
{
    const TnSettings *known = request->settings;
    TnDestination screen = {.stack = request->destination.stack || request->show == TN_SHOW_CLOUD};
    if (known && screen.stack == request->destination.stack &&
        family_of(output) == family_of(known->map.output)) {
        if (!tn_recipe_check_map(request->recipe, known, screen, &(TnMap){output, known->map.pack},
                                 error))
            return false;
        view->settings = copy_settings(known);
        view->settings->map.output = output;
        return true;
    }
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(request->recipe);
    if (tn_recipe_set(recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT), output, error))
        view->settings = tn_recipe_resolve(recipe, screen, error);
    return view->settings != NULL;
}

static void show_signal(TnResolvedView *view, int pass, TnSignalKind kind, int layer)
{
    TnSignal signal = {kind, CLAMP(layer, 0, view->settings->layer_count - 1), false};
    view->passes[pass].maps[0] = tn_map_of_signal(signal);
    view->passes[pass].map_count = 1;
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
    if (!resolve_as(view, view_request, color, error))
        return false;
    view->settings->y_axis = TN_Y_UP;
    view->kind =
        tn_show_shape(view_request->show) == TN_SCENE_FLAT ? TN_VIEW_MATERIAL : TN_VIEW_SOLID;
    TnMap *maps = view->passes[TN_PASS_MAIN].maps;
    maps[TN_PACK_COLOR_METALLIC] = pack_of(color, TN_OUTPUT_METALLIC);
    maps[TN_PACK_NORMAL_ROUGHNESS] = pack_of(TN_OUTPUT_NORMAL, TN_OUTPUT_ROUGHNESS);
    maps[TN_PACK_EMISSION_OCCLUSION] = pack_of(TN_OUTPUT_EMISSION, TN_OUTPUT_OCCLUSION);
    maps[TN_TEXTURE_PACKS].output = TN_OUTPUT_HEIGHT;
    view->passes[TN_PASS_MAIN].map_count = TN_TEXTURE_PACKS + 1;
    if (tn_needs_met(view->settings) & TN_NEEDS_ALPHA)
        maps[view->passes[TN_PASS_MAIN].map_count++].output = TN_OUTPUT_OPACITY;
    if (view->pass_count > 1)
        show_signal(view, TN_PASS_TINT, TN_SIGNAL_MASK, view_request->layer);
    return true;
}

static bool resolve(TnResolvedView *view, const TnViewRequest *view_request, GError **error)
{
    bool four = tn_map_kind(output_of(view_request->recipe))->needs & TN_NEEDS_FOUR_NOISES;
    int show = view_request->show;
    if (show == TN_SHOW_DEFAULT)
        show = !tn_recipe_is_plain(view_request->recipe) &&
                       output_of(view_request->recipe) != TN_OUTPUT_HEIGHT
                   ? TN_SHOW_LIT
                   : TN_SHOW_RESULT;
    switch (show) {
    case TN_SHOW_RESULT:
        view->settings =
            view_request->settings
                ? copy_settings(view_request->settings)
                : tn_recipe_resolve(view_request->recipe, view_request->destination, error);
        return view->settings != NULL;
    case TN_SHOW_LIT:
    case TN_SHOW_SPHERE:
    case TN_SHOW_PLANE:
    case TN_SHOW_TINTED_MASK:
        return set_material(view, view_request, error);
    case TN_SHOW_CLOUD:
        view->kind = TN_VIEW_VOLUME;
        return resolve_as(view, view_request, four ? TN_OUTPUT_DENSITY : TN_OUTPUT_HEIGHT, error);
    case TN_SHOW_LAYER:
    case TN_SHOW_MASK:
        if (!resolve_as(view, view_request, TN_OUTPUT_HEIGHT, error))
            return false;
        show_signal(view, TN_PASS_MAIN, show == TN_SHOW_MASK ? TN_SIGNAL_MASK : TN_SIGNAL_VALUE,
                    view_request->layer);
        return true;
    case TN_SHOW_DENSITY:
        return resolve_as(view, view_request, TN_OUTPUT_DENSITY, error);
    default:
        if (show >= TN_SHOW_MAP)
            return resolve_as(view, view_request, show - TN_SHOW_MAP, error);
        view->channel = show - TN_SHOW_CHANNEL;
        return resolve_as(view, view_request, TN_OUTPUT_RGBA, error);
    }
}

static bool bind_inputs(TnResolvedView *view, TnInputs *inputs, GError **error)
{
    g_autoptr(TnInputs) none = tn_inputs_new(&(TnInputSource){0});
    if (!tn_inputs_bind(inputs ? inputs : none, view->settings, error))
        return false;
    for (int layer = 0; layer < view->settings->layer_count; layer++)
        if (tn_layer_reads_picture(&view->settings->layers[layer]) && !view->inputs)
            view->inputs = tn_inputs_ref(inputs);
    return true;
}

TnResolvedView *tn_resolved_view_new(const TnViewRequest *view_request, GError **error)
{
    g_autoptr(TnResolvedView) view = g_atomic_rc_box_new0(TnResolvedView);
    view->pass_count = view_request->show == TN_SHOW_TINTED_MASK ? TN_MAX_PASSES : 1;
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
    tn_settings_unref(view->settings);
}

void tn_resolved_view_unref(TnResolvedView *view)
{
    g_atomic_rc_box_release_full(view, clear_view);
}

bool tn_resolved_view_equal(const TnResolvedView *a, const TnResolvedView *b)
{
    /* Bytes are compared, padding too: the worst that can come of it is a needless render. */
    return a->kind == b->kind && a->channel == b->channel && a->inputs == b->inputs &&
           a->pass_count == b->pass_count && tn_settings_equal(a->settings, b->settings) &&
           memcmp((const char *)a->passes, (const char *)b->passes, sizeof a->passes) == 0;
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
    TnResolvedView *simple = g_atomic_rc_box_new(TnResolvedView);
    memcpy(simple, view, sizeof *view);
    TnSettings *settings = simple->settings = copy_settings(view->settings);
    if (simple->inputs)
        tn_inputs_ref(simple->inputs);
    int total = 0, samples = settings->antialias * settings->antialias;
    bool occluded = drop_occlusion(&settings->map);
    for (int map = 0; map < simple->passes[TN_PASS_MAIN].map_count; map++)
        occluded |= drop_occlusion(&simple->passes[TN_PASS_MAIN].maps[map]);
    settings->antialias = 1;
    for (int layer = 0; layer < settings->layer_count; layer++)
        total += simplify_noise(&settings->layers[layer].noise) * samples;
    *saving = total / settings->layer_count * (occluded ? OCCLUSION_COST : 1);
    return simple;
}
