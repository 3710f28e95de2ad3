#include "plugin/host/resources.h"

TnItems *tn_image_paths(TnImage image)
{
    int count = 0;
    g_autofree gint32 *ids = gimp_image_get_vectors(image, &count);
    return g_array_append_vals(tn_items_new(), ids, count);
}

void tn_path_for_each_stroke(TnItem path, TnStrokeFunc take, void *data)
{
    int count = 0;
    g_autofree int *strokes = gimp_vectors_get_strokes(path, &count);
    for (int i = 0; i < count; i++) {
        int numbers = 0;
        gboolean closed = FALSE;
        g_autofree double *points =
            gimp_vectors_stroke_interpolate(path, strokes[i], 0.1, &numbers, &closed);
        take(points, numbers / 2, closed, data);
    }
}

static char **list_names(char **(*list)(const char *filter, int *count))
{
    int count = 0;
    char **names = list("", &count);
    names = g_renew(char *, names, count + 1);
    names[count] = NULL;
    return names;
}

char **tn_brush_names(void)
{
    return list_names(gimp_brushes_get_list);
}

char **tn_palette_names(void)
{
    return list_names(gimp_palettes_get_list);
}

GdkPixbuf *tn_brush_pixels(const char *name)
{
    int width = 0, height = 0, mask_bytes = 0, mask_size = 0, color_bytes = 0, color_size = 0;
    g_autofree guint8 *mask = NULL, *colors = NULL;
    if (!gimp_brush_get_pixels(name, &width, &height, &mask_bytes, &mask_size, &mask, &color_bytes,
                               &color_size, &colors) ||
        mask_bytes != 1)
        return NULL;
    GdkPixbuf *pixels = gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, width, height);
    guchar *out = gdk_pixbuf_get_pixels(pixels);
    for (size_t i = 0; i < (size_t)width * height; i++) {
        for (size_t c = 0; c < 3; c++)
            *out++ = color_bytes == 3 ? colors[3 * i + c] : 0;
        *out++ = mask[i];
    }
    return pixels;
}

GByteArray *tn_palette_colors(const char *name)
{
    int count = 0;
    g_autofree GimpRGB *colors = gimp_palette_get_colors(name, &count);
    GByteArray *rgba = g_byte_array_new();
    for (int i = 0; i < count; i++) {
        guint8 pixel[] = {0, 0, 0, G_MAXUINT8};
        gimp_rgb_get_uchar(&colors[i], &pixel[0], &pixel[1], &pixel[2]);
        g_byte_array_append(rgba, pixel, sizeof pixel);
    }
    return rgba;
}

TnItem tn_layer_from_file(TnImage image, const char *path)
{
    return gimp_file_load_layer(GIMP_RUN_NONINTERACTIVE, image, path);
}
