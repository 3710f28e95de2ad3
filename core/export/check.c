/* Checks an export before any work is done. */
#include "core/export/export.h"

#include "core/export/numbering.h"
#include "core/recipe/error.h"

#include <glib/gi18n-lib.h>

enum {
    MAX_VOXELS_LOG2 = 33,
    /* The longest side of a texture in Unity, Unreal and Godot. */
    ENGINE_SIDE = 16384,
};

static bool check_size(const TnExport *request, GError **error)
{
    int width = request->width, height = request->height, depth = request->depth;
    if (MIN(width, height) < 1 || MAX(width, height) > TN_MAX_SIDE)
        return tn_refuse(error, _("The size is %dx%d, but width and height must be from 1 to %d"),
                         width, height, TN_MAX_SIDE);
    if (depth < 0 || depth > TN_MAX_DEPTH)
        return tn_refuse(error, _("The depth is %d, but must be from 1 to %d"), depth,
                         TN_MAX_DEPTH);
    if ((gint64)width * height * depth > (gint64)1 << MAX_VOXELS_LOG2)
        return tn_refuse(error, _("The size is %dx%dx%d, but a file holds at most 2^%d voxels"),
                         width, height, depth, MAX_VOXELS_LOG2);
    if (request->channels != 1 && request->channels != 3 && request->channels != 4)
        return tn_refuse(error, _("There are %d channels, but a file holds 1, 3 or 4"),
                         request->channels);
    return true;
}

static bool check_bits(TnExport *request, GError **error)
{
    const TnFormat *format = request->format;
    int bits = request->bits != 0 ? request->bits : format->default_bits;
    if (bits != 8 && bits != 16 && bits != 32)
        return tn_refuse(error, _("bits is %d, but must be 8, 16 or 32"), bits);
    if (format->min_bits == format->max_bits && bits != format->max_bits)
        return tn_refuse(error, _("bits is %d, but a %s file holds only %d"), bits,
                         format->extension, format->max_bits);
    if (bits < format->min_bits || bits > format->max_bits)
        return tn_refuse(error, _("bits is %d, but a %s file holds %d or %d; .tif holds %d"), bits,
                         format->extension, format->min_bits, format->max_bits, bits);
    request->bits = bits;
    request->sample = format->takes_floats ? TN_SAMPLE_FLOAT : (TnSample)bits;
    return true;
}

static bool has_mipmaps(const TnFormat *format)
{
    return format->has_mipmaps;
}

static bool check_format(const TnExport *request, GError **error)
{
    const TnFormat *format = request->format;
    if (format->is_gray && request->channels > 1)
        return tn_refuse(error,
                         _("A %s file holds one channel and no color, but this has %d "
                           "channels. Choose a gray output, such as height or density"),
                         format->extension, request->channels);
    if (request->mipmaps && !format->has_mipmaps) {
        g_autofree char *extensions = tn_format_list(has_mipmaps);
        return tn_refuse(error, _("A %s file holds no mipmaps; these do: %s"), format->extension,
                         extensions);
    }
    return true;
}

static int longer_side(const TnExport *request, int depth, int columns)
{
    return MAX(request->width * columns, request->height * (depth / columns));
}

/* Of two sheets that are equally square, the wide one wins. */
static int squarest_columns(const TnExport *request, int depth)
{
    int best = 1;
    for (int columns = 2; columns <= depth; columns++) {
        if (depth % columns == 0 &&
            longer_side(request, depth, columns) <= longer_side(request, depth, best))
            best = columns;
    }
    return best;
}

static char *list_divisors(int number)
{
    GString *list = g_string_new("1");
    for (int divisor = 2; divisor <= number; divisor++) {
        if (number % divisor == 0)
            g_string_append_printf(list, ", %d", divisor);
    }
    return g_string_free(list, FALSE);
}

static bool check_atlas(TnExport *request, GError **error)
{
    const TnFormat *format = request->format;
    if (format->atlas_side == 0 || request->depth == 0 || request->is_numbered) {
        request->had_idle_columns |= request->columns != 0;
        request->columns = 0;
        return true;
    }
    int columns =
        request->columns != 0 ? request->columns : squarest_columns(request, request->depth);
    if (columns < 0 || request->depth % columns != 0) {
        g_autofree char *divisors = list_divisors(request->depth);
        return tn_refuse(error, _("columns is %d, but must divide the depth of %d: one of %s"),
                         columns, request->depth, divisors);
    }
    int width = request->width * columns;
    int height = request->height * (request->depth / columns);
    if (MAX(width, height) > format->atlas_side)
        return tn_refuse(error,
                         _("The atlas would be %dx%d pixels, but a side of a %s file can be %d at "
                           "most; change the columns, the depth or the format"),
                         width, height, format->extension, format->atlas_side);
    request->columns = columns;
    return true;
}

bool tn_export_check(TnExport *request, GError **error)
{
    request->format = tn_format_for(request->path);
    if (!request->format) {
        g_autofree char *name = g_filename_display_name(request->path);
        g_autofree char *extensions = tn_format_list(NULL);
        return tn_refuse(error, _("The extension of \"%s\" is unknown; it must be one of %s"), name,
                         extensions);
    }
    if (!request->format->steps)
        return tn_refuse_left_out(request->format->extension, error);
    request->is_numbered = !request->is_literal && tn_path_is_numbered(request->path);
    return check_size(request, error) && check_format(request, error) &&
           check_bits(request, error) && check_atlas(request, error);
}

static bool fits_engines(const TnExport *request, int depth)
{
    return depth >= 1 && depth <= TN_MAX_DEPTH &&
           longer_side(request, depth, squarest_columns(request, depth)) <= ENGINE_SIDE;
}

static char *atlas_remedy(const TnExport *request)
{
    int depth = request->depth;
    if (fits_engines(request, depth))
        return g_strdup_printf(_("With %d columns it would fit."),
                               squarest_columns(request, depth));
    for (int step = 1; step < depth; step++) {
        int other = fits_engines(request, depth + step) ? depth + step : depth - step;
        if (fits_engines(request, other))
            return g_strdup_printf(_("A depth of %d would fit."), other);
    }
    return g_strdup(_("Smaller slices would fit."));
}

char **tn_export_warnings(const TnExport *request)
{
    GPtrArray *warnings = g_ptr_array_new();
    if (request->had_idle_columns)
        g_ptr_array_add(warnings, g_strdup(_("columns has no effect: only a stack in one .png or "
                                             ".exr file is an atlas.")));
    if (request->columns > 0 &&
        longer_side(request, request->depth, request->columns) > ENGINE_SIDE) {
        g_autofree char *remedy = atlas_remedy(request);
        g_ptr_array_add(warnings,
                        g_strdup_printf(_("The atlas is %dx%d pixels, and game engines refuse a "
                                          "side over %d. %s"),
                                        request->width * request->columns,
                                        request->height * (request->depth / request->columns),
                                        ENGINE_SIDE, remedy));
    }
    if (request->is_numbered && request->depth == 0) {
        g_autofree char *path = tn_numbered_path(request->path, 0);
        g_autofree char *name = g_filename_display_name(path);
        g_ptr_array_add(warnings, g_strdup_printf(_("A # in a name stands for the number of a "
                                                    "slice, so the file is \"%s\"."),
                                                  name));
    }
    g_ptr_array_add(warnings, NULL);
    return (char **)g_ptr_array_free(warnings, FALSE);
}
