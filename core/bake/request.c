/* Checks an export before any work is done. */
#include "core/bake/export.h"

#include "core/bake/formats/format.h"
#include "core/bake/numbering.h"

#include <glib/gi18n-lib.h>

enum { MOST_SIDE = 65536, MOST_DEPTH = 2048, MOST_VOXELS_LOG2 = 33 };

GQuark tn_export_error_quark(void)
{
    return g_quark_from_static_string("tn-export-error");
}

G_GNUC_PRINTF(2, 3)
static bool refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(
        error, g_error_new_valist(TN_EXPORT_ERROR, TN_EXPORT_ERROR_REFUSED, format, arguments));
    va_end(arguments);
    return false;
}

static bool check_size(const TnExport *request, GError **error)
{
    int width = request->width, height = request->height, depth = request->depth;
    if (MIN(width, height) < 1 || MAX(width, height) > MOST_SIDE)
        return refuse(error, _("The size is %dx%d, but width and height must be from 1 to %d"),
                      width, height, MOST_SIDE);
    if (depth < 0 || depth > MOST_DEPTH)
        return refuse(error, _("The depth is %d, but must be from 1 to %d"), depth, MOST_DEPTH);
    if ((gint64)width * height * depth > (gint64)1 << MOST_VOXELS_LOG2)
        return refuse(error, _("The size is %dx%dx%d, but a file holds at most 2^%d voxels"), width,
                      height, depth, MOST_VOXELS_LOG2);
    if (request->channels != 1 && request->channels != 3 && request->channels != 4)
        return refuse(error, _("There are %d channels, but a file holds 1, 3 or 4"),
                      request->channels);
    return true;
}

static bool check_bits(TnExport *request, const TnFormat *format, GError **error)
{
    int bits = request->bits != 0 ? request->bits : format->usual_bits;
    if (bits != 8 && bits != 16 && bits != 32)
        return refuse(error, _("bits is %d, but must be 8, 16 or 32"), bits);
    if (bits > format->most_bits)
        return refuse(error, _("bits is %d, but a %s file holds 8 or 16; .tif holds 32"), bits,
                      format->extension);
    request->bits = bits;
    return true;
}

/* Of two sheets that are equally square, the wide one wins. */
static int squarest_columns(const TnExport *request)
{
    int best = 1;
    int best_side = G_MAXINT;
    for (int columns = 1; columns <= request->depth; columns++) {
        int side = MAX(request->width * columns, request->height * (request->depth / columns));
        if (request->depth % columns == 0 && side <= best_side) {
            best = columns;
            best_side = side;
        }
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

static bool check_atlas(TnExport *request, const TnFormat *format, GError **error)
{
    if (format->atlas_side == 0 || request->depth == 0 || tn_path_is_numbered(request->path)) {
        request->columns = 0;
        return true;
    }
    int columns = request->columns != 0 ? request->columns : squarest_columns(request);
    if (columns < 0 || request->depth % columns != 0) {
        g_autofree char *divisors = list_divisors(request->depth);
        return refuse(error, _("columns is %d, but must divide the depth of %d: one of %s"),
                      columns, request->depth, divisors);
    }
    int width = request->width * columns;
    int height = request->height * (request->depth / columns);
    if (MAX(width, height) > format->atlas_side)
        return refuse(error,
                      _("The atlas would be %dx%d pixels, but a side of a %s file can be %d at "
                        "most; change the columns, the depth or the format"),
                      width, height, format->extension, format->atlas_side);
    request->columns = columns;
    return true;
}

bool tn_export_check(TnExport *request, GError **error)
{
    const TnFormat *format = tn_format_for(request->path);
    if (!format) {
        g_autofree char *name = g_filename_display_name(request->path);
        g_autofree char *extensions = tn_format_list();
        return refuse(error, _("The extension of \"%s\" is unknown; it must be one of %s"), name,
                      extensions);
    }
    return check_size(request, error) && check_bits(request, format, error) &&
           check_atlas(request, format, error);
}
