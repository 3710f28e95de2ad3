/* A gradient's stops, to and from text: 0:#102040,0.6:#3fa0c0,1:#ffffff */
#include "core/recipe/internal.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* #rrggbb, or #rgb as in CSS. */
static bool parse_color(const char *text, uint8_t rgb[3])
{
    if (*text++ != '#')
        return false;
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] != '\0' || (digits != 6 && digits != 3))
        return false;

    const size_t step = digits / 3;
    for (size_t i = 0; i < 3; i++, text += step)
        rgb[i] =
            (uint8_t)(16 * g_ascii_xdigit_value(text[0]) + g_ascii_xdigit_value(text[step - 1]));
    return true;
}

static bool parse_stop(const char *text, TnStop *stop)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 2);

    if (g_strv_length(parts) != 2 || !tn_number_parse(g_strstrip(parts[0]), &stop->position))
        return false;
    stop->position += 0.0; /* -0 becomes 0 */
    return stop->position >= 0 && stop->position <= 1 &&
           parse_color(g_strstrip(parts[1]), stop->rgb);
}

bool tn_gradient_parse(const char *text, TnGradient *gradient, GError **error)
{
    g_auto(GStrv) stops = g_strsplit(text, ",", -1);
    const guint count = g_strv_length(stops);

    if (count < 1 || count > TN_MAX_STOPS)
        return tn_refuse(error, _("gradient cannot have %u stops. Allowed: 1 to %d."), count,
                         TN_MAX_STOPS);

    *gradient = (TnGradient){.count = (int)count};
    for (guint i = 0; i < count; i++) {
        g_autofree char *shown = tn_excerpt(stops[i]);
        if (!parse_stop(stops[i], &gradient->stops[i]))
            return tn_refuse(
                error,
                _("gradient cannot have the stop \"%s\". A stop is a position from 0 "
                  "to 1 and a color, as in 0.6:#3fa0c0, and commas separate the stops."),
                shown);
        if (i > 0 && gradient->stops[i].position < gradient->stops[i - 1].position)
            return tn_refuse(
                error,
                _("gradient has the stop \"%s\" after a later one. List the stops from 0 to 1."),
                shown);
    }
    return true;
}

char *tn_gradient_to_text(const TnGradient *gradient)
{
    GString *text = g_string_new(NULL);

    for (int i = 0; i < gradient->count; i++) {
        const TnStop *stop = &gradient->stops[i];
        g_autofree char *position = tn_number_to_text(stop->position);
        g_string_append_printf(text, "%s%s:#%02x%02x%02x", i > 0 ? "," : "", position, stop->rgb[0],
                               stop->rgb[1], stop->rgb[2]);
    }
    return g_string_free(text, FALSE);
}
