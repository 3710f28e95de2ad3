#include "plugin/document/image-inputs.h"

#include "plugin/document/checks.h"
#include "plugin/document/parasites.h"
#include "plugin/pixels/composite.h"
#include "plugin/pixels/read-rows.h"

enum { PAINT_COLOR = 0xff3000 };

TnItems *tn_all_layers(TnImage image)
{
    TnItems *layers = tn_image_layers(image);
    for (guint i = 0; i < layers->len; i++) {
        if (gimp_item_is_group(tn_item_at(layers, i))) {
            g_autoptr(TnItems) children = tn_item_children(tn_item_at(layers, i));
            g_array_insert_vals(layers, i + 1, children->data, children->len);
        }
    }
    return layers;
}

static TnItems *all_paintings(TnImage image)
{
    /* The user may close the image while the dialog is open. */
    if (!gimp_image_is_valid(image))
        return tn_items_new();
    g_autoptr(TnItems) layers = tn_all_layers(image);
    return g_array_append_vals(tn_image_channels(image), layers->data, layers->len);
}

static char **list(void *data)
{
    g_autoptr(TnItems) items = all_paintings(*(TnImage *)data);
    char **names = g_new0(char *, items->len + 1);
    for (guint i = 0; i < items->len; i++)
        names[i] = gimp_item_get_name(tn_item_at(items, i));
    return names;
}

static TnItem find(TnImage image, const char *name)
{
    g_autoptr(TnItems) items = all_paintings(image);
    for (guint i = 0; i < items->len; i++) {
        g_autofree char *own = gimp_item_get_name(tn_item_at(items, i));
        if (own && tn_painting_is_named(own, name))
            return tn_item_at(items, i);
    }
    return TN_NONE;
}

static bool measure(void *data, const char *name, int *width, int *height)
{
    TnItem painting = find(*(TnImage *)data, name);
    if (painting == TN_NONE)
        return false;
    *width = gimp_drawable_get_width(painting);
    *height = gimp_drawable_get_height(painting);
    return true;
}

/* What is transparent counts as black, so white strokes on an empty layer work as a mask. */
static bool take_row(const float *rgba, int width, int x, int y, void *pixels)
{
    float row[TN_MAX_ROW_WIDTH];
    for (int i = 0; i < width; i++, rgba += 4)
        row[i] = tn_gray_of(rgba) * rgba[3];
    tn_store_row(row, 1, width, pixels, x, y);
    return true;
}

static void read_values(void *data, const char *name, int width, int height, uint16_t *values)
{
    TnItem painting = find(*(TnImage *)data, name);
    if (painting == TN_NONE)
        return;
    g_auto(TnLook) look = tn_look_of(painting, NULL);
    TnPixels pixels = {values, width * sizeof *values, TN_SAMPLE_U16};
    tn_read_rows(look.drawable, GEGL_RECTANGLE(0, 0, width, height), take_row, &pixels);
}

static bool add_channel(void *data, const char *name, GError **error)
{
    TnImage image = *(TnImage *)data;
    if (!tn_check_image(image, error))
        return false;
    tn_start_gegl();
    TnItem channel = tn_channel_new(image, name, PAINT_COLOR);
    /* So that the color shows where the strokes are, and not everywhere else. */
    gimp_channel_set_show_masked(channel, FALSE);
    tn_mark_as_tinted(channel);

    gimp_image_undo_group_start(image);
    bool added = gimp_image_insert_channel(image, channel, TN_NONE, 0) || tn_pass_on_failure(error);
    if (added && !gimp_selection_is_empty(image))
        gimp_channel_combine_masks(channel, (TnItem)gimp_image_get_selection(image),
                                   GIMP_CHANNEL_OP_ADD, 0, 0);
    gimp_image_undo_group_end(image);
    gimp_displays_flush();
    return added;
}

static void select_painting(void *data, const char *name)
{
    TnImage image = *(TnImage *)data;
    TnItem painting = find(image, name);
    if (painting == TN_NONE)
        return;
    if (tn_is_tinted(painting))
        gimp_item_set_visible(painting, TRUE);
    g_autoptr(TnItems) items = tn_items_new();
    tn_image_set_active_items(image, g_array_append_val(items, painting));
    gimp_displays_flush();
}

void tn_hide_tints(TnImage image)
{
    if (image == TN_NONE || !gimp_image_is_valid(image))
        return;
    g_autoptr(TnItems) channels = tn_image_channels(image);
    for (guint i = 0; i < channels->len; i++) {
        if (tn_is_tinted(tn_item_at(channels, i)))
            gimp_item_set_visible(tn_item_at(channels, i), FALSE);
    }
}

TnInputSource tn_paintings_of(TnImage *image)
{
    if (*image == TN_NONE)
        return (TnInputSource){0};
    return (TnInputSource){list, measure, read_values, add_channel, select_painting, image};
}
