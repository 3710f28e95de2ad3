/* Applies the user's edits to the dialog's recipe, with undo, and notifies the widgets. */
#include "ui/model.h"

#include "core/editing/dial-links.h"
#include "core/recipe/model/layers.h"
#include "core/recipe/resolve/material-maps.h"

enum { UNDO_STEPS = 100 };

/* With less jitter than this, a grid is seen as a grid. */
static const double REGULAR_JITTER = 0.25;

typedef struct {
    TnRecipe *recipe;
    int layer;
} Step;

static void free_step(gpointer data)
{
    Step *step = data;
    tn_recipe_free(step->recipe);
    g_free(step);
}

static void keep_step(const TnModel *model, GQueue *steps)
{
    Step step = {tn_recipe_copy(model->chosen), model->layer};
    g_queue_push_head(steps, g_memdup2(&step, sizeof step));
    if (steps->length > UNDO_STEPS)
        free_step(g_queue_pop_tail(steps));
}

TnModel *tn_model_new(const TnCanvas *canvas, const TnRequest *request)
{
    TnModel *model = g_new0(TnModel, 1);
    model->canvas = canvas;
    model->request = *request;
    model->request.recipe = NULL;
    model->chosen = tn_recipe_copy(request->recipe);
    model->channel = TN_WHOLE_RECIPE;
    model->layer = tn_recipe_main_layer(model->chosen);
    model->on_dials = true;
    model->inputs = tn_inputs_new(&canvas->inputs);
    g_hook_list_init(&model->watchers, sizeof(GHook));
    tn_model_changed(model);
    return model;
}

static void clear_derived(TnModel *model)
{
    g_clear_pointer(&model->request.recipe, tn_recipe_free);
    g_clear_pointer(&model->settings, tn_settings_unref);
    g_clear_pointer(&model->maps, g_ptr_array_unref);
    g_clear_pointer(&model->notice, g_free);
    g_clear_error(&model->problem);
}

void tn_model_free(TnModel *model)
{
    clear_derived(model);
    tn_recipe_free(model->chosen);
    tn_inputs_unref(model->inputs);
    g_queue_clear_full(&model->undo, free_step);
    g_queue_clear_full(&model->redo, free_step);
    g_hook_list_clear(&model->watchers);
    g_free(model);
}

void tn_model_watch(TnModel *model, GHookFunc refresh, void *data)
{
    GHook *hook = g_hook_alloc(&model->watchers);
    hook->func = refresh;
    hook->data = data;
    g_hook_append(&model->watchers, hook);
}

void tn_model_unwatch_all(TnModel *model)
{
    g_hook_list_clear(&model->watchers);
    g_hook_list_init(&model->watchers, sizeof(GHook));
    model->refreshing = true;
}

static void tell_watchers(TnModel *model)
{
    bool was_refreshing = model->refreshing;
    model->refreshing = true;
    g_hook_list_invoke(&model->watchers, FALSE);
    model->refreshing = was_refreshing;
}

static bool is_regular(const TnRecipe *recipe, int layer)
{
    TnPoints points = (TnPoints)tn_recipe_get(recipe, layer, TN_SETTING(POINTS));
    return tn_recipe_get(recipe, layer, TN_SETTING(TYPE)) == TN_TYPE_WORLEY &&
           (points == TN_POINTS_HEX || points == TN_POINTS_BRICK ||
            (points == TN_POINTS_GRID &&
             tn_recipe_get(recipe, layer, TN_SETTING(JITTER)) < REGULAR_JITTER));
}

/* Slices through bricks or a honeycomb pass through the joints between their courses. */
static bool hold_regular_layouts_still(TnRecipe *recipe)
{
    bool held = false;
    for (int layer = 0; layer < tn_recipe_n_layers(recipe); layer++)
        if (is_regular(recipe, layer) && !tn_recipe_is_set(recipe, layer, TN_SETTING(STILL)))
            held |= tn_recipe_set(recipe, layer, TN_SETTING(STILL), true, NULL);
    return held;
}

TnRecipe *tn_model_result(TnModel *model)
{
    TnRecipe *recipe = tn_recipe_copy(model->chosen);
    model->height_instead = model->destination.gray && tn_recipe_fall_back_on_height(recipe);
    model->held_still =
        model->request.into == TN_INTO_ANIMATION && hold_regular_layouts_still(recipe);
    return recipe;
}

/* Choosing colors for a gray picture can only mean that it is to be colored. */
static bool would_color(const TnModel *model)
{
    return !model->layered && !model->destination.gray &&
           tn_model_get(model, TN_SETTING(OUTPUT)) == TN_OUTPUT_HEIGHT;
}

static void derive(TnModel *model)
{
    TnRequest *request = &model->request;
    tn_recipe_name_controls(model->chosen, true);
    model->destination = tn_request_destination(request, model->canvas);
    model->frame = tn_request_frame(request, model->canvas);
    g_autoptr(TnRecipe) result = request->recipe = tn_model_result(model);
    const TnRecipe *recipe = request->recipe = tn_request_recipe(request);

    int output = (int)tn_recipe_get(recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT));
    model->layered = !tn_recipe_is_plain(recipe);
    model->packed = !model->layered && (tn_map_kind(output)->needs & TN_NEEDS_FOUR_NOISES);
    model->layer = CLAMP(model->layer, 0, tn_recipe_n_layers(recipe) - 1);
    model->on_dials &= tn_recipe_dial_count(recipe, TN_WHOLE_RECIPE) > 0;
    if (!model->packed)
        model->channel = TN_WHOLE_RECIPE;
    if (!model->layered)
        model->solo = TN_SOLO_NONE;

    /* The one time that a change resolves the recipe. All else is handed these settings. */
    model->settings = tn_request_resolve(request, recipe, model->canvas, NULL);
    model->maps = model->settings ? tn_material_maps_of(recipe, model->settings, NULL)
                                  : tn_material_maps(recipe, NULL);
    tn_recipe_which_apply(recipe, model->settings, model->destination, tn_model_edited(model),
                          model->maps && (model->lit || request->into == TN_INTO_MATERIAL),
                          model->applies);
    model->applies[TN_ROW_GRADIENT] |= would_color(model);
    model->applies[TN_ROW_TINT] |= would_color(model);
    tn_request_check_resolved(request, recipe, model->settings, model->canvas, &model->problem);
}

static void update(TnModel *model)
{
    clear_derived(model);
    derive(model);
    tell_watchers(model);
}

void tn_model_changed(TnModel *model)
{
    model->layout++;
    update(model);
}

TnRecipe *tn_model_edit(TnModel *model, const void *undo_key)
{
    if (!undo_key || undo_key != model->last_edit)
        keep_step(model, &model->undo);
    g_queue_clear_full(&model->redo, free_step);
    model->last_edit = undo_key;
    return model->chosen;
}

void tn_model_take(TnModel *model, TnRecipe *changed, const void *undo_key, const GError *refusal)
{
    if (refusal) {
        tn_recipe_free(changed);
        tn_model_warn(model, refusal->message);
        return;
    }
    model->layout += !undo_key || undo_key != model->last_edit;
    tn_recipe_free(tn_model_edit(model, undo_key));
    model->chosen = changed;
    update(model);
}

void tn_model_set(TnModel *model, const TnSetting *setting, double value)
{
    if (model->refreshing || value == tn_model_get(model, setting))
        return;
    bool slides = setting->kind == TN_KIND_NUMBER || setting->kind == TN_KIND_WHOLE;
    g_autoptr(GError) refusal = NULL;
    TnRecipe *recipe = tn_recipe_copy(model->chosen);
    tn_set_keeping_links(recipe, tn_model_edited(model), setting, value, &refusal);
    tn_model_take(model, recipe, slides ? setting : NULL, refusal);
}

/* Both distances default to 0, so a signal that was just picked would seem to do nothing. */
static void start_warp(TnRecipe *recipe, int layer)
{
    const double distance = 0.05;
    const TnSetting *x = TN_SETTING(WARP_X), *y = TN_SETTING(WARP_Y);
    if (tn_recipe_is_set(recipe, layer, x) || tn_recipe_is_set(recipe, layer, y))
        return;
    tn_recipe_set(recipe, layer, x, distance, NULL);
    tn_recipe_set(recipe, layer, y, distance, NULL);
}

void tn_model_set_compound(TnModel *model, const TnSetting *setting, const void *value,
                           const void *undo_key)
{
    if (model->refreshing)
        return;
    g_autoptr(GError) refusal = NULL;
    TnRecipe *recipe = tn_recipe_copy(model->chosen);
    tn_set_compound_keeping_links(recipe, tn_model_edited(model), setting, value, &refusal);
    if ((setting->kind == TN_KIND_GRADIENT || setting->kind == TN_KIND_TINT) && would_color(model))
        tn_recipe_set(recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT), TN_OUTPUT_COLOR, NULL);
    if (setting == TN_SETTING(WARP_BY) && ((const TnSignal *)value)->kind != TN_SIGNAL_NONE)
        start_warp(recipe, tn_model_edited(model));
    tn_model_take(model, recipe, undo_key, refusal);
}

void tn_model_set_exact_gradient(TnModel *model, const TnGradient *gradient)
{
    g_autoptr(GError) refusal = NULL;
    TnRecipe *recipe = tn_recipe_copy(model->chosen);
    tn_recipe_unset(recipe, tn_model_edited(model), TN_SETTING(TINT));
    tn_recipe_set_compound(recipe, tn_model_edited(model), TN_SETTING(GRADIENT), gradient,
                           &refusal);
    if (would_color(model))
        tn_recipe_set(recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT), TN_OUTPUT_COLOR, NULL);
    tn_model_take(model, recipe, NULL, refusal);
}

void tn_model_select(TnModel *model, int layer)
{
    if (model->refreshing || (layer == model->layer && !model->on_dials))
        return;
    model->layer = layer;
    model->on_dials = false;
    model->last_edit = NULL;
    tn_model_changed(model);
}

void tn_model_unset(TnModel *model, const TnSetting *setting)
{
    tn_recipe_unset(tn_model_edit(model, NULL), tn_model_edited(model), setting);
    tn_model_changed(model);
}

void tn_model_replace(TnModel *model, const TnRecipe *recipe, int layer)
{
    TnRecipe *old = tn_model_edit(model, NULL);
    model->chosen = tn_recipe_copy(recipe);
    model->layer = layer;
    model->painting[0] = '\0';
    tn_recipe_free(old);
    tn_model_changed(model);
}

void tn_model_load(TnModel *model, const TnRecipe *recipe)
{
    model->channel = TN_WHOLE_RECIPE;
    model->solo = TN_SOLO_NONE;
    model->on_dials = true;
    tn_model_replace(model, recipe, tn_recipe_main_layer(recipe));
}

void tn_model_reset(TnModel *model)
{
    TnRequest fresh = tn_request_default();
    g_autoptr(TnRecipe) empty = fresh.recipe;
    fresh.recipe = model->request.recipe;
    fresh.into = model->request.into;
    fresh.in_place = model->request.in_place;
    model->request = fresh;
    tn_model_load(model, empty);
}

static void take_step(TnModel *model, GQueue *from, GQueue *to)
{
    if (g_queue_is_empty(from))
        return;
    keep_step(model, to);
    g_autofree Step *step = g_queue_pop_head(from);
    tn_recipe_free(model->chosen);
    model->chosen = step->recipe;
    model->layer = step->layer;
    model->last_edit = NULL;
    model->playing = false;
    model->painting[0] = '\0';
    tn_model_changed(model);
}

void tn_model_undo(TnModel *model)
{
    take_step(model, &model->undo, &model->redo);
}

void tn_model_redo(TnModel *model)
{
    take_step(model, &model->redo, &model->undo);
}

static void set_notice(TnModel *model, const char *notice, bool warning)
{
    g_free(model->notice);
    model->notice = g_utf8_make_valid(notice, -1);
    model->notice_is_warning = warning;
    tell_watchers(model);
}

void tn_model_tell(TnModel *model, const char *notice)
{
    set_notice(model, notice, false);
}

void tn_model_warn(TnModel *model, const char *notice)
{
    set_notice(model, notice, true);
}

void tn_model_renew_inputs(TnModel *model)
{
    bool read = false;
    for (int i = 0; model->settings && i < model->settings->layer_count; i++)
        read |= tn_layer_reads_picture(&model->settings->layers[i]);
    g_autoptr(TnInputs) old = model->inputs;
    model->inputs = tn_inputs_renew(old);
    if (!read)
        return;
    model->inputs_read++;
    char *notice = g_steal_pointer(&model->notice);
    clear_derived(model);
    derive(model);
    model->notice = notice;
    tell_watchers(model);
}

void tn_model_paint(TnModel *model, const char *picture)
{
    g_strlcpy(model->painting, picture, sizeof model->painting);
    model->playing = false;
    tn_model_renew_inputs(model);
    tn_model_changed(model);
}

int tn_model_edited(const TnModel *model)
{
    if (model->layered)
        return model->layer;
    return model->channel == TN_WHOLE_RECIPE ? TN_WHOLE_RECIPE
                                             : TN_NOISE_OF_CHANNEL(model->channel);
}

const char *tn_model_layer_name(const TnModel *model, int layer)
{
    return model->layered ? tn_recipe_layer_name(model->chosen, layer) : "base";
}

const TnNoise *tn_model_noise(const TnModel *model)
{
    return model->settings
               ? &model->settings->layers[model->layered ? model->layer : MAX(model->channel, 0)]
                      .noise
               : NULL;
}

double tn_model_get(const TnModel *model, const TnSetting *setting)
{
    return tn_recipe_get(model->request.recipe, tn_model_edited(model), setting);
}

const void *tn_model_get_compound(const TnModel *model, const TnSetting *setting)
{
    return tn_recipe_get_compound(model->request.recipe, tn_model_edited(model), setting);
}

bool tn_model_is_set(const TnModel *model, const TnSetting *setting)
{
    return tn_recipe_is_set(model->chosen, tn_model_edited(model), setting);
}

bool tn_model_applies(const TnModel *model, const TnSetting *setting)
{
    return model->applies[setting - tn_settings_table(NULL)];
}
