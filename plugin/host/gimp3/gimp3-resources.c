#include "plugin/host/resources.h"

TnItems *tn_image_paths(TnImage image)
{
    g_autofree GimpPath **paths = gimp_image_get_paths(image);
    TnItems *items = tn_items_new();
    for (GimpPath **path = paths; path && *path; path++)
        g_array_append_vals(items, (void *)path, 1);
    return items;
}

void tn_path_for_each_stroke(TnItem path, TnStrokeFunc take, void *data)
{
    gsize count = 0;
    g_autofree int *strokes = gimp_path_get_strokes(path, &count);
    for (gsize i = 0; i < count; i++) {
        gsize numbers = 0;
        gboolean closed = FALSE;
        g_autofree double *points =
            gimp_path_stroke_interpolate(path, strokes[i], 0.1, &numbers, &closed);
        take(points, numbers / 2, closed, data);
    }
}

/* Frees the list, which ends with NULL. */
static char **take_names(void *list)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (GimpResource **resource = (GimpResource **)list; resource && *resource; resource++) {
        g_autofree char *name = gimp_resource_get_name(*resource);
        g_strv_builder_add(names, name);
    }
    g_free(list);
    return g_strv_builder_end(names);
}

char **tn_brush_names(void)
{
    return take_names((void *)gimp_brushes_get_list(""));
}

char **tn_palette_names(void)
{
    return take_names((void *)gimp_palettes_get_list(""));
}

GdkPixbuf *tn_brush_pixels(const char *name)
{
    GimpBrush *brush = gimp_brush_get_by_name(name);
    int width = 0, height = 0, mask_bytes = 0, color_bytes = 0;
    if (!brush || !gimp_brush_get_info(brush, &width, &height, &mask_bytes, &color_bytes))
        return NULL;
    const Babl *rgba = babl_format("R'G'B'A u8"), *gray = babl_format("Y u8");
    g_autoptr(GeglBuffer) mask = gimp_brush_get_mask(brush, width, height, gray);
    g_autoptr(GeglBuffer) colors =
        color_bytes ? gimp_brush_get_buffer(brush, width, height, rgba) : NULL;
    if (!mask)
        return NULL;
    const GeglRectangle all = {0, 0, width, height};
    GdkPixbuf *pixels = gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, width, height);
    guchar *out = gdk_pixbuf_get_pixels(pixels);
    gdk_pixbuf_fill(pixels, 0);
    if (colors)
        gegl_buffer_get(colors, &all, 1, rgba, out, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
    g_autofree guint8 *alpha = g_malloc_n(width, height);
    gegl_buffer_get(mask, &all, 1, gray, alpha, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
    for (size_t i = 0; i < (size_t)width * height; i++)
        out[4 * i + 3] = alpha[i];
    return pixels;
}

GByteArray *tn_palette_colors(const char *name)
{
    GimpPalette *palette = gimp_palette_get_by_name(name);
    GeglColor **colors = palette ? gimp_palette_get_colors(palette) : NULL;
    GByteArray *rgba = g_byte_array_new();
    for (GeglColor **color = colors; color && *color; color++) {
        guint8 pixel[] = {0, 0, 0, G_MAXUINT8};
        gegl_color_get_pixel(*color, babl_format("R'G'B' u8"), pixel);
        g_byte_array_append(rgba, pixel, sizeof pixel);
    }
    g_clear_pointer(&colors, gimp_color_array_free);
    return rgba;
}

TnItem tn_layer_from_file(TnImage image, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return gimp_file_load_layer(GIMP_RUN_NONINTERACTIVE, image, file);
}
