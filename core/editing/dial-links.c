/* Splits a setting's text into its numbers and colors, and rewrites those that follow dials. */
#include "core/editing/dial-links.h"

#include "core/editing/color-shift.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

static bool has_two_ends(const TnSetting *setting)
{
    return setting->kind == TN_KIND_SPAN || setting->kind == TN_KIND_TINT;
}

static GPtrArray *split(const char *text, const TnSetting *setting)
{
    GPtrArray *parts = g_ptr_array_new_with_free_func(g_free);
    bool inside = false;
    for (const char *start = text, *at = text;; at++) {
        bool dots = g_str_has_prefix(at, "..");
        inside = *at == '(' || (inside && *at != ')');
        if (*at && (inside || !(dots || *at == ',' || *at == ':')))
            continue;
        g_ptr_array_add(parts, g_strndup(start, (size_t)(at - start)));
        if (!*at)
            break;
        at += dots;
        start = at + 1;
    }
    if (has_two_ends(setting) && parts->len == 1)
        g_ptr_array_add(parts, g_strdup(parts->pdata[0]));
    return parts;
}

static char *join(const GPtrArray *parts, const TnSetting *setting)
{
    GString *text = g_string_new(parts->pdata[0]);
    for (guint i = 1; i < parts->len; i++)
        g_string_append_printf(text, "%s%s",
                               has_two_ends(setting) ? ".."
                               : i % 2               ? ":"
                                                     : ",",
                               (const char *)parts->pdata[i]);
    return g_string_free(text, FALSE);
}

/* Takes `text`. */
static void replace(GPtrArray *parts, int part, char *text)
{
    g_free(parts->pdata[part]);
    parts->pdata[part] = text;
}

/* The values in force. */
static GPtrArray *plain_parts(const TnRecipe *recipe, TnControl control)
{
    g_autofree char *text = tn_recipe_get_text(recipe, control.layer, control.setting);
    bool straight = control.setting->kind == TN_KIND_CURVE && g_str_equal(text, "none");
    return split(straight ? "0:0,1:1" : text, control.setting);
}

static GPtrArray *written_parts(const TnRecipe *recipe, TnControl control)
{
    const char *formula = tn_recipe_formula(recipe, control.layer, control.setting);
    return formula ? split(formula, control.setting) : plain_parts(recipe, control);
}

static bool read_link(const char *text, TnLink *link)
{
    if (!g_ascii_isalpha(*text))
        return false;
    g_auto(GStrv) words = g_strsplit_set(text, "(,)", -1);
    *link = (TnLink){0};
    g_strlcpy(link->dial, words[0], sizeof link->dial);
    for (char **word = words + 1; *word && **word && link->count < TN_MAX_LINK_VALUES; word++)
        link->values[link->count++] = g_ascii_strtod(*word, NULL);
    return true;
}

static char *write_link(const TnLink *link, const TnSetting *setting)
{
    bool whole = setting->kind == TN_KIND_WHOLE || setting->kind == TN_KIND_SEED;
    GString *text = g_string_new(link->dial);
    for (int i = 0; i < link->count; i++) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(number, sizeof number, "%.12g",
                        (whole ? round(link->values[i]) : link->values[i]) + 0.0);
        g_string_append_printf(text, "%c%s", i ? ',' : '(', number);
    }
    return g_string_free(g_string_append(text, link->count ? ")" : ""), FALSE);
}

static const TnDial *dial_in(const TnRecipe *recipe, int group, const char *name)
{
    for (int i = 0; i < tn_recipe_dial_count(recipe, group); i++)
        if (tn_same_word(name, tn_recipe_dial(recipe, group, i)->name))
            return tn_recipe_dial(recipe, group, i);
    return NULL;
}

/* A group's scale may follow one of the group's own dials. */
static const TnDial *dial_for(const TnRecipe *recipe, TnControl control, const char *name)
{
    const TnDial *own = control.setting->stands_for ? dial_in(recipe, control.layer, name) : NULL;
    return own ? own
               : dial_in(recipe, tn_recipe_dial_group(recipe, control.layer, control.setting),
                         name);
}

bool tn_control_is_color(TnControl control)
{
    return control.setting->kind == TN_KIND_TINT ||
           (control.setting->kind == TN_KIND_GRADIENT && control.part % 2);
}

TnSetting tn_control_limits(TnControl control)
{
    TnSetting limits = *control.setting;
    limits.key = NULL;
    if (limits.kind == TN_KIND_CURVE || limits.kind == TN_KIND_GRADIENT) {
        limits.min = limits.slider_min = 0;
        limits.max = limits.slider_max = 1;
    }
    if (tn_setting_is_compound(&limits))
        limits.kind = TN_KIND_NUMBER;
    return limits;
}

bool tn_link_get(const TnRecipe *recipe, TnControl control, TnLink *link)
{
    if (!tn_recipe_formula(recipe, control.layer, control.setting))
        return false;
    g_autoptr(GPtrArray) parts = written_parts(recipe, control);
    return control.part < (int)parts->len && read_link(parts->pdata[control.part], link);
}

static bool set_parts(TnRecipe *recipe, TnControl control, const GPtrArray *parts, GError **error)
{
    g_autofree char *text = join(parts, control.setting);
    return tn_recipe_set_text(recipe, control.layer, control.setting, text, error);
}

bool tn_link_set(TnRecipe *recipe, TnControl control, const TnLink *link, GError **error)
{
    g_autoptr(GPtrArray) parts = written_parts(recipe, control);
    replace(parts, control.part, write_link(link, control.setting));
    return set_parts(recipe, control, parts, error);
}

bool tn_link_end(TnRecipe *recipe, TnControl control, GError **error)
{
    g_autoptr(GPtrArray) parts = written_parts(recipe, control);
    g_autoptr(GPtrArray) plain = plain_parts(recipe, control);
    replace(parts, control.part, g_strdup(plain->pdata[control.part]));
    return set_parts(recipe, control, parts, error);
}

/* The black point stays under the white point, and likewise for the mask, at every position. */
static void keep_order(const TnRecipe *recipe, TnControl control, double *low, double *high)
{
    const double gap = 0.01;
    for (int i = 0; i < TN_ORDERED_PAIRS; i++) {
        TnOrderedPair pair = tn_ordered_pair(i);
        if (control.setting != pair.low && control.setting != pair.high)
            continue;
        TnControl other = {control.layer, control.setting == pair.low ? pair.high : pair.low, 0};
        TnLink link = {.count = 1, .values = {tn_recipe_get(recipe, other.layer, other.setting)}};
        tn_link_get(recipe, other, &link);
        for (int k = 0; k < link.count; k++) {
            if (control.setting == pair.low)
                *high = MIN(*high, link.values[k] - gap);
            else
                *low = MAX(*low, link.values[k] + gap);
        }
    }
}

/* Three rising values over a useful range, which give `value` at the dial's position. A new dial,
 * whose position is negative, is given one. */
static void choose_values(const TnRecipe *recipe, TnControl control, double value, double *position,
                          TnLink *link)
{
    TnSetting limits = tn_control_limits(control);
    double reach = limits.kind == TN_KIND_SEED ? 10 : (limits.slider_max - limits.slider_min) / 2;
    reach = limits.min == 0 && limits.max == 1 ? 2 * reach : reach;
    double low = MAX(limits.logarithmic ? value / 2 : value - reach, limits.slider_min);
    double high = MIN(limits.logarithmic ? value * 2 : value + reach, limits.slider_max);
    keep_order(recipe, control, &low, &high);
    low = MIN(low, value);
    high = MAX(high, value);
    if (*position < 0)
        *position = value == low ? 0 : value == high ? 1 : 0.5;

    double *values = link->values;
    link->count = 3;
    values[0] = low;
    values[1] = value;
    values[2] = high;
    if (*position == 0.5)
        return;
    int first = *position > 0.5;
    double before = *position - first / 2.0, after = 0.5 - before, slope = high - low;
    slope = before > 0 ? MIN(slope, (value - low) / before) : slope;
    slope = after > 0 ? MIN(slope, (high - value) / after) : slope;
    values[first] = MAX(value - slope * before, low);
    values[first + 1] = MIN(value + slope * after, high);
}

/* A tint runs from the layer's usual color, so that the dial shows the color that it gives. */
static GPtrArray *tint_parts(const TnRecipe *recipe, int layer)
{
    TnTint tint = tn_tint_from_mean(recipe, layer);
    GPtrArray *parts = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(parts,
                    g_strdup_printf("#%02x%02x%02x", tint.from[0], tint.from[1], tint.from[2]));
    g_ptr_array_add(parts, g_strdup_printf("#%02x%02x%02x", tint.to[0], tint.to[1], tint.to[2]));
    return parts;
}

bool tn_link_start(TnRecipe *recipe, TnControl control, const char *dial, GError **error)
{
    bool is_tint = control.setting->kind == TN_KIND_TINT;
    g_autofree char *name = g_strdelimit(g_strstrip(g_ascii_strdown(dial, -1)), " _", '-');
    g_autoptr(GPtrArray) parts =
        is_tint ? tint_parts(recipe, control.layer) : written_parts(recipe, control);
    g_autoptr(GPtrArray) plain =
        is_tint ? tint_parts(recipe, control.layer) : plain_parts(recipe, control);
    const TnDial *known = dial_for(recipe, control, name);
    double position = known ? known->position : -1;
    TnLink link = {0};
    g_strlcpy(link.dial, name, sizeof link.dial);
    if (!tn_control_is_color(control))
        choose_values(recipe, control, g_ascii_strtod(plain->pdata[control.part], NULL), &position,
                      &link);
    replace(parts, control.part, write_link(&link, control.setting));
    if (known)
        return set_parts(recipe, control, parts, error);
    g_autofree char *formula = join(parts, control.setting);
    g_autofree char *value =
        link.count ? tn_number_to_text(position) : g_strdup(plain->pdata[control.part]);
    return tn_recipe_follow_dial(recipe, control.layer, control.setting, name, value, formula,
                                 error);
}

/* A ratio is scaled along the whole dial. Anything else moves only beside the dial's position, so
 * that an opacity which ends at 0 still does. */
static void move_link(TnLink *link, const TnSetting *limits, double position, double from,
                      double to)
{
    double place = position * (link->count - 1);
    for (int i = 0; i < link->count; i++) {
        double *value = &link->values[i];
        if (limits->logarithmic)
            *value *= to / from;
        else if (fabs(place - i) < 1 - 1e-9)
            *value += to - from;
        *value = CLAMP(*value, limits->min, limits->max);
    }
}

/* `trial` is the recipe with the new plain value. */
static bool carry_links(TnRecipe *recipe, const TnRecipe *trial, TnControl control, GError **error)
{
    g_autoptr(GPtrArray) written = written_parts(recipe, control);
    g_autoptr(GPtrArray) before = plain_parts(recipe, control);
    g_autoptr(GPtrArray) after = plain_parts(trial, control);
    g_autofree char *text = tn_recipe_get_text(trial, control.layer, control.setting);
    if (g_str_equal(text, "none") || after->len != written->len || before->len != written->len)
        return tn_recipe_set_text(recipe, control.layer, control.setting, text, error);

    TnSetting limits = tn_control_limits(control);
    for (int i = 0; i < (int)after->len; i++) {
        TnLink link;
        if (!read_link(written->pdata[i], &link))
            continue;
        bool moves = !g_str_equal(before->pdata[i], after->pdata[i]);
        int group = tn_recipe_dial_group(recipe, control.layer, control.setting);
        if (moves && link.count)
            move_link(&link, &limits, dial_for(recipe, control, link.dial)->position,
                      g_ascii_strtod(before->pdata[i], NULL),
                      g_ascii_strtod(after->pdata[i], NULL));
        else if (moves && !tn_recipe_set_dial(recipe, group, link.dial, after->pdata[i], error))
            return false;
        replace(after, i, moves ? write_link(&link, control.setting) : g_strdup(written->pdata[i]));
    }
    return set_parts(recipe, control, after, error);
}

bool tn_set_keeping_links(TnRecipe *recipe, int layer, const TnSetting *setting, double value,
                          GError **error)
{
    if (!tn_recipe_formula(recipe, layer, setting))
        return tn_recipe_set(recipe, layer, setting, value, error);
    g_autoptr(TnRecipe) trial = tn_recipe_copy(recipe);
    return tn_recipe_set(trial, layer, setting, value, error) &&
           carry_links(recipe, trial, (TnControl){layer, setting, 0}, error);
}

bool tn_set_compound_keeping_links(TnRecipe *recipe, int layer, const TnSetting *setting,
                                   const void *value, GError **error)
{
    if (!tn_recipe_formula(recipe, layer, setting))
        return tn_recipe_set_compound(recipe, layer, setting, value, error);
    g_autoptr(TnRecipe) trial = tn_recipe_copy(recipe);
    return tn_recipe_set_compound(trial, layer, setting, value, error) &&
           carry_links(recipe, trial, (TnControl){layer, setting, 0}, error);
}

char *tn_dial_label(const char *name)
{
    g_autofree char *words = g_strdelimit(g_strdup(name), "-", ' ');
    words[0] = g_ascii_toupper(words[0]);
    return g_strdup(_(words));
}
