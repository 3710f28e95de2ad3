#include "plugin/request/request.h"

#include "core/recipe/model/dials.h"
#include "core/recipe/model/layers.h"
#include "core/recipe/resolve/material-maps.h"

#include <glib/gi18n-lib.h>

/* Cells along one loop of an animation. A volume's default, as many as across the width, would
 * flicker. */
static const double CALM_FREQUENCY_Z = 2;

TnRequest tn_request_default(void)
{
    return (TnRequest){.recipe = tn_recipe_new(),
                       .into = TN_INTO_DRAWABLE,
                       .volume_width = 64,
                       .volume_height = 64,
                       .volume_depth = 64,
                       .volume_bits = 8,
                       .frames = 48,
                       .frame_rate = 25};
}

void tn_request_clear(TnRequest *request)
{
    g_clear_pointer(&request->recipe, tn_recipe_free);
}

bool tn_into_is_stack(TnInto into)
{
    return into == TN_INTO_VOLUME || into == TN_INTO_ANIMATION;
}

bool tn_request_updates(const TnRequest *request, const TnCanvas *canvas)
{
    return request->in_place && request->into == canvas->owner.kind &&
           request->into != TN_INTO_DRAWABLE;
}

/* An animation has no map of opacity, so its frames take that as their alpha. */
static void give_frames_alpha(TnRecipe *recipe)
{
    bool has_holes = false;
    for (int layer = 0; layer < tn_recipe_n_layers(recipe); layer++)
        has_holes |= tn_recipe_is_set(recipe, layer, tn_channel_setting(TN_SURFACE_ALPHA)) &&
                     tn_recipe_get(recipe, layer, TN_SETTING(ENABLED));
    if (!has_holes || tn_recipe_is_set(recipe, TN_WHOLE_RECIPE, TN_SETTING(PACK)) ||
        tn_recipe_get(recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT)) != TN_OUTPUT_COLOR)
        return;
    tn_recipe_set_text(recipe, TN_WHOLE_RECIPE, TN_SETTING(PACK), "color,opacity", NULL);
    tn_recipe_set(recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT), TN_OUTPUT_PACK, NULL);
}

TnRecipe *tn_request_recipe(const TnRequest *request)
{
    TnRecipe *recipe = tn_recipe_copy(request->recipe);
    const TnSetting *frequency_z = TN_SETTING(FREQUENCY_Z);
    for (int layer = 0; layer < tn_recipe_n_layers(recipe); layer++) {
        if (request->into == TN_INTO_ANIMATION && !tn_recipe_is_set(recipe, layer, frequency_z) &&
            !tn_recipe_layer_is_group(recipe, layer))
            tn_recipe_set(recipe, layer, frequency_z, CALM_FREQUENCY_Z, NULL);
    }
    if (request->into == TN_INTO_ANIMATION)
        give_frames_alpha(recipe);
    return recipe;
}

void tn_request_adopt(TnRequest *request, const TnRecipe *rendered)
{
    tn_request_clear(request);
    TnRecipe *recipe = request->recipe = tn_recipe_copy(rendered);
    if (request->into != TN_INTO_ANIMATION)
        return;
    const TnSetting *frequency_z = TN_SETTING(FREQUENCY_Z);
    for (int layer = 0; layer < tn_recipe_n_layers(recipe); layer++) {
        double in_force = tn_recipe_get(recipe, layer, frequency_z);
        if (tn_recipe_layer_is_group(recipe, layer) ||
            tn_recipe_formula(recipe, layer, frequency_z))
            continue;
        if (in_force == CALM_FREQUENCY_Z)
            tn_recipe_unset(recipe, layer, frequency_z);
        else
            tn_recipe_set(recipe, layer, frequency_z, in_force, NULL);
    }
}

TnDestination tn_request_destination(const TnRequest *request, const TnCanvas *canvas)
{
    TnDestination destination = {.gray = canvas->image_is_gray,
                                 .whole = !canvas->image_is_float,
                                 .stack = tn_into_is_stack(request->into)};
    if (request->into == TN_INTO_DRAWABLE)
        destination.gray = canvas->drawable_is_gray;
    if (request->into == TN_INTO_CHANNEL)
        destination.gray = true;
    if (destination.stack && !tn_request_updates(request, canvas)) {
        destination.gray = false;
        destination.whole =
            request->into == TN_INTO_ANIMATION || request->volume_bits != TN_SAMPLE_FLOAT;
    }
    return destination;
}

TnFrame tn_request_frame(const TnRequest *request, const TnCanvas *canvas)
{
    const TnOwnerInfo *owner = &canvas->owner;
    if (tn_request_updates(request, canvas))
        return (TnFrame){.width = owner->width, .height = owner->height, .depth = owner->depth};
    switch (request->into) {
    case TN_INTO_DRAWABLE:
        return (TnFrame){.width = canvas->drawable_width, .height = canvas->drawable_height};
    case TN_INTO_VOLUME:
        return (TnFrame){.width = request->volume_width,
                         .height = request->volume_height,
                         .depth = request->volume_depth};
    case TN_INTO_ANIMATION:
        return (TnFrame){
            .width = request->animation_width ? request->animation_width : canvas->image_width,
            .height = request->animation_height ? request->animation_height : canvas->image_height,
            .depth = request->frames};
    default:
        return (TnFrame){.width = canvas->image_width, .height = canvas->image_height};
    }
}

static guint64 count_voxels(const TnFrame *frame)
{
    return (guint64)frame->width * frame->height * frame->depth;
}

guint64 tn_request_bytes(const TnRequest *request, const TnCanvas *canvas,
                         const TnSettings *settings)
{
    TnFrame frame = tn_request_frame(request, canvas);
    int sample_bytes = request->into == TN_INTO_VOLUME ? request->volume_bits / 8 : 1;
    return count_voxels(&frame) * tn_map_channels(&settings->map) * sample_bytes;
}

bool tn_check_count(const char *name, int count, int most, GError **error)
{
    return (count >= 1 && count <= most) ||
           tn_refuse(error, _("%s is %d, but must be from 1 to %d."), name, count, most);
}

bool tn_stack_check_size(const TnFrame *frame, GError **error)
{
    if (!tn_check_count("width", frame->width, TN_MAX_STACK_SIDE, error) ||
        !tn_check_count("height", frame->height, TN_MAX_STACK_SIDE, error) ||
        !tn_check_count("depth", frame->depth, TN_MAX_DEPTH, error))
        return false;
    return count_voxels(frame) <= TN_MAX_STACK_VOXELS ||
           tn_refuse(error,
                     _("%d × %d × %d is too large: a stack of layers holds %d voxels at most, as "
                       "1024 × 1024 × 1024 has. The tilenoise command can write larger files."),
                     frame->width, frame->height, frame->depth, TN_MAX_STACK_VOXELS);
}

/* Each slice keeps a recipe of its own, whose z lies up to one loop further on. */
static bool check_room_along_z(const TnRecipe *recipe, GError **error)
{
    const TnSetting *z = TN_SETTING(Z);
    int noises = tn_recipe_is_plain(recipe) ? TN_MAX_CHANNELS : 0;
    for (int layer = TN_WHOLE_RECIPE; layer < noises; layer++) {
        if (tn_recipe_get(recipe, layer < 0 ? layer : TN_NOISE_OF_CHANNEL(layer), z) > z->max - 1)
            return tn_refuse(error, _("In a stack of layers, z may be %.0f at most."), z->max - 1);
    }
    return true;
}

static bool check_stack(const TnRequest *request, const TnCanvas *canvas, GError **error)
{
    int bits = request->volume_bits;
    TnFrame frame = tn_request_frame(request, canvas);
    if (!tn_request_updates(request, canvas)) {
        if (request->into == TN_INTO_VOLUME && bits != 8 && bits != 16 && bits != 32)
            return tn_refuse(error, _("bits is %d, but must be 8, 16 or 32."), bits);
        if (!tn_stack_check_size(&frame, error))
            return false;
    }
    return check_room_along_z(request->recipe, error);
}

static bool check_material(const TnRecipe *recipe, const TnSettings *settings,
                           TnDestination destination, GError **error)
{
    g_autoptr(GPtrArray) maps = tn_material_maps_of(recipe, settings, error);
    return maps && tn_material_check(maps, settings, destination, error);
}

bool tn_request_check(const TnRequest *request, const TnCanvas *canvas, GError **error)
{
    g_autoptr(TnRecipe) recipe = tn_request_recipe(request);
    g_autoptr(TnSettings) settings = tn_request_resolve(request, recipe, canvas, NULL);
    return tn_request_check_resolved(request, recipe, settings, canvas, error);
}

TnSettings *tn_request_resolve(const TnRequest *request, const TnRecipe *recipe,
                               const TnCanvas *canvas, GError **error)
{
    TnDestination destination = tn_request_destination(request, canvas);
    /* Each of a material's maps is checked by itself, whatever the recipe's own output is. */
    if (request->into == TN_INTO_MATERIAL)
        destination = (TnDestination){0};
    return tn_recipe_resolve(recipe, destination, error);
}

bool tn_request_check_resolved(const TnRequest *request, const TnRecipe *recipe,
                               const TnSettings *settings, const TnCanvas *canvas, GError **error)
{
    const char *problem = request->into == TN_INTO_DRAWABLE     ? canvas->drawable_problem
                          : tn_request_updates(request, canvas) ? canvas->owner.problem
                                                                : NULL;
    if (problem)
        return tn_refuse(error, "%s", problem);
    if (tn_into_is_stack(request->into) && !check_stack(request, canvas, error))
        return false;

    TnDestination destination = tn_request_destination(request, canvas);
    if (request->into == TN_INTO_MATERIAL && destination.gray)
        return tn_refuse(error, _("A material needs an RGB image, and this one is grayscale. "
                                  "Choose Image > Mode > RGB first."));
    if (!settings) {
        tn_settings_unref(tn_request_resolve(request, recipe, canvas, error));
        return false;
    }
    return (request->into != TN_INTO_MATERIAL ||
            check_material(recipe, settings, destination, error)) &&
           (!canvas->picker.import ||
            canvas->picker.import(canvas->picker.data, settings, error)) &&
           tn_inputs_check(&canvas->inputs, settings, error);
}
