#include "plugin/document/checks.h"

#include "core/recipe/error.h"

#include <glib/gi18n-lib.h>

bool tn_pass_on_failure(GError **error)
{
    return tn_refuse(error, "%s", tn_pdb_error());
}

bool tn_check_image(TnImage image, GError **error)
{
    if (!gimp_image_is_valid(image))
        return tn_refuse(error, _("There is no image with the ID %d."), tn_image_id(image));
    if (gimp_image_get_base_type(image) == GIMP_INDEXED)
        return tn_refuse(error, _("The image is indexed. Convert it to RGB or grayscale first, "
                                  "with Image > Mode."));
    return true;
}

bool tn_check_anchored(TnImage image, GError **error)
{
    return gimp_image_get_floating_sel(image) == TN_NONE ||
           tn_refuse(error, _("The image has a floating selection. Anchor it first."));
}

bool tn_check_drawable(TnImage image, TnItem drawable, GError **error)
{
    if (!tn_check_image(image, error))
        return false;
    if (!gimp_item_is_valid(drawable) || !gimp_item_is_drawable(drawable))
        return tn_refuse(error, _("There is no layer, mask or channel with the ID %d."),
                         tn_item_id(drawable));
    if (gimp_item_get_image(drawable) != image) {
        g_autofree char *name = gimp_item_get_name(drawable);
        return tn_refuse(error, _("\"%s\" belongs to another image."), name);
    }
    return true;
}

/* A mask is locked with its layer, and a layer with any group around it. */
static TnItem find_lock(TnItem drawable)
{
    TnItem item = gimp_item_is_layer_mask(drawable) ? gimp_layer_from_mask(drawable) : drawable;
    while (item != TN_NONE && !gimp_item_get_lock_content(item))
        item = gimp_item_get_parent(item);
    return item;
}

/* False if the selection misses the drawable, or the drawable is not in its image. */
static bool intersect_selection(TnItem drawable, GeglRectangle *bounds)
{
    return gimp_drawable_mask_intersect(drawable, &bounds->x, &bounds->y, &bounds->width,
                                        &bounds->height);
}

bool tn_check_writable(TnImage image, TnItem drawable, GError **error)
{
    if (!tn_check_drawable(image, drawable, error))
        return false;
    if (gimp_item_is_group(drawable)) {
        g_autofree char *name = gimp_item_get_name(drawable);
        return tn_refuse(error, _("\"%s\" is a layer group, which has no pixels of its own."),
                         name);
    }
    if (!intersect_selection(drawable, &(GeglRectangle){0}) && tn_pdb_error())
        return tn_pass_on_failure(error);

    TnItem lock = find_lock(drawable);
    if (lock != TN_NONE) {
        g_autofree char *name = gimp_item_get_name(lock);
        return tn_refuse(error, _("The pixels of \"%s\" are locked."), name);
    }
    return true;
}

bool tn_check_selected(TnItem drawable, GeglRectangle *bounds, GError **error)
{
    if (intersect_selection(drawable, bounds))
        return true;
    g_autofree char *name = gimp_item_get_name(drawable);
    return tn_refuse(error, _("The selection lies outside \"%s\"."), name);
}
