/* One setting's value, to and from text, in every locale alike. */
#include "core/recipe/internal.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* False and true by turns. */
static const char *const boolean_words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};

bool tn_number_parse(const char *text, double *value)
{
    char *end = NULL;

    /* strtod would also take "nan", "inf" and hexadecimal. */
    if (text[strspn(text, "0123456789+-.eE")] != '\0')
        return false;
    *value = g_ascii_strtod(text, &end);
    return end != text && *end == '\0';
}

char *tn_number_to_text(double value)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(text, sizeof text, formats[i], value);
        if (g_ascii_strtod(text, NULL) == value)
            break;
    }
    return g_strdup(text);
}

char *tn_value_to_text(const TnSetting *setting, double value)
{
    if (setting->kind == TN_KIND_CHOICE)
        return g_strdup(setting->choices[(int)value].name);
    if (setting->kind == TN_KIND_BOOLEAN)
        return g_strdup(boolean_words[value != 0]);
    return tn_number_to_text(value);
}

char *tn_setting_describe_values(const TnSetting *setting)
{
    if (setting->kind == TN_KIND_GRADIENT)
        return g_strdup(_("stops such as 0:#102040,0.6:#3fa0c0,1:#ffffff"));
    if (setting->kind == TN_KIND_BOOLEAN)
        return g_strdup("true, false");
    if (setting->kind == TN_KIND_CHOICE) {
        GString *names = g_string_new(setting->choices[0].name);
        for (const TnChoice *choice = setting->choices + 1; choice->name; choice++)
            g_string_append_printf(names, ", %s", choice->name);
        return g_string_free(names, FALSE);
    }

    g_autofree char *min = tn_number_to_text(setting->min);
    g_autofree char *max = tn_number_to_text(setting->max);
    if (setting->kind == TN_KIND_NUMBER)
        return g_strdup_printf(_("numbers from %s to %s"), min, max);
    return g_strdup_printf(_("whole numbers from %s to %s"), min, max);
}

/* A habit from another notation that would explain the mistake, or NULL. */
static const char *likely_cause(const char *text)
{
    if (g_str_has_suffix(text, ",") || strpbrk(text, ";="))
        return _("Separate settings with spaces or line breaks.");
    if (strchr(text, '#'))
        return _("Put a space before a comment.");
    if (strchr(text, ',') && strpbrk(text, "0123456789"))
        return _("Write decimals with a point, as in 0.5.");
    return NULL;
}

static bool refuse_value(const TnSetting *setting, const char *key, const char *text,
                         GError **error)
{
    g_autofree char *shown = tn_excerpt(text);
    g_autofree char *allowed = tn_setting_describe_values(setting);
    g_autofree char *message =
        /* Translators: a setting's key, what was typed, and a list or a range of values. */
        g_strdup_printf(_("%s cannot be \"%s\". Allowed: %s."), key, shown, allowed);
    const char *cause = likely_cause(text);

    return tn_refuse(error, "%s%s%s", message, cause ? " " : "", cause ? cause : "");
}

static bool is_allowed(const TnSetting *setting, double value)
{
    return setting->kind != TN_KIND_GRADIENT && value >= setting->min && value <= setting->max &&
           (setting->kind == TN_KIND_NUMBER || value == floor(value));
}

bool tn_value_check(const TnSetting *setting, const char *key, double value, GError **error)
{
    if (is_allowed(setting, value))
        return true;
    g_autofree char *text = tn_number_to_text(value);
    return refuse_value(setting, key, text, error);
}

/* NaN, which no setting allows, if the text is not of the setting's kind. */
static double read_value(const TnSetting *setting, const char *text)
{
    double number = 0;

    if (setting->kind == TN_KIND_CHOICE) {
        for (int i = 0; setting->choices[i].name; i++)
            if (tn_same_word(text, setting->choices[i].name))
                return i;
    } else if (setting->kind == TN_KIND_BOOLEAN) {
        for (size_t i = 0; i < G_N_ELEMENTS(boolean_words); i++)
            if (tn_same_word(text, boolean_words[i]))
                return (double)(i % 2);
    } else if (tn_number_parse(text, &number)) {
        return number;
    }
    return NAN;
}

bool tn_value_parse(const TnSetting *setting, const char *key, const char *text, double *value,
                    GError **error)
{
    *value = read_value(setting, text);
    return is_allowed(setting, *value) || refuse_value(setting, key, text, error);
}
