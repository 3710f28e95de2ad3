#include "plugin/document/image-inputs.h"

#include "core/recipe/recipe.h"
#include "plugin/document/image-layers.h"
#include "plugin/document/input-links.h"
#include "plugin/pixels/composite.h"
#include "plugin/pixels/float-buffer.h"

#include <glib/gi18n-lib.h>

static GeglRectangle tile_of(const TnImageInputs *inputs)
{
    return inputs->tile.width > 0 ? inputs->tile : tn_canvas_bounds(inputs->image);
}

static bool check(void *data, const TnLayer *layer, GError **error)
{
    const TnImageInputs *inputs = data;
    if (tn_find_input(inputs->image, layer->picture) == TN_NONE)
        return tn_refuse(error,
                         _("The layer [%s] is painted by hand, and the image has no channel or "
                           "layer named \"%s\". Add one, or pick another in the dialog."),
                         layer->name, layer->picture);
    GeglRectangle tile = tile_of(inputs);
    return MAX(tile.width, tile.height) <= TN_MAX_INPUT_SIDE ||
           tn_refuse(error,
                     _("\"%s\" would be read at %d × %d pixels, but an input may have %d each way "
                       "at most. Work in a smaller image, and export at a larger size."),
                     layer->picture, tile.width, tile.height, TN_MAX_INPUT_SIDE);
}

/* `box` is in the drawable, whose corner lies at `origin` in the tile. */
static void put_box(TnInputLoader *loader, const TnImageInputs *inputs, const GeglRectangle *tile,
                    const GeglRectangle *box, const int origin[2], const float *rgba)
{
    uint16_t samples[4 * TN_TILE_SIDE];
    for (int y = 0; y < box->height; y++, rgba += 4 * (size_t)box->width) {
        tn_store_row(rgba, 4, box->width, &(TnPixels){samples, 0, TN_SAMPLE_U16}, 0, 0);
        TnUprightRow row = tn_upright_row(inputs->orientation, tile->width, tile->height,
                                          origin[0] + box->x, origin[1] + box->y + y);
        tn_input_loader_put(loader, samples, box->width, row.x, row.y, row.step_x, row.step_y);
    }
}

static bool load(void *data, const char *picture, TnInputLoader *loader, GError **error)
{
    const TnImageInputs *inputs = data;
    TnItem item = tn_find_input(inputs->image, picture);
    GeglRectangle tile = tile_of(inputs);
    int width = tile.width, height = tile.height;
    tn_orient_size(inputs->orientation, &width, &height);
    if (!tn_input_loader_begin(loader, width, height, error))
        return false;

    GeglRectangle bounds = tn_drawable_bounds(item), area;
    int origin[] = {bounds.x - tile.x, bounds.y - tile.y};
    if (!gegl_rectangle_intersect(&area, &bounds, &tile))
        return true;
    area.x -= bounds.x;
    area.y -= bounds.y;

    bool is_layer = gimp_item_is_layer(item);
    float opacity = is_layer ? (float)(gimp_layer_get_opacity(item) / 100) : 1;
    g_auto(TnComposite) composite = is_layer ? tn_composite_of(item) : (TnComposite){item, false};
    g_auto(TnFloatBuffer) pixels =
        tn_float_buffer_open(composite.drawable, false, tn_input_transfer(item, picture));
    g_auto(TnFloatBuffer) mask = {0};
    if (is_layer && tn_applied_mask(item) != TN_NONE)
        mask = tn_float_buffer_open(tn_applied_mask(item), false, TN_TRANSFER_STORED);

    g_autofree float *rgba = tn_float_tile_new(), *shown = tn_float_tile_new();
    for (GeglRectangle box = {0}; tn_next_tile(&area, &box);) {
        tn_float_buffer_read(&pixels, &box, rgba);
        if (mask.buffer)
            tn_float_buffer_read(&mask, &box, shown);
        for (size_t i = 0; i < (size_t)box.width * box.height; i++)
            rgba[4 * i + 3] *= mask.buffer ? opacity * shown[4 * i] : opacity;
        put_box(loader, inputs, &tile, &box, origin, rgba);
    }
    return true;
}

TnInputSource tn_image_input_source(TnImageInputs *inputs)
{
    return inputs->image == TN_NONE ? (TnInputSource){0}
                                    : (TnInputSource){check, load, inputs, NULL};
}
