#include "plugin/procedures/input-previews.h"

#include "plugin/document/image-layers.h"
#include "plugin/document/input-links.h"
#include "plugin/document/item-pixels.h"
#include "plugin/host/resources.h"

#include <glib/gi18n-lib.h>

enum { SIDE = 256, ALPHA = 3 };

static bool refuse_gone(const TnInputCandidate *candidate, GError **error)
{
    return tn_refuse(error, _("\"%s\" is no longer there."), candidate->name);
}

TnItem tn_candidate_item(TnImage image, const TnInputCandidate *candidate, GError **error)
{
    if (candidate->kind > TN_INPUT_PATH)
        return TN_NONE;
    g_autoptr(TnItems) items = tn_input_candidates(image);
    for (guint i = 0; i < items->len; i++) {
        if (tn_item_id(tn_item_at(items, i)) == candidate->id)
            return tn_item_at(items, i);
    }
    refuse_gone(candidate, error);
    return TN_NONE;
}

/* Keeps the most opaque pixel of each square, so that no thin line is missed and no colors mix. */
typedef struct {
    GdkPixbuf *pixels;
    int step;
} Sample;

static bool begin(void *data, int width, int height, G_GNUC_UNUSED GError **error)
{
    Sample *sample = data;
    int step = sample->step = (MAX(width, height) + SIDE - 1) / SIDE;
    sample->pixels = gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, (width + step - 1) / step,
                                    (height + step - 1) / step);
    gdk_pixbuf_fill(sample->pixels, 0);
    return true;
}

static void put(void *data, const uint16_t *rgba, int count, TnUprightRow row)
{
    const Sample *sample = data;
    guchar *line = gdk_pixbuf_get_pixels(sample->pixels) +
                   (size_t)(row.y / sample->step) * gdk_pixbuf_get_rowstride(sample->pixels);
    for (int i = 0; i < count; i++, rgba += 4) {
        guchar *kept = line + (size_t)((row.x + i) / sample->step) * 4;
        for (int c = 0; c < 4 && rgba[ALPHA] >> 8 > kept[ALPHA]; c++)
            kept[c] = rgba[c] >> 8;
    }
}

static GdkPixbuf *sample_item(TnItem item, bool on_canvas, GError **error)
{
    TnItemReading reading = {on_canvas ? tn_canvas_bounds(gimp_item_get_image(item))
                                       : tn_item_bounds(item),
                             TN_UPRIGHT, tn_input_transfer(item, ""), true};
    Sample sample = {0};
    if (!tn_read_item(item, &reading, &(TnPixelSink){begin, put, &sample}, error))
        g_clear_object(&sample.pixels);
    return sample.pixels;
}

GdkPixbuf *tn_item_thumbnail(TnItem item)
{
    if (!gimp_item_is_drawable(item))
        return sample_item(item, true, NULL);
    GeglRectangle bounds = tn_drawable_bounds(item);
    int longer = MAX(MAX(bounds.width, bounds.height), SIDE);
    g_autoptr(GdkPixbuf) pixels =
        gimp_drawable_get_thumbnail(item, MAX(bounds.width * SIDE / longer, 1),
                                    MAX(bounds.height * SIDE / longer, 1), GIMP_PIXBUF_KEEP_ALPHA);
    return pixels ? gdk_pixbuf_add_alpha(pixels, FALSE, 0, 0, 0) : NULL;
}

static GdkPixbuf *palette_thumbnail(const char *name)
{
    g_autoptr(GBytes) colors = g_byte_array_free_to_bytes(tn_palette_colors(name));
    int count = (int)g_bytes_get_size(colors) / 4;
    if (count == 0)
        return NULL;
    g_autoptr(GdkPixbuf) row =
        gdk_pixbuf_new_from_bytes(colors, GDK_COLORSPACE_RGB, TRUE, 8, count, 1, 4 * count);
    return gdk_pixbuf_scale_simple(row, SIDE, SIDE, GDK_INTERP_NEAREST);
}

GdkPixbuf *tn_candidate_thumbnail(TnImage image, const TnInputCandidate *candidate)
{
    tn_start_gegl();
    if (candidate->kind == TN_INPUT_PALETTE)
        return palette_thumbnail(candidate->name);
    if (candidate->kind == TN_INPUT_BRUSH)
        return tn_brush_pixels(candidate->name);
    TnItem item = tn_candidate_item(image, candidate, NULL);
    return item == TN_NONE ? NULL : tn_item_thumbnail(item);
}

GByteArray *tn_candidate_sample(TnImage image, const TnInputCandidate *candidate, bool on_canvas,
                                GError **error)
{
    tn_start_gegl();
    if (candidate->kind == TN_INPUT_PALETTE)
        return tn_palette_colors(candidate->name);
    TnItem item = tn_candidate_item(image, candidate, error);
    g_autoptr(GdkPixbuf) pixels = item != TN_NONE ? sample_item(item, on_canvas, error) : NULL;
    if (candidate->kind == TN_INPUT_BRUSH && !(pixels = tn_brush_pixels(candidate->name)))
        refuse_gone(candidate, error);
    if (!pixels)
        return NULL;
    return g_byte_array_append(g_byte_array_new(), gdk_pixbuf_read_pixels(pixels),
                               gdk_pixbuf_get_byte_length(pixels));
}
