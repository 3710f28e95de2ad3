/* The kinds that turn a layer's value into something else: gradients (0:#102040,1:#ffffff), curves
 * (0:0,0.4:0.1,1:1), spans (0.2..0.8) and tints (#935139..#c9a227). */
#include "core/recipe/error.h"
#include "core/recipe/syntax/kinds.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"

static bool read_within(char *text, double least, double most, double *value)
{
    return tn_number_parse(g_strstrip(text), value) && *value >= least && *value <= most;
}

static void write_number(GString *text, const char *before, double value)
{
    g_autofree char *number = tn_number_to_text(value);
    g_string_append_printf(text, "%s%s", before, number);
}

char *tn_color_to_text(const uint8_t rgb[3])
{
    return g_strdup_printf("#%02x%02x%02x", rgb[0], rgb[1], rgb[2]);
}

bool tn_color_read(const char *text, uint8_t rgb[3])
{
    if (*text++ != '#')
        return false;
    const size_t digits = strspn(text, HEX_DIGITS);
    if (text[digits] != '\0' || (digits != 6 && digits != 3))
        return false;

    const size_t step = digits / 3;
    for (size_t i = 0; i < 3; i++, text += step)
        rgb[i] =
            (uint8_t)(16 * g_ascii_xdigit_value(text[0]) + g_ascii_xdigit_value(text[step - 1]));
    return true;
}

static bool read_stop(const char *text, TnStop *stop)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 2);

    return g_strv_length(parts) == 2 && read_within(parts[0], 0, 1, &stop->position) &&
           tn_color_read(g_strstrip(parts[1]), stop->rgb);
}

static bool refuse_stop(const TnReading *reading, const char *stop)
{
    g_autofree char *shown = tn_excerpt(stop);

    return tn_refuse(reading->error,
                     _("%s cannot have the stop \"%s\". A stop is a position from 0 to 1 and a "
                       "color, as in 0.6:#3fa0c0, and commas separate the stops. A color is "
                       "#rrggbb or #rgb: stops take no alpha and no color names."),
                     reading->shown_key, shown);
}

bool tn_gradient_read(const TnReading *reading, const char *text, TnCompound *value)
{
    g_auto(GStrv) stops = g_strsplit(text, ",", -1);
    const guint count = g_strv_length(stops);
    TnGradient *gradient = &value->gradient;

    if (count < 1 || count > TN_MAX_STOPS)
        return tn_refuse(reading->error, _("%s cannot have %u stops. Allowed: 1 to %d."),
                         reading->shown_key, count, TN_MAX_STOPS);

    gradient->count = (int)count;
    for (guint i = 0; i < count; i++) {
        if (!read_stop(stops[i], &gradient->stops[i]))
            return refuse_stop(reading, stops[i]);
        if (i > 0 && gradient->stops[i].position < gradient->stops[i - 1].position) {
            g_autofree char *shown = tn_excerpt(stops[i]);
            return tn_refuse(
                reading->error,
                _("%s has the stop \"%s\" after a later one. List the stops from 0 to 1."),
                reading->shown_key, shown);
        }
    }
    return true;
}

void tn_gradient_write(GString *text, const void *value, G_GNUC_UNUSED const TnReader *reader)
{
    const TnGradient *gradient = value;

    for (int i = 0; i < gradient->count; i++) {
        const TnStop *stop = &gradient->stops[i];
        write_number(text, i > 0 ? "," : "", stop->position);
        g_autofree char *color = tn_color_to_text(stop->rgb);
        g_string_append_printf(text, ":%s", color);
    }
}

bool tn_curve_read(G_GNUC_UNUSED const TnReading *reading, const char *text, TnCompound *value)
{
    g_auto(GStrv) knots = g_strsplit(text, ",", -1);
    TnCurve *curve = &value->curve;

    curve->count = (int)g_strv_length(knots);
    if (curve->count < 2 || curve->count > TN_MAX_KNOTS)
        return false;
    for (int i = 0; i < curve->count; i++) {
        g_auto(GStrv) parts = g_strsplit(knots[i], ":", 2);
        if (g_strv_length(parts) != 2 || !read_within(parts[0], 0, 1, &curve->knots[i].x) ||
            !read_within(parts[1], 0, 1, &curve->knots[i].y) ||
            (i > 0 && curve->knots[i].x <= curve->knots[i - 1].x))
            return false;
    }
    return true;
}

void tn_curve_write(GString *text, const void *value, G_GNUC_UNUSED const TnReader *reader)
{
    const TnCurve *curve = value;

    for (int i = 0; i < curve->count; i++) {
        write_number(text, i > 0 ? "," : "", curve->knots[i].x);
        write_number(text, ":", curve->knots[i].y);
    }
}

bool tn_span_read(const TnReading *reading, const char *text, TnCompound *value)
{
    const TnSetting *setting = reading->setting;
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    TnSpan *span = &value->span;

    span->set = true;
    /* 0...5 could end at 5 or at 0.5. */
    return ends[0] && !strstr(text, "...") &&
           read_within(ends[0], setting->min, setting->max, &span->from) &&
           read_within(ends[ends[1] ? 1 : 0], setting->min, setting->max, &span->to);
}

void tn_span_write(GString *text, const void *value, G_GNUC_UNUSED const TnReader *reader)
{
    const TnSpan *span = value;

    write_number(text, "", span->from);
    if (span->to != span->from)
        write_number(text, "..", span->to);
}

bool tn_tint_read(G_GNUC_UNUSED const TnReading *reading, const char *text, TnCompound *value)
{
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);

    value->tint.set = true;
    return ends[0] && ends[1] && tn_color_read(g_strstrip(ends[0]), value->tint.from) &&
           tn_color_read(g_strstrip(ends[1]), value->tint.to);
}

void tn_tint_write(GString *text, const void *value, G_GNUC_UNUSED const TnReader *reader)
{
    const TnTint *tint = value;
    g_autofree char *from = tn_color_to_text(tint->from), *to = tn_color_to_text(tint->to);

    g_string_append_printf(text, "%s..%s", from, to);
}
