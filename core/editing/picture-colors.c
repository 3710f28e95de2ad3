/* Sorts a picture's pixels by lightness, and counts them. */
#include "core/editing/picture-colors.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum { ALPHA = 3, HALF = 128, PICTURE_STOPS = 17, MAX_STEPS = TN_MAX_STOPS / 2 };

/* Rec. 709's weights. */
static double luma(const uint8_t *rgb)
{
    return 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
}

int tn_count_opaque(const uint8_t *rgba, int count)
{
    int opaque = 0;
    for (int i = 0; i < count; i++, rgba += 4)
        opaque += rgba[ALPHA] >= HALF;
    return opaque;
}

TnOutline tn_outline_of(const uint8_t *rgba, int count)
{
    int opaque = tn_count_opaque(rgba, count), light = 0;
    if (opaque < count)
        return opaque ? TN_OUTLINE_ALPHA : TN_OUTLINE_NONE;
    for (int i = 0; i < count; i++, rgba += 4)
        light += luma(rgba) >= HALF;
    if (light == 0 || light == count)
        return TN_OUTLINE_NONE;
    return light > count / 2 ? TN_OUTLINE_DARK : TN_OUTLINE_LIGHT;
}

bool tn_is_one_gray(const uint8_t *rgba, int count)
{
    enum { TOLERANCE = 4 };
    int low = G_MAXUINT8, high = 0;
    for (int i = 0; i < count; i++, rgba += 4) {
        for (int c = 0; c < 3 && rgba[ALPHA] >= HALF / 4; c++) {
            low = MIN(low, rgba[c]);
            high = MAX(high, rgba[c]);
        }
    }
    return high - low <= TOLERANCE;
}

typedef struct {
    uint8_t rgb[3];
} Color;

static int compare_colors(const void *a, const void *b)
{
    double difference = luma(a) - luma(b);
    return difference < 0 ? -1 : difference > 0 ? 1 : memcmp(a, b, sizeof(Color));
}

static GArray *sorted_colors(const uint8_t *rgba, int count)
{
    GArray *colors = g_array_sized_new(FALSE, FALSE, sizeof(Color), count);
    for (int i = 0; i < count; i++, rgba += 4)
        g_array_append_vals(colors, rgba, rgba[ALPHA] >= HALF);
    g_array_sort(colors, compare_colors);
    return colors;
}

TnGradient tn_gradient_of_picture(const uint8_t *rgba, int count)
{
    g_autoptr(GArray) colors = sorted_colors(rgba, count);
    TnGradient gradient = {.count = colors->len ? PICTURE_STOPS : 0};
    double spacing = 1.0 / (PICTURE_STOPS - 1);
    for (int i = 0; i < gradient.count; i++) {
        TnStop *stop = &gradient.stops[i];
        stop->position = i * spacing;
        int from = (int)floor(fmax(stop->position - spacing / 2, 0) * colors->len);
        int to = (int)ceil(fmin(stop->position + spacing / 2, 1) * colors->len);
        for (int c = 0; c < 3; c++) {
            double sum = 0;
            for (int at = from; at < to; at++)
                sum += g_array_index(colors, Color, at).rgb[c];
            stop->rgb[c] = (uint8_t)lround(sum / (to - from));
        }
    }
    return gradient;
}

TnGradient tn_gradient_of_palette(const uint8_t *rgba, int count)
{
    g_autoptr(GArray) sorted = sorted_colors(rgba, count);
    Color *colors = (Color *)sorted->data;
    int distinct = 0;
    for (guint i = 0; i < sorted->len; i++) {
        if (distinct == 0 || compare_colors(&colors[i], &colors[distinct - 1]) != 0)
            colors[distinct++] = colors[i];
    }
    int steps = MIN(distinct, MAX_STEPS);
    TnGradient gradient = {.count = 2 * steps};
    for (int i = 0; i < gradient.count; i++) {
        int step = i / 2, border = (i + 1) / 2;
        gradient.stops[i].position = round(1e4 * border / steps) / 1e4;
        memcpy(gradient.stops[i].rgb, &colors[step * (distinct - 1) / MAX(steps - 1, 1)],
               sizeof(Color));
    }
    return gradient;
}
