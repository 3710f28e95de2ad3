/* Has GIMP composite and convert drawables, and has cairo draw paths. */
#include "plugin/document/item-pixels.h"

#include "core/recipe/error.h"
#include "plugin/document/image-layers.h"
#include "plugin/document/render-record.h"
#include "plugin/host/resources.h"
#include "plugin/pixels/composite.h"
#include "plugin/pixels/float-buffer.h"
#include "plugin/pixels/scratch-image.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Of an open path, in widths of the image. */
static const double LINE_WIDTH = 0.025;

typedef struct {
    cairo_t *cr;
    bool closed;
} Tracing;

static void trace_stroke(const double *points, size_t count, bool closed, void *data)
{
    const Tracing *tracing = data;
    cairo_new_sub_path(tracing->cr);
    for (size_t i = 0; i < count && closed == tracing->closed; i++)
        cairo_line_to(tracing->cr, points[2 * i], points[2 * i + 1]);
}

static void trace(cairo_t *cr, TnItem path, bool closed)
{
    tn_path_for_each_stroke(path, trace_stroke, &(Tracing){cr, closed});
}

static double line_width(TnItem path)
{
    return LINE_WIDTH * gimp_image_get_width(gimp_item_get_image(path));
}

static void widen(const double *points, size_t count, G_GNUC_UNUSED bool closed, void *data)
{
    double *ends = data; /* left, top, right and bottom */
    for (size_t i = 0; i < 2 * count; i++) {
        double place = CLAMP(points[i], -GIMP_MAX_IMAGE_SIZE, GIMP_MAX_IMAGE_SIZE);
        ends[i % 2] = fmin(ends[i % 2], place);
        ends[2 + i % 2] = fmax(ends[2 + i % 2], place);
    }
}

GeglRectangle tn_item_bounds(TnItem item)
{
    if (gimp_item_is_drawable(item))
        return tn_drawable_bounds(item);
    double ends[] = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    tn_path_for_each_stroke(item, widen, ends);
    if (ends[0] > ends[2])
        return (GeglRectangle){0, 0, 1, 1};
    double margin = line_width(item) / 2 + 1;
    int left = (int)floor(ends[0] - margin), top = (int)floor(ends[1] - margin);
    return (GeglRectangle){left, top, (int)ceil(ends[2] + margin) - left,
                           (int)ceil(ends[3] + margin) - top};
}

/* (x, y) is in the reading's box. */
static void put_row(const TnItemReading *reading, const TnPixelSink *sink, const uint16_t *rgba,
                    int count, int x, int y)
{
    sink->put(sink->data, rgba, count,
              tn_upright_row(reading->orientation, reading->box.width, reading->box.height, x, y));
}

static bool read_path(TnItem path, const TnItemReading *reading, const TnPixelSink *sink,
                      GError **error)
{
    const GeglRectangle *box = &reading->box;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, box->width, box->height);
    cairo_t *cr = cairo_create(surface);
    cairo_translate(cr, -box->x, -box->y);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    trace(cr, path, true);
    cairo_fill(cr);
    cairo_set_line_width(cr, line_width(path));
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    trace(cr, path, false);
    cairo_stroke(cr);
    cairo_destroy(cr);
    cairo_surface_flush(surface);

    const guint8 *alpha = cairo_image_surface_get_data(surface);
    uint16_t *rgba = g_new(uint16_t, 4 * (size_t)box->width);
    for (int y = 0; alpha && y < box->height; y++) {
        const guint8 *row = alpha + (size_t)y * cairo_image_surface_get_stride(surface);
        for (int i = 0; i < 4 * box->width; i++)
            rgba[i] = i % 4 < 3 ? G_MAXUINT16 : 257 * row[i / 4];
        put_row(reading, sink, rgba, box->width, 0, y);
    }
    g_free(rgba);
    cairo_surface_destroy(surface);
    return alpha || tn_refuse(error, _("There is not enough memory."));
}

/* Rendered data keeps its numbers. */
static bool has_colors_of_a_profile(TnItem item)
{
    g_autoptr(GObject) profile = (GObject *)gimp_image_get_color_profile(gimp_item_get_image(item));
    g_auto(TnRenderRecord) record = tn_render_record_of(item);
    return profile && gimp_item_is_layer(item) && (!record.hashes || record.is_color);
}

/* GIMP converts a layer's colors when it goes into another image. Delete that afterwards. */
static TnItem copy_in_srgb(TnItem layer)
{
    GeglRectangle bounds = tn_drawable_bounds(layer);
    TnImage scratch = gimp_image_new_with_precision(bounds.width, bounds.height, GIMP_RGB,
                                                    GIMP_PRECISION_U16_NON_LINEAR);
    gimp_image_undo_disable(scratch);
    return tn_scratch_layer_copy(scratch, layer, &bounds);
}

/* `source` has the colors of `item`. `area` is in both. */
static void read_area(TnItem item, TnItem source, const GeglRectangle *area,
                      const TnItemReading *reading, const TnPixelSink *sink)
{
    bool is_layer = gimp_item_is_layer(item);
    GeglRectangle bounds = tn_drawable_bounds(item);
    float opacity = is_layer ? (float)(gimp_layer_get_opacity(item) / 100) : 1;
    g_auto(TnFloatBuffer) pixels = tn_float_buffer_open(source, false, reading->transfer);
    g_auto(TnFloatBuffer) mask = {0};
    if (is_layer && tn_applied_mask(item) != TN_NONE)
        mask = tn_float_buffer_open(tn_applied_mask(item), false, TN_TRANSFER_STORED);

    g_autofree float *rgba = tn_float_tile_new(), *shown = tn_float_tile_new();
    for (GeglRectangle box = {0}; tn_next_tile(area, &box);) {
        size_t count = (size_t)box.width * box.height;
        tn_float_buffer_read(&pixels, &box, rgba);
        if (mask.buffer)
            tn_float_buffer_read(&mask, &box, shown);
        for (size_t i = 0; i < count; i++)
            rgba[4 * i + 3] *= mask.buffer ? opacity * shown[4 * i] : opacity;
        for (size_t i = 0; !is_layer && reading->channel_as_alpha && i < count; i++)
            memcpy(rgba + 4 * i, (float[]){1, 1, 1, rgba[4 * i]}, 4 * sizeof *rgba);
        for (int y = 0; y < box.height; y++) {
            uint16_t samples[4 * TN_TILE_SIDE];
            tn_store_row(rgba + 4 * (size_t)box.width * y, 4, box.width,
                         &(TnPixels){samples, 0, TN_SAMPLE_U16}, 0, 0);
            put_row(reading, sink, samples, box.width, bounds.x - reading->box.x + box.x,
                    bounds.y - reading->box.y + box.y + y);
        }
    }
}

static void read_drawable(TnItem item, const TnItemReading *reading, const TnPixelSink *sink)
{
    GeglRectangle bounds = tn_drawable_bounds(item), area;
    if (!gegl_rectangle_intersect(&area, &bounds, &reading->box))
        return;
    area.x -= bounds.x;
    area.y -= bounds.y;
    g_auto(TnComposite) composite =
        gimp_item_is_layer(item) ? tn_composite_of(item) : (TnComposite){item, false};
    bool converts = has_colors_of_a_profile(item);
    TnItem source = converts ? copy_in_srgb(composite.drawable) : composite.drawable;
    read_area(item, source, &area, reading, sink);
    if (converts)
        gimp_image_delete(gimp_item_get_image(source));
}

bool tn_read_item(TnItem item, const TnItemReading *reading, const TnPixelSink *sink,
                  GError **error)
{
    int width = reading->box.width, height = reading->box.height;
    tn_orient_size(reading->orientation, &width, &height);
    if (!sink->begin(sink->data, width, height, error))
        return false;
    if (!gimp_item_is_drawable(item))
        return read_path(item, reading, sink, error);
    read_drawable(item, reading, sink);
    return true;
}
