#include "plugin/procedures/call-context.h"

#include "plugin/document/checks.h"
#include "plugin/document/material-group.h"
#include "plugin/document/slices.h"
#include "plugin/pixels/storage.h"
#include "plugin/procedures/input-picker.h"
#include "plugin/render/render-stack.h"

#include <glib/gi18n-lib.h>

enum { SIDE_WITHOUT_IMAGE = 256 };

/* After the checks have left their word in the context. */
static void describe_drawable(TnCallContext *context)
{
    TnCanvas *canvas = &context->canvas;
    TnItem drawable = context->drawable;
    bool sound = !context->drawable_problem;
    canvas->drawable_problem = sound ? NULL : context->drawable_problem->message;
    canvas->drawable_width = sound ? gimp_drawable_get_width(drawable) : canvas->image_width;
    canvas->drawable_height = sound ? gimp_drawable_get_height(drawable) : canvas->image_height;
    canvas->drawable_is_gray = sound && !gimp_drawable_is_rgb(drawable);
    canvas->drawable_is_mask = sound && gimp_item_is_layer_mask(drawable);
}

static void clear_made_item(void *made)
{
    g_array_unref(((TnMadeItem *)made)->hashes);
}

void tn_call_context_open(TnCallContext *context, TnImage image, TnItem drawable,
                          int drawable_count)
{
    *context = (TnCallContext){.image = image, .drawable = drawable};
    TnCanvas *canvas = &context->canvas;
    context->inputs.image = image;
    context->made_channels = g_array_new(FALSE, FALSE, sizeof(TnMadeItem));
    g_array_set_clear_func(context->made_channels, clear_made_item);
    context->added_layers = g_array_new(FALSE, FALSE, sizeof(TnMadeItem));
    g_array_set_clear_func(context->added_layers, clear_made_item);
    canvas->inputs = tn_image_input_source(&context->inputs);
    canvas->sharing = &context->inputs.sharing;
    canvas->picker = tn_input_picker_for(context);
    canvas->image_width = canvas->image_height = SIDE_WITHOUT_IMAGE;
    if (image != TN_NONE) {
        canvas->image_width = gimp_image_get_width(image);
        canvas->image_height = gimp_image_get_height(image);
        canvas->image_is_gray = gimp_image_get_base_type(image) == GIMP_GRAY;
        canvas->image_is_float = tn_image_is_float(image);
    }

    GError **problem = &context->drawable_problem;
    if (drawable_count > 1)
        tn_refuse(problem, _("Several layers are selected. Select one to render into."));
    else if (tn_check_writable(image, drawable, problem))
        tn_check_selected(drawable, &(GeglRectangle){0}, problem);
    describe_drawable(context);
}

void tn_call_context_take_owner(TnCallContext *context)
{
    context->drawable = context->owner.item;
    g_clear_error(&context->drawable_problem);
    tn_check_writable(context->image, context->drawable, &context->drawable_problem);
    describe_drawable(context);
}

static void describe_material(TnCallContext *context)
{
    TnItem group = context->owner.item;
    g_auto(TnMaterialGroup) material = tn_material_group_read(group, context->owner.recipe);
    GeglRectangle bounds;
    tn_group_bounds(&material, &bounds, &context->owner_problem);
    for (guint i = 0; i < material.maps->len && !context->owner_problem; i++)
        tn_check_writable(context->image, tn_group_map_at(&material, i)->layer,
                          &context->owner_problem);
    context->owner_bounds = bounds;
    context->owner_name = gimp_item_get_name(group);
    context->canvas.owner =
        (TnOwnerInfo){.kind = TN_INTO_MATERIAL, .width = bounds.width, .height = bounds.height};
}

static void describe_stack(TnCallContext *context)
{
    int depth = 0;
    g_autoptr(GArray) slices = tn_slices_of(context->image, context->owner.recipe, &depth, NULL);
    if (slices->len == 0) {
        tn_recipe_owner_clear(&context->owner);
        return;
    }
    TnStack stack;
    tn_measure_slices(slices, depth, &stack, &context->owner_problem);
    context->owner_bounds = tn_drawable_bounds(g_array_index(slices, TnClaim, 0).layer);
    context->owner_name = gimp_image_get_name(context->image);
    context->canvas.owner =
        (TnOwnerInfo){.kind = stack.frame_rate ? TN_INTO_ANIMATION : TN_INTO_VOLUME,
                      .width = stack.width,
                      .height = stack.height,
                      .depth = depth,
                      .frame_rate = stack.frame_rate};
}

bool tn_call_context_find_owner(TnCallContext *context, GError **error)
{
    TnRecipeOwner *owner = &context->owner;
    if (!tn_find_owner(context->drawable, owner, error))
        return false;
    if (tn_is_material(owner))
        describe_material(context);
    else if (owner->recipe && owner->item == TN_NONE)
        describe_stack(context);
    context->canvas.owner.name = context->owner_name;
    context->canvas.owner.problem = context->owner_problem ? context->owner_problem->message : NULL;
    return true;
}

void tn_call_context_clear(TnCallContext *context)
{
    tn_recipe_owner_clear(&context->owner);
    g_clear_error(&context->drawable_problem);
    g_clear_error(&context->owner_problem);
    g_clear_pointer(&context->owner_name, g_free);
    g_clear_pointer(&context->made_channels, g_array_unref);
    g_clear_pointer(&context->inputs.sharing.previewed, tn_inputs_unref);
    g_clear_pointer(&context->added_layers, g_array_unref);
}
