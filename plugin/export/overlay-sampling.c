#include "plugin/export/overlay-sampling.h"

#include <math.h>

static uint16_t level_of(float value)
{
    return (uint16_t)(value * G_MAXUINT16 + 0.5f);
}

TnHeightPaint tn_height_paint_new(const TnMapOverlay *overlay, TnOrientation orientation)
{
    int width = overlay->width, height = overlay->height;
    tn_orient_size(orientation, &width, &height);
    size_t count = (size_t)width * height;
    uint16_t *keep = memset(g_new(uint16_t, count), 0xff, count * sizeof *keep);
    uint16_t *paint = g_new0(uint16_t, count);

    const GeglRectangle *area = &overlay->area;
    g_auto(TnFloatBuffer) covers = tn_float_buffer_open(overlay->cover, false, TN_TRANSFER_STORED);
    g_auto(TnFloatBuffer) paints = tn_float_buffer_open(overlay->paint, false, TN_TRANSFER_STORED);
    g_autofree float *covered = tn_float_tile_new(), *painted = tn_float_tile_new();
    GeglRectangle all = {0, 0, area->width, area->height};
    for (GeglRectangle tile = {0}; tn_next_tile(&all, &tile);) {
        tn_float_buffer_read(&covers, &tile, covered);
        tn_float_buffer_read(&paints, &tile, painted);
        for (int y = 0, at = 0; y < tile.height; y++) {
            TnUprightRow row = tn_upright_row(orientation, overlay->width, overlay->height,
                                              area->x + tile.x, area->y + tile.y + y);
            for (int x = 0; x < tile.width; x++, at += 4) {
                size_t index = (size_t)(row.y + x * row.step_y) * width + row.x + x * row.step_x;
                keep[index] = G_MAXUINT16 - level_of(covered[at]);
                paint[index] = level_of(painted[at]);
            }
        }
    }
    return (TnHeightPaint){{.width = width, .height = height, .values = keep},
                           {.width = width, .height = height, .values = paint}};
}

void tn_height_paint_clear(TnHeightPaint *paint)
{
    g_free((void *)paint->keep.values);
    g_free((void *)paint->paint.values);
    *paint = (TnHeightPaint){0};
}

TnOverlaySampler tn_overlay_sampler_open(const TnMapOverlay *overlay, int width, int height,
                                         bool wraps)
{
    return (TnOverlaySampler){overlay,
                              {width, height},
                              wraps,
                              tn_float_buffer_open(overlay->cover, false, TN_TRANSFER_STORED),
                              tn_float_buffer_open(overlay->paint, false, TN_TRANSFER_STORED)};
}

void tn_overlay_sampler_close(TnOverlaySampler *sampler)
{
    tn_float_buffer_close(&sampler->cover);
    tn_float_buffer_close(&sampler->paint);
}

/* What a row or column of the overlay's area adds to one of the box's. */
typedef struct {
    int from, to;
    float weight;
} Tap;

/* As the core scales the height's overlay: a Catmull-Rom spline to enlarge, and areas to reduce. */
static double weight_at(double distance, double step)
{
    if (step > 1)
        return CLAMP(step / 2 + 0.5 - distance, 0, 1) / step;
    if (distance < 1)
        return 1 + distance * distance * (1.5 * distance - 2.5);
    return distance < 2 ? -0.5 * (distance - 1) * (2 - distance) * (2 - distance) : 0;
}

static GArray *taps_along(const TnOverlaySampler *sampler, int axis, int first, int count)
{
    const TnMapOverlay *overlay = sampler->overlay;
    int length = axis == 0 ? overlay->width : overlay->height;
    int start = axis == 0 ? overlay->area.x : overlay->area.y;
    int end = start + (axis == 0 ? overlay->area.width : overlay->area.height);
    double step = (double)length / sampler->size[axis], reach = MAX(step / 2 + 1, 2);

    GArray *taps = g_array_new(FALSE, FALSE, sizeof(Tap));
    for (int to = 0; to < count; to++) {
        double center = (first + to + 0.5) * step - 0.5;
        for (int i = (int)ceil(center - reach); i <= center + reach; i++) {
            int from = sampler->wraps ? (i % length + length) % length : CLAMP(i, 0, length - 1);
            Tap tap = {from - start, to, (float)weight_at(fabs(i - center), step)};
            if (tap.weight != 0 && from >= start && from < end)
                g_array_append_val(taps, tap);
        }
    }
    return taps;
}

static int by_source(const void *one, const void *other)
{
    return ((const Tap *)one)->from - ((const Tap *)other)->from;
}

static void add_weighted(TnOverlayPixel *sum, const float *cover, const float *paint, float weight)
{
    for (int c = 0; c < 3; c++) {
        sum->cover[c] += weight * cover[c];
        sum->paint[c] += weight * paint[c];
    }
}

TnOverlayPixel *tn_overlay_sample(const TnOverlaySampler *sampler, const TnBox *box)
{
    g_autoptr(GArray) down = taps_along(sampler, 1, box->y, box->height);
    g_autoptr(GArray) across = down->len > 0 ? taps_along(sampler, 0, box->x, box->width) : NULL;
    if (!across || across->len == 0)
        return NULL;
    g_array_sort(down, by_source);

    GeglRectangle source = {0, -1, sampler->overlay->area.width, 1};
    float *cover = g_new(float, 4 * (size_t)source.width);
    float *paint = g_new(float, 4 * (size_t)source.width);
    TnOverlayPixel *row = g_new0(TnOverlayPixel, box->width);
    TnOverlayPixel *pixels = g_new0(TnOverlayPixel, (size_t)box->width * box->height);
    for (const Tap *y = (Tap *)down->data; y < (Tap *)down->data + down->len; y++) {
        if (y->from != source.y) {
            source.y = y->from;
            tn_float_buffer_read(&sampler->cover, &source, cover);
            tn_float_buffer_read(&sampler->paint, &source, paint);
            memset(row, 0, box->width * sizeof *row);
            for (const Tap *x = (Tap *)across->data; x < (Tap *)across->data + across->len; x++)
                add_weighted(&row[x->to], cover + 4 * (size_t)x->from, paint + 4 * (size_t)x->from,
                             x->weight);
        }
        for (int x = 0; x < box->width; x++)
            add_weighted(&pixels[(size_t)y->to * box->width + x], row[x].cover, row[x].paint,
                         y->weight);
    }
    g_free(cover);
    g_free(paint);
    g_free(row);
    return pixels;
}
