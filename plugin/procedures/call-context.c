#include "plugin/procedures/call-context.h"

#include "plugin/document/checks.h"
#include "plugin/document/image-inputs.h"
#include "plugin/document/material-group.h"
#include "plugin/document/parasites.h"
#include "plugin/document/slices.h"
#include "plugin/pixels/storage.h"
#include "plugin/render/render-stack.h"

#include <glib/gi18n-lib.h>

enum { SIDE_WITHOUT_IMAGE = 256 };

/* After the checks have left their word in the scene. */
static void describe_drawable(TnScene *scene)
{
    TnCanvas *canvas = &scene->canvas;
    TnItem drawable = scene->drawable;
    bool sound = !scene->drawable_problem;
    canvas->drawable_problem = sound ? NULL : scene->drawable_problem->message;
    canvas->drawable_width = sound ? gimp_drawable_get_width(drawable) : canvas->image_width;
    canvas->drawable_height = sound ? gimp_drawable_get_height(drawable) : canvas->image_height;
    canvas->drawable_is_gray = sound && !gimp_drawable_is_rgb(drawable);
    canvas->drawable_is_mask = sound && gimp_item_is_layer_mask(drawable);
}

void tn_scene_open(TnScene *scene, TnImage image, TnItem drawable, int drawable_count)
{
    *scene = (TnScene){.image = image, .drawable = drawable};
    TnCanvas *canvas = &scene->canvas;
    canvas->inputs = tn_paintings_of(&scene->image);
    canvas->image_width = canvas->image_height = SIDE_WITHOUT_IMAGE;
    if (image != TN_NONE) {
        canvas->image_width = gimp_image_get_width(image);
        canvas->image_height = gimp_image_get_height(image);
        canvas->image_is_gray = gimp_image_get_base_type(image) == GIMP_GRAY;
        canvas->image_is_float = tn_image_is_float(image);
    }

    GError **problem = &scene->drawable_problem;
    if (drawable_count > 1)
        tn_refuse(problem, _("Several layers are selected. Select one to render into."));
    else if (tn_check_writable(image, drawable, problem))
        tn_check_selected(drawable, &(GeglRectangle){0}, problem);
    describe_drawable(scene);
}

void tn_scene_take_rendered_drawable(TnScene *scene)
{
    scene->drawable = scene->rendered.item;
    g_clear_error(&scene->drawable_problem);
    tn_check_writable(scene->image, scene->drawable, &scene->drawable_problem);
    describe_drawable(scene);
}

static void describe_material(TnScene *scene)
{
    TnItem group = scene->rendered.item;
    g_autoptr(GArray) maps = tn_group_maps(group, scene->rendered.recipe);
    GeglRectangle bounds;
    tn_group_bounds(group, maps, &bounds, &scene->whole_problem);
    for (guint i = 0; i < maps->len && !scene->whole_problem; i++) {
        TnItem layer = g_array_index(maps, TnGroupMap, i).layer;
        if (tn_check_writable(scene->image, layer, &scene->whole_problem))
            scene->canvas.painted_over |= tn_is_painted_over(layer);
    }
    scene->whole_name = gimp_item_get_name(group);
    scene->canvas.owner =
        (TnOwner){.kind = TN_INTO_MATERIAL, .width = bounds.width, .height = bounds.height};
}

static void describe_stack(TnScene *scene)
{
    int depth = 0;
    g_autoptr(GArray) slices = tn_slices_of(scene->image, scene->rendered.recipe, &depth);
    if (slices->len == 0) {
        tn_rendered_clear(&scene->rendered);
        return;
    }
    TnStack stack;
    tn_measure_slices(slices, depth, &stack, &scene->whole_problem);
    scene->canvas.painted_over = tn_is_painted_over(scene->drawable);
    scene->whole_name = gimp_image_get_name(scene->image);
    scene->canvas.owner = (TnOwner){.kind = stack.frame_rate ? TN_INTO_ANIMATION : TN_INTO_VOLUME,
                                    .width = stack.width,
                                    .height = stack.height,
                                    .depth = depth,
                                    .frame_rate = stack.frame_rate};
}

bool tn_scene_find_whole(TnScene *scene, GError **error)
{
    TnRendered *rendered = &scene->rendered;
    if (!tn_rendered_around(scene->drawable, rendered, error))
        return false;
    if (tn_is_material(rendered))
        describe_material(scene);
    else if (rendered->recipe && rendered->item == TN_NONE)
        describe_stack(scene);
    else if (rendered->recipe && rendered->item == scene->drawable)
        scene->canvas.painted_over = tn_is_painted_over(scene->drawable);
    scene->canvas.owner.name = scene->whole_name;
    scene->canvas.owner.problem = scene->whole_problem ? scene->whole_problem->message : NULL;
    return true;
}

void tn_scene_clear(TnScene *scene)
{
    tn_rendered_clear(&scene->rendered);
    g_clear_error(&scene->drawable_problem);
    g_clear_error(&scene->whole_problem);
    g_clear_pointer(&scene->whole_name, g_free);
}
