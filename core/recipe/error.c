#include "core/recipe/error.h"

#include <glib/gi18n-lib.h>

GQuark tn_recipe_error_quark(void)
{
    return g_quark_from_string("tn-recipe-error");
}

bool tn_refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(
        error, g_error_new_valist(TN_RECIPE_ERROR, TN_RECIPE_ERROR_INVALID, format, arguments));
    va_end(arguments);
    return false;
}

bool tn_prefix_line(GError **error, int line)
{
    g_prefix_error(error, _("Line %d: "), line);
    return false;
}

bool tn_prefix_layer(GError **error, const char *name)
{
    g_prefix_error(error, _("Layer \"%s\": "), name);
    return false;
}
