#include "plugin/document/image-inputs.h"

#include "core/recipe/model/layers.h"
#include "plugin/document/image-layers.h"
#include "plugin/document/input-links.h"

#include <glib/gi18n-lib.h>

GeglRectangle tn_input_tile(const TnImageInputs *inputs)
{
    return inputs->tile.width > 0 ? inputs->tile : tn_canvas_bounds(inputs->image);
}

static GeglRectangle box_of(const TnImageInputs *inputs, TnItem item, bool as_stamp)
{
    return as_stamp || tn_fills_any_tile(item) ? tn_item_bounds(item) : tn_input_tile(inputs);
}

static TnItems *variants_of(TnItem item, bool as_stamp)
{
    if (!as_stamp || !gimp_item_is_group(item))
        return g_array_append_val(tn_items_new(), item);
    TnItems *layers = tn_item_children(item);
    for (guint i = layers->len; i-- > 0;) {
        if (!gimp_item_get_visible(tn_item_at(layers, i)))
            g_array_remove_index(layers, i);
    }
    return layers;
}

static bool check_size(const TnImageInputs *inputs, TnItem item, bool as_stamp, GError **error)
{
    GeglRectangle box = box_of(inputs, item, as_stamp);
    if (MAX(box.width, box.height) <= TN_MAX_INPUT_SIDE)
        return true;
    g_autofree char *name = gimp_item_get_name(item);
    return tn_refuse(error,
                     as_stamp ? _("\"%s\" has %d × %d pixels, but a stamp may have %d each way at "
                                  "most. Crop it or scale it down.")
                              : _("\"%s\" would be read at %d × %d pixels, but an input may have "
                                  "%d each way at most. Work in a smaller image, and export at a "
                                  "larger size."),
                     name, box.width, box.height, TN_MAX_INPUT_SIDE);
}

static bool check(void *data, const TnLayer *layer, GError **error)
{
    const TnImageInputs *inputs = data;
    TnItem item = tn_find_input(inputs->image, layer->picture);
    if (item == TN_NONE)
        return tn_refuse(error,
                         _("The layer [%s] reads a picture, and the image has no channel or "
                           "layer named \"%s\". Add one, or pick another in the dialog."),
                         layer->name, layer->picture);
    bool as_stamp = layer->noise.type != TN_TYPE_INPUT;
    g_autoptr(TnItems) variants = variants_of(item, as_stamp);
    for (guint i = 0; i < variants->len; i++) {
        if (!check_size(inputs, tn_item_at(variants, i), as_stamp, error))
            return false;
    }
    if (variants->len > 0 && variants->len <= TN_MAX_VARIANTS)
        return true;
    g_autofree char *name = gimp_item_get_name(item);
    return tn_refuse(error,
                     _("The group \"%s\" has %u visible layers, but the stamp of [%s] needs from 1 "
                       "to %d."),
                     name, variants->len, layer->name, TN_MAX_VARIANTS);
}

bool tn_read_picture(const TnImageInputs *inputs, const char *picture, bool as_stamp,
                     const TnPixelSink *sink, GError **error)
{
    g_autoptr(TnItems) variants = variants_of(tn_find_input(inputs->image, picture), as_stamp);
    for (guint i = 0; i < variants->len; i++) {
        TnItem item = tn_item_at(variants, i);
        TnItemReading reading = {box_of(inputs, item, as_stamp), inputs->orientation,
                                 tn_input_transfer(item, picture), as_stamp};
        if (!tn_read_item(item, &reading, sink, error))
            return false;
    }
    return true;
}

static bool begin(void *loader, int width, int height, GError **error)
{
    return tn_input_loader_begin(loader, width, height, error);
}

static void put(void *loader, const uint16_t *rgba, int count, TnUprightRow row)
{
    tn_input_loader_put(loader, rgba, count, row.x, row.y, row.step_x, row.step_y);
}

static bool load(void *data, const char *picture, TnInputLoader *loader, GError **error)
{
    return tn_read_picture(data, picture, tn_input_loader_wants_variants(loader),
                           &(TnPixelSink){begin, put, loader}, error);
}

static void show_progress(void *data, double fraction)
{
    const TnInputSharing *sharing = &((TnImageInputs *)data)->sharing;
    if (fraction == 0)
        gimp_progress_init(_("Making the picture seamless"));
    gimp_progress_update(fraction);
    if (sharing->progress)
        sharing->progress(sharing->progress_data, fraction);
    if (fraction == 1 && sharing->progress)
        gimp_progress_end();
    else if (fraction == 1)
        gimp_progress_init(_("Rendering noise"));
}

TnInputSource tn_image_input_source(TnImageInputs *inputs)
{
    if (inputs->image == TN_NONE)
        return (TnInputSource){0};
    return (TnInputSource){check, load, inputs, show_progress};
}

TnInputs *tn_image_inputs_load(TnImageInputs *inputs)
{
    TnInputSource source = tn_image_input_source(inputs);
    return inputs->sharing.previewed ? tn_inputs_renew(inputs->sharing.previewed)
                                     : tn_inputs_new(&source);
}
