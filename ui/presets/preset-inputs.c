#include "ui/presets/preset-inputs.h"

#include "core/recipe/presets/preset-pictures.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

enum { SIDE = 256 };

/* Loading finds out. */
static bool check(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const TnLayer *layer,
                  G_GNUC_UNUSED GError **error)
{
    return true;
}

static bool load_file(const char *path, TnInputLoader *loader, GError **error)
{
    g_autoptr(GdkPixbuf) file = gdk_pixbuf_new_from_file_at_size(path, SIDE, SIDE, error);
    if (!file)
        return false;
    g_autoptr(GdkPixbuf) pixels = gdk_pixbuf_add_alpha(file, FALSE, 0, 0, 0);
    int width = gdk_pixbuf_get_width(pixels), height = gdk_pixbuf_get_height(pixels);
    if (!tn_input_loader_begin(loader, width, height, error))
        return false;
    for (int y = 0; y < height; y++) {
        const guint8 *row =
            gdk_pixbuf_read_pixels(pixels) + (size_t)y * gdk_pixbuf_get_rowstride(pixels);
        uint16_t rgba[4 * SIDE];
        for (int i = 0; i < 4 * width; i++)
            rgba[i] = 257 * row[i];
        tn_input_loader_put(loader, rgba, width, 0, y, 1, 0);
    }
    return true;
}

static bool load(G_GNUC_UNUSED void *data, const char *picture, TnInputLoader *loader,
                 GError **error)
{
    g_auto(GStrv) files = tn_preset_picture_files(picture, NULL);
    if (!files)
        return tn_refuse(error, "%s", picture);
    bool sound = load_file(files[0], loader, error);
    for (char **file = files + 1; sound && *file && tn_input_loader_wants_variants(loader); file++)
        sound = load_file(*file, loader, error);
    return sound;
}

TnInputs *tn_preset_inputs_new(void)
{
    return tn_inputs_new(&(TnInputSource){.check = check, .load = load});
}
