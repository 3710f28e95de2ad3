#include "plugin/render/transaction.h"

#include "plugin/document/checks.h"
#include "plugin/document/image-inputs.h"
#include "plugin/document/parasites.h"
#include "plugin/pixels/storage.h"
#include "plugin/render/paint-targets.h"

#include <glib/gi18n-lib.h>

typedef struct {
    TnItem drawable;
    TnTargetAge age;
    TnRecipe *recipe;
    /* Its drawable is a stand-in if the target is to gain alpha: a shadow has alpha only if its
     * layer has, and the layer may not gain it before the end. */
    TnCoat coat;
} Target;

struct TnChange {
    TnOrder order;
    GArray *targets;
    bool selected; /* the image has a selection */
    GeglRectangle area;
    bool committed;
};

TnItem tn_layer_new(TnImage image, const char *name, int width, int height)
{
    GimpImageType type =
        gimp_image_get_base_type(image) == GIMP_GRAY ? GIMP_GRAYA_IMAGE : GIMP_RGBA_IMAGE;
    return gimp_layer_new(image, name, width, height, type, 100,
                          gimp_image_get_default_new_layer_mode(image));
}

TnChange *tn_change_new(const TnOrder *order)
{
    TnChange *change = g_new0(TnChange, 1);
    change->order = *order;
    change->targets = g_array_sized_new(FALSE, FALSE, sizeof(Target), 1);
    change->selected = !gimp_selection_is_empty(order->image);
    return change;
}

void tn_change_free(TnChange *change)
{
    for (guint i = 0; i < change->targets->len; i++) {
        const Target *target = &g_array_index(change->targets, Target, i);
        if (target->coat.drawable != target->drawable)
            gimp_item_delete(target->coat.drawable);
        if (target->age == TN_TARGET_NEW && !change->committed)
            gimp_item_delete(target->drawable);
        tn_recipe_free(target->recipe);
    }
    g_array_unref(change->targets);
    g_free(change);
}

void tn_change_add(TnChange *change, TnItem drawable, TnTargetAge age, int slice,
                   const TnRecipe *recipe)
{
    /* Only a merge can be undone, and only a merge heeds the selection. */
    bool shadow = age == TN_TARGET_OLD || (change->selected && !change->order.complete);
    Target target = {drawable, age, tn_recipe_copy(recipe),
                     .coat = {.drawable = drawable, .slice = slice, .shadow = shadow}};
    g_array_append_val(change->targets, target);
}

static Target *target_at(const TnChange *change, guint index)
{
    return &g_array_index(change->targets, Target, index);
}

static bool check_targets(TnChange *change, GError **error)
{
    for (guint i = 0; i < change->targets->len; i++) {
        const Target *target = target_at(change, i);
        if (target->age != TN_TARGET_OLD)
            continue;
        if (!tn_check_writable(change->order.image, target->drawable, error) ||
            (!change->order.complete && !tn_check_selected(target->drawable, &change->area, error)))
            return false;
    }
    return tn_check_image(change->order.image, error);
}

static bool make_room_for_alpha(TnImage image, Target *target, GError **error)
{
    TnItem layer = target->drawable;
    if (gimp_layer_get_lock_alpha(layer)) {
        g_autofree char *name = gimp_item_get_name(layer);
        return tn_refuse(error, _("The output has four channels, and in \"%s\" alpha is locked."),
                         name);
    }
    if (!gimp_drawable_has_alpha(layer)) {
        target->coat.shadow = false;
        target->coat.drawable = tn_layer_new(image, "", gimp_drawable_get_width(layer),
                                             gimp_drawable_get_height(layer));
    }
    return true;
}

/* Resolves each target's recipe for its map, and leaves the first's in `settings`. */
static bool list_maps(TnChange *change, TnPass *pass, TnSettings *settings, GError **error)
{
    pass->map_count = (int)change->targets->len;
    for (int i = pass->map_count - 1; i >= 0; i--) {
        Target *target = target_at(change, i);
        if (!tn_recipe_resolve(target->recipe, change->order.destination, settings, error))
            return false;
        pass->maps[i] = settings->map;
        target->coat.map = i;
    }
    return true;
}

static bool paint_coats(TnChange *change, const TnPass *pass, GError **error)
{
    g_autoptr(GArray) coats = g_array_new(FALSE, FALSE, sizeof(TnCoat));
    for (guint i = 0; i < change->targets->len; i++) {
        Target *target = target_at(change, i);
        if (target->age == TN_TARGET_OLD && tn_map_channels(&pass->maps[target->coat.map]) == 4 &&
            !make_room_for_alpha(change->order.image, target, error))
            return false;
        g_array_append_val(coats, target->coat);
    }
    return tn_paint(pass, (TnCoat *)coats->data, (int)coats->len, error);
}

bool tn_change_paint(TnChange *change, const TnRecipe *stack, GError **error)
{
    TnSettings settings;
    TnPass pass = {.settings = &settings, .map_count = 1, .depth = change->order.depth};
    if (!check_targets(change, error) ||
        !(stack ? tn_recipe_resolve(stack, change->order.destination, &settings, error)
                : list_maps(change, &pass, &settings, error)))
        return false;
    pass.maps[0] = settings.map;
    pass.area = change->area;

    TnInputSource paintings = tn_paintings_of(&change->order.painted_in);
    g_autoptr(TnInputs) inputs = tn_inputs_new(&paintings);
    /* The image is in use meanwhile: a layer may have been locked or deleted by the end. */
    if (!tn_inputs_bind(inputs, &settings, error) || !paint_coats(change, &pass, error) ||
        !check_targets(change, error))
        return false;
    change->area = pass.area;
    return true;
}

void tn_change_begin_commit(TnChange *change)
{
    change->committed = true;
    gimp_image_undo_group_start(change->order.image);
}

static void add_alpha(const Target *target, GeglRectangle area)
{
    gimp_layer_add_alpha(target->drawable);
    g_autoptr(GeglBuffer) from = tn_storage_open(target->coat.drawable, false);
    g_autoptr(GeglBuffer) to = tn_storage_open(target->drawable, true);
    if (area.width == 0)
        area = *gegl_buffer_get_extent(from);
    tn_storage_copy(from, &area, to, area.x, area.y);
}

static bool commit_target(const TnChange *change, const Target *target, GError **error)
{
    TnItem drawable = target->drawable;
    bool stood_in = target->coat.drawable != drawable;
    if (stood_in)
        add_alpha(target, change->area);
    if (stood_in || target->coat.shadow) {
        if (!gimp_drawable_merge_shadow(drawable, TRUE))
            return tn_pass_on_failure(error);
        gimp_drawable_free_shadow(drawable);
    }
    gimp_drawable_update(drawable, 0, 0, gimp_drawable_get_width(drawable),
                         gimp_drawable_get_height(drawable));
    tn_attach_recipe(drawable, target->recipe);
    return true;
}

static bool commit_targets(const TnChange *change, GError **error)
{
    for (guint i = 0; i < change->targets->len; i++) {
        if (!commit_target(change, target_at(change, i), error))
            return false;
    }
    return true;
}

/* A merge spares the image's inactive components, which in a new layer would stay black. */
static bool commit_all_components(const TnChange *change, GError **error)
{
    TnImage image = change->order.image;
    bool gray = gimp_image_get_base_type(image) == GIMP_GRAY;
    GimpChannelType components[] = {GIMP_CHANNEL_ALPHA, gray ? GIMP_CHANNEL_GRAY : GIMP_CHANNEL_RED,
                                    GIMP_CHANNEL_GREEN, GIMP_CHANNEL_BLUE};
    int count = gray ? 2 : 4;
    bool active[G_N_ELEMENTS(components)];
    for (int i = 0; i < count; i++) {
        active[i] = gimp_image_get_component_active(image, components[i]);
        if (!active[i])
            gimp_image_set_component_active(image, components[i], TRUE);
    }
    bool done = commit_targets(change, error);
    for (int i = 0; i < count; i++) {
        if (!active[i])
            gimp_image_set_component_active(image, components[i], FALSE);
    }
    return done;
}

static bool commit_past_selection(const TnChange *change, GError **error)
{
    TnImage image = change->order.image;
    g_autoptr(TnItems) active = tn_image_active_items(image);
    TnItem saved = gimp_selection_save(image);
    gimp_selection_none(image);
    bool done = commit_all_components(change, error);
    gimp_context_push();
    gimp_context_set_feather(FALSE);
    gimp_image_select_item(image, GIMP_CHANNEL_OP_REPLACE, saved);
    gimp_context_pop();
    gimp_image_remove_channel(image, saved);
    tn_image_set_active_items(image, active);
    return done;
}

bool tn_change_end_commit(TnChange *change, GError **error)
{
    bool done = false;
    if (change->order.complete && !gimp_selection_is_empty(change->order.image))
        done = commit_past_selection(change, error);
    else if (change->order.complete || target_at(change, 0)->age != TN_TARGET_OLD)
        done = commit_all_components(change, error);
    else
        done = commit_targets(change, error);
    gimp_image_undo_group_end(change->order.image);
    gimp_displays_flush();
    return done;
}
