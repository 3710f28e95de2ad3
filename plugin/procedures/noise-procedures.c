/* The procedures that render. Each run mode has its own way to a request; all end in carry_out. */
#include "plugin/procedures/procedures.h"

#include "core/recipe/diagnostics/warnings.h"
#include "plugin/document/added-layers.h"
#include "plugin/document/checks.h"
#include "plugin/document/image-layers.h"
#include "plugin/procedures/call-context.h"
#include "plugin/procedures/input-picker.h"
#include "plugin/procedures/last-exports.h"
#include "plugin/procedures/last-values.h"
#include "plugin/render/render-drawable.h"
#include "plugin/render/render-material.h"
#include "plugin/render/render-stack.h"
#include "ui/dialog.h"

#include <glib/gi18n-lib.h>

const char *const tn_basic_keys[TN_MAX_ARGUMENTS] = {
    "type", "combine", "frequency", "octaves", "lacunarity", "gain", "offset", "invert", "seed",
};

static bool make_stack(TnCall *call, const TnRenderOptions *options, const TnRequest *request,
                       const TnFrame *frame, const TnRecipe *recipe, GError **error)
{
    bool animated = request->into == TN_INTO_ANIMATION;
    TnStack stack = {frame->width, frame->height, frame->depth, animated ? 8 : request->volume_bits,
                     animated ? request->frame_rate : 0};
    call->made_image = tn_render_stack(options, &stack, recipe, error);
    if (call->made_image != TN_NONE && call->mode != GIMP_RUN_NONINTERACTIVE)
        gimp_display_new(call->made_image);
    return call->made_image != TN_NONE;
}

static void follow(const TnCallContext *context, const TnRequest *request)
{
    if (context->canvas.picker.follow)
        context->canvas.picker.follow(context->canvas.picker.data, request);
}

/* The dialog shows these itself. */
static void warn(const TnRecipe *recipe, TnDestination destination, const TnFrame *frame)
{
    g_auto(GStrv) warnings = tn_recipe_warnings(recipe, destination, frame);
    for (char **warning = warnings; *warning; warning++)
        gimp_message(*warning);
}

/* The user may have closed or deleted things while the dialog was open. */
static bool check_still_there(const TnCallContext *context, const TnRequest *request,
                              GError **error)
{
    bool updates = tn_request_updates(request, &context->canvas);
    if (updates && request->into == TN_INTO_MATERIAL)
        return tn_check_drawable(context->image, context->owner.item, error);
    return (tn_into_is_stack(request->into) && !updates) || tn_check_image(context->image, error);
}

/* The dialog's OK on what it rendered before is an update too, unless a selection limits it. */
static bool updates_drawable(const TnCall *call, const TnCallContext *context, bool complete)
{
    return context->owner.recipe && context->owner.item == context->drawable &&
           (complete ||
            (call->mode != GIMP_RUN_NONINTERACTIVE && gimp_selection_is_empty(context->image)));
}

/* A new layer goes above the active one. In a group that it reads, it would become its own input.
 */
static void step_out_of_inputs(TnImage image, const TnRecipe *recipe)
{
    g_autoptr(TnItems) active = tn_image_active_items(image);
    if (active->len == 0 || gimp_item_get_parent(tn_item_at(active, 0)) == TN_NONE)
        return;
    g_autoptr(TnItems) inputs = tn_inputs_of(image, recipe);
    for (TnItem group = gimp_item_get_parent(tn_item_at(active, 0)); group != TN_NONE;
         group = gimp_item_get_parent(group)) {
        if (tn_items_contain(inputs, group))
            tn_image_set_active_items(image,
                                      g_array_append_val(g_array_set_size(active, 0), group));
    }
}

/* `complete` is for a drawable: see TnRenderOptions. */
static bool render_request(TnCall *call, TnCallContext *context, const TnRequest *request,
                           bool complete, GError **error)
{
    const TnCanvas *canvas = &context->canvas;
    follow(context, request);
    if (!tn_request_check(request, canvas, error) || !check_still_there(context, request, error))
        return false;

    tn_backdrop_remove_leftover(context->image,
                                request->into == TN_INTO_DRAWABLE ? context->drawable : TN_NONE);
    gimp_progress_init(_("Rendering noise"));
    g_autoptr(TnRecipe) recipe = tn_request_recipe(request);
    bool updates = tn_request_updates(request, canvas);
    TnFrame frame = tn_request_frame(request, canvas);
    TnRenderOptions options = {.image = context->image,
                               .input_image = context->image,
                               .inputs = &context->inputs,
                               .destination = tn_request_destination(request, canvas),
                               .depth = frame.depth,
                               .complete = complete || updates,
                               .hides_tints = call->mode == GIMP_RUN_INTERACTIVE};
    if (call->mode == GIMP_RUN_NONINTERACTIVE)
        warn(recipe, options.destination, &frame);
    if (request->into == TN_INTO_LAYER || (request->into == TN_INTO_MATERIAL && !updates))
        step_out_of_inputs(context->image, recipe);
    const TnRecipeOwner *old = &context->owner;
    switch (request->into) {
    case TN_INTO_DRAWABLE:
        return updates_drawable(call, context, complete)
                   ? tn_update_drawable(&options, context->drawable, old->recipe, recipe, error)
                   : tn_render_into(&options, context->drawable, recipe, error);
    case TN_INTO_LAYER:
        return tn_render_layer(&options, recipe, error);
    case TN_INTO_CHANNEL:
        return tn_render_channel(&options, recipe, error);
    case TN_INTO_MATERIAL:
        call->made_layer = updates ? old->item : tn_render_material(&options, recipe, error);
        return updates ? tn_update_material(&options, old->item, old->recipe, recipe, error)
                       : call->made_layer != TN_NONE;
    default:
        return updates ? tn_update_stack(&options, old->recipe, recipe, error)
                       : make_stack(call, &options, request, &frame, recipe, error);
    }
}

static bool carry_out(TnCall *call, TnCallContext *context, const TnRequest *request, bool complete,
                      GError **error)
{
    tn_remove_unused_layers(context, request->recipe);
    bool done = render_request(call, context, request, complete, error);
    if (!done)
        tn_remove_unused_layers(context, NULL);
    return done;
}

static bool open_context(const TnCall *call, TnInto into, TnCallContext *context, GError **error)
{
    if (into != TN_INTO_VOLUME && !tn_check_image(call->image, error))
        return false;
    tn_call_context_open(context, call->image, call->drawable, call->drawable_count);
    return true;
}

static bool read_recipe(const char *text, TnRequest *request, GError **error)
{
    tn_request_clear(request);
    request->recipe = tn_recipe_parse(text, -1, error);
    return request->recipe != NULL;
}

static void find_owner_for_user(TnCallContext *context)
{
    g_autoptr(GError) damage = NULL;
    if (context->image != TN_NONE && tn_check_drawable(context->image, context->drawable, NULL) &&
        !tn_call_context_find_owner(context, &damage))
        g_message(_("%s\nThe last values are used."), damage->message);
}

/* Editing again: the recipe of what the drawable is part of, back into that. A mask without a
 * recipe of its own is about to get one. */
static void start_from_drawable(TnCallContext *context, TnRequest *request)
{
    const TnRecipeOwner *owner = &context->owner;
    bool is_layer = gimp_item_is_valid(context->drawable) && gimp_item_is_layer(context->drawable);
    if (owner->recipe && (owner->item == context->drawable || !context->canvas.drawable_is_mask)) {
        request->into = context->canvas.owner.kind;
        request->in_place = true;
        if (request->into == TN_INTO_DRAWABLE && owner->item != context->drawable)
            tn_call_context_take_owner(context);
        tn_request_adopt(request, owner->recipe);
    } else if (!context->canvas.drawable_problem &&
               (!is_layer ||
                (request->into == TN_INTO_MATERIAL && context->canvas.image_is_gray))) {
        request->into = TN_INTO_DRAWABLE;
    }
}

/* The last recipe may read a painting that only another image has. */
static void start_from_what_renders(const TnCallContext *context, TnRequest *request)
{
    g_autoptr(TnSettings) settings = NULL;
    if (request->in_place ||
        !(settings = tn_recipe_resolve(request->recipe, (TnDestination){0}, NULL)) ||
        tn_inputs_check(&context->canvas.inputs, settings, NULL))
        return;
    tn_request_clear(request);
    request->recipe = tn_recipe_new();
}

static bool run_dialog(TnCallContext *context, TnRequest *request)
{
    g_auto(TnMaterialChoices) choices = {0};
    if (context->image != TN_NONE)
        tn_recall_material_export(context->image, TN_NONE, &choices);
    if (!choices.path)
        choices.path = tn_suggest_export_path(context->image, "", "material");
    bool exported = false;
    context->canvas.export_choices = &choices;
    context->canvas.exported = &exported;
    follow(context, request);
    tn_backdrop_remove_leftover(context->image, TN_NONE);
    bool accepted = tn_dialog_run(&context->canvas, request);
    context->canvas.export_choices = NULL;
    context->canvas.exported = NULL;

    if (exported && context->image != TN_NONE && gimp_image_is_valid(context->image))
        tn_keep_material_export(context->image, TN_NONE, &choices);
    if (!accepted) {
        tn_remove_unused_channels(context);
        tn_remove_unused_layers(context, NULL);
    }
    return accepted;
}

/* Runs with the dialog or the last values. `into` is what the procedure itself makes, and `text` a
 * recipe for the dialog to start from, if it is not empty. */
static bool run_for_user(TnCall *call, TnInto into, const char *text, GError **error)
{
    g_auto(TnCallContext) context = {0};
    if (!open_context(call, into, &context, error))
        return false;
    bool interactive = call->mode == GIMP_RUN_INTERACTIVE;
    g_auto(TnRequest) request = tn_last_values_load();
    find_owner_for_user(&context);
    if (interactive) {
        request.in_place = false;
        if (!*text) {
            start_from_drawable(&context, &request);
            start_from_what_renders(&context, &request);
        } else if (!read_recipe(text, &request, error)) {
            return false;
        }
    }
    if (into == TN_INTO_MATERIAL || (into == TN_INTO_VOLUME && !tn_into_is_stack(request.into)))
        request.into = into;

    if (interactive) {
        if (!run_dialog(&context, &request))
            return false;
        request.in_place = tn_request_updates(&request, &context.canvas);
        tn_last_values_save(&request);
    }
    return carry_out(call, &context, &request, false, error);
}

static bool run_for_script(TnCall *call, const TnRequest *request, GError **error)
{
    g_auto(TnCallContext) context = {0};
    return open_context(call, request->into, &context, error) &&
           carry_out(call, &context, request, false, error);
}

static bool run_with_recipe(TnCall *call, TnInto into, GError **error)
{
    const char *text = call->values[0].text;
    if (call->mode != GIMP_RUN_NONINTERACTIVE)
        return run_for_user(call, into, text, error);

    g_auto(TnRequest) request = {.into = into};
    return read_recipe(text, &request, error) && run_for_script(call, &request, error);
}

bool tn_run_noise(TnCall *call, GError **error)
{
    return run_with_recipe(call, TN_INTO_DRAWABLE, error);
}

bool tn_run_material(TnCall *call, GError **error)
{
    return run_with_recipe(call, TN_INTO_MATERIAL, error);
}

static bool set_from_argument(TnRecipe *recipe, const TnSetting *setting, TnValue value,
                              GError **error)
{
    if (value.text)
        return tn_recipe_set_text(recipe, TN_WHOLE_RECIPE, setting, value.text, error);
    return (setting->derive && value.number == TN_AUTOMATIC) ||
           tn_recipe_set(recipe, TN_WHOLE_RECIPE, setting, value.number, error);
}

bool tn_run_basic(TnCall *call, GError **error)
{
    if (call->mode != GIMP_RUN_NONINTERACTIVE)
        return run_for_user(call, TN_INTO_DRAWABLE, "", error);

    g_auto(TnRequest) request = {.recipe = tn_recipe_new(), .into = TN_INTO_DRAWABLE};
    for (int i = 0; i < TN_MAX_ARGUMENTS; i++) {
        if (!set_from_argument(request.recipe, tn_setting_find(tn_basic_keys[i]), call->values[i],
                               error))
            return false;
    }
    return run_for_script(call, &request, error);
}

bool tn_run_slices(TnCall *call, GError **error)
{
    const TnValue *values = call->values;
    const char *text = values[4].text;
    if (call->mode != GIMP_RUN_NONINTERACTIVE)
        return run_for_user(call, TN_INTO_VOLUME, text, error);

    g_auto(TnRequest) request = {.into = TN_INTO_VOLUME,
                                 .volume_width = (int)values[0].number,
                                 .volume_height = (int)values[1].number,
                                 .volume_depth = (int)values[2].number,
                                 .volume_bits = (int)values[3].number};
    return read_recipe(text, &request, error) && run_for_script(call, &request, error);
}

bool tn_run_update(TnCall *call, GError **error)
{
    g_auto(TnCallContext) context = {0};
    if (!tn_check_drawable(call->image, call->drawable, error))
        return false;
    tn_call_context_open(&context, call->image, call->drawable, 1);
    if (!tn_call_context_find_owner(&context, error))
        return false;
    if (!context.owner.recipe) {
        g_autofree char *name = gimp_item_get_name(call->drawable);
        return tn_refuse(error,
                         _("\"%s\" is no part of anything that Tileable Noise has rendered, so "
                           "there is nothing to update."),
                         name);
    }

    g_auto(TnRequest) request = {.into = context.canvas.owner.kind, .in_place = true};
    tn_request_adopt(&request, context.owner.recipe);
    g_autoptr(TnRecipe) stored = request.recipe;
    request.recipe = tn_recipe_lay_over(stored, call->values[0].text, error);
    if (!request.recipe)
        return false;
    if (request.into == TN_INTO_DRAWABLE)
        tn_call_context_take_owner(&context);
    return carry_out(call, &context, &request, true, error);
}
