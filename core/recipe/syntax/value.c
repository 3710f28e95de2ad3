#include "core/recipe/syntax/value.h"

#include "core/recipe/error.h"
#include "core/recipe/syntax/kinds.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* False and true by turns. */
static const char *const boolean_words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};

/* clang-format off */
static const struct {
    size_t size;
    const char *joiners;
    TnReadKind *read;
    TnWriteKind *write;
    const char *allowed;
} compounds[] = {
    [TN_KIND_GRADIENT] = {sizeof(TnGradient), ",:", tn_gradient_read, tn_gradient_write,
        N_("stops such as 0:#102040,0.6:#3fa0c0,1:#ffffff")},
    [TN_KIND_CURVE] = {sizeof(TnCurve), ",:", tn_curve_read, tn_curve_write,
        N_("2 to 32 points from left to right, within 0 to 1, such as 0:0,0.4:0.1,1:1")},
    [TN_KIND_SPAN] = {sizeof(TnSpan), ".", tn_span_read, tn_span_write, NULL},
    [TN_KIND_SIGNAL] = {sizeof(TnSignal), ":", tn_signal_read, tn_signal_write,
        N_("a signal: a layer's name, alone or with :id, :mortar, :u, :v, :edge or :mask; or height, crests, "
           "hollows or slope. A minus before it inverts it")},
    [TN_KIND_MASK] = {TN_MAX_MASK_SIGNALS * sizeof(TnSignal), "*:", tn_mask_read, tn_mask_write,
        N_("1 to 4 signals joined by *, such as self*-stones:mortar*hollows")},
    [TN_KIND_CELLS] = {sizeof(TnSignal), NULL, tn_cells_read, tn_cells_write,
        N_("the name of a lower layer that has cells")},
    [TN_KIND_PACK] = {sizeof(TnPack), ",", tn_pack_read, tn_pack_write,
        N_("maps, signals of layers, 0 or 1 for 3 or 4 channels, such as metallic,occlusion,0,-roughness")},
    [TN_KIND_NAME] = {TN_MAX_LAYER_NAME + 1, NULL, tn_name_read, tn_name_write,
        N_("a name of letters, digits and hyphens, 32 at most")},
    [TN_KIND_TINT] = {sizeof(TnTint), ".#", tn_tint_read, tn_tint_write,
        N_("two colors or color dials, such as #935139..#c9a227")},
};
/* clang-format on */

char *tn_value_describe(const TnSetting *setting)
{
    if (compounds[setting->kind].allowed)
        return g_strdup(_(compounds[setting->kind].allowed));
    if (setting->kind == TN_KIND_BOOLEAN)
        return g_strdup("true, false");
    if (setting->kind == TN_KIND_CHOICE) {
        GString *names = g_string_new(NULL);
        for (const TnChoice *choice = setting->choices; choice->name; choice++) {
            g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", choice->name);
            if (choice->alias)
                g_string_append_printf(names, " (%s)", choice->alias);
        }
        return g_string_free(names, FALSE);
    }

    g_autofree char *min = tn_number_to_text(setting->min);
    g_autofree char *max = tn_number_to_text(setting->max);
    if (setting->kind == TN_KIND_SPAN)
        return g_strdup_printf(_("a number from %s to %s, or two of them as in 0.2..0.8"), min,
                               max);
    if (setting->kind == TN_KIND_NUMBER)
        return g_strdup_printf(_("numbers from %s to %s"), min, max);
    return g_strdup_printf(_("whole numbers from %s to %s"), min, max);
}

/* A habit from another notation that would explain the mistake, or NULL. */
static const char *likely_cause(const TnSetting *setting, const char *text)
{
    const bool has_commas = setting->kind == TN_KIND_CURVE || setting->kind == TN_KIND_PACK;

    if (g_str_has_suffix(text, ",") || strpbrk(text, ";="))
        return _("Separate settings with spaces or line breaks.");
    if (strchr(text, '#') && setting->kind != TN_KIND_TINT && *text != '#')
        return _("Put a space before a comment.");
    if (!has_commas && strchr(text, ',') && strpbrk(text, "0123456789"))
        return _("Write decimals with a point, as in 0.5.");
    return NULL;
}

static bool refuse_value(const TnReading *reading, const char *text)
{
    g_autofree char *shown = tn_excerpt(text);
    g_autofree char *allowed = tn_value_describe(reading->setting);
    g_autofree char *message =
        /* Translators: a setting's key, what was typed, and a list or a range of values. */
        g_strdup_printf(_("%s cannot be \"%s\". Allowed: %s."), reading->shown_key, shown, allowed);
    const char *cause = likely_cause(reading->setting, text);

    return tn_refuse(reading->error, "%s%s%s", message, cause ? " " : "", cause ? cause : "");
}

static bool is_allowed(const TnSetting *setting, double value)
{
    return !tn_setting_is_compound(setting) && value >= setting->min && value <= setting->max &&
           (setting->kind == TN_KIND_NUMBER || value == floor(value));
}

bool tn_number_check(const TnReading *reading, double value)
{
    if (is_allowed(reading->setting, value))
        return true;
    g_autofree char *text = tn_number_to_text(value);
    return refuse_value(reading, text);
}

/* NaN, which no setting allows, if the text is not of the setting's kind. */
static double read_number(const TnSetting *setting, const char *text)
{
    double number = 0;

    if (setting->kind == TN_KIND_CHOICE) {
        for (const TnChoice *choice = setting->choices; choice->name; choice++)
            if (tn_same_term(text, choice->name) ||
                (choice->alias && tn_same_term(text, choice->alias)))
                return (double)(choice - setting->choices);
    } else if (setting->kind == TN_KIND_BOOLEAN) {
        for (size_t i = 0; i < G_N_ELEMENTS(boolean_words); i++)
            if (tn_same_word(text, boolean_words[i]))
                return (double)(i % 2);
    } else if (tn_number_parse(text, &number)) {
        return number;
    }
    return NAN;
}

bool tn_number_read(const TnReading *reading, const char *text, double *value)
{
    *value = read_number(reading->setting, text);
    return is_allowed(reading->setting, *value) || refuse_value(reading, text);
}

char *tn_number_write(const TnSetting *setting, double value)
{
    if (setting->kind == TN_KIND_CHOICE)
        return g_strdup(setting->choices[(int)value].name);
    if (setting->kind == TN_KIND_BOOLEAN)
        return g_strdup(boolean_words[value != 0]);
    return tn_number_to_text(value);
}

size_t tn_compound_size(TnKind kind)
{
    return compounds[kind].size;
}

bool tn_compound_is_none(TnKind kind, const void *value)
{
    if (kind == TN_KIND_GRADIENT)
        return ((const TnGradient *)value)->count == 0;
    if (kind == TN_KIND_CURVE)
        return ((const TnCurve *)value)->count == 0;
    if (kind == TN_KIND_PACK)
        return ((const TnPack *)value)->count == 0;
    if (kind == TN_KIND_NAME)
        return *(const char *)value == '\0';
    if (kind == TN_KIND_TINT)
        return !((const TnTint *)value)->set;
    if (kind == TN_KIND_SPAN)
        return !((const TnSpan *)value)->set;
    return ((const TnSignal *)value)->kind == TN_SIGNAL_NONE;
}

bool tn_kind_has_signals(TnKind kind)
{
    return kind == TN_KIND_SIGNAL || kind == TN_KIND_MASK || kind == TN_KIND_CELLS ||
           kind == TN_KIND_PACK;
}

G_STATIC_ASSERT((int)TN_MAX_SIGNALS >= TN_MAX_MASK_SIGNALS &&
                (int)TN_MAX_SIGNALS >= TN_MAX_CHANNELS);

int tn_compound_signals(TnKind kind, TnCompound *value, TnSignal *signals[TN_MAX_SIGNALS])
{
    const int room = kind == TN_KIND_PACK   ? value->pack.count
                     : kind == TN_KIND_MASK ? TN_MAX_MASK_SIGNALS
                                            : tn_kind_has_signals(kind);
    int count = 0;

    for (int i = 0; i < room; i++) {
        TnSignal *signal =
            kind == TN_KIND_PACK ? &value->pack.channels[i].signal : &value->signals[i];
        if (tn_signal_names_layer(*signal))
            signals[count++] = signal;
    }
    return count;
}

bool tn_compound_read(const TnReading *reading, const char *text, TnCompound *value)
{
    GError *cause = NULL;
    TnReading inner = *reading;

    inner.error = &cause;
    memset(value, 0, sizeof *value);
    if (tn_same_word(text, "none") || compounds[reading->setting->kind].read(&inner, text, value))
        return true;
    if (!cause)
        return refuse_value(reading, text);
    g_propagate_error(reading->error, cause);
    return false;
}

char *tn_compound_write(TnKind kind, const void *value, const TnReader *reader)
{
    if (tn_compound_is_none(kind, value))
        return g_strdup("none");

    GString *text = g_string_new(NULL);
    compounds[kind].write(text, value, reader);
    return g_string_free(text, FALSE);
}

const char *tn_value_joiners(const char *key)
{
    const char *dot = strchr(key, '.');
    const char *name = dot ? dot + 1 : key;
    const TnSetting *setting = tn_setting_find(name);

    if (g_ascii_strncasecmp(name, TN_DIAL_PREFIX, strlen(TN_DIAL_PREFIX)) == 0)
        return "#";
    return setting ? compounds[setting->kind].joiners : NULL;
}
