#include "core/recipe/syntax/formula.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define NAME_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_"

/* Each mix of the number dials' positions is checked, so a value may have only a few. */
enum { MAX_VALUES = 8, MAX_NUMBER_DIALS = 2 };

/* 420 is the least that 1 to 7 all divide, so each of a formula's values lies on such a step. */
enum { POSITION_STEPS = 420 };

/* A dial's name in a text, with the values that may follow it in parentheses. */
typedef struct {
    const char *start, *name_end, *end;
    char name[TN_MAX_LAYER_NAME + 2];
    bool has_values;
    int count; /* 0 if they are not 2 to MAX_VALUES numbers */
    double values[MAX_VALUES];
} Reference;

static int read_values(const char *start, const char *end, double values[MAX_VALUES])
{
    g_autofree char *inside = g_strndup(start, (size_t)(end - start));
    g_auto(GStrv) words = g_strsplit(inside, ",", MAX_VALUES + 1);
    const int count = (int)g_strv_length(words);

    for (int i = 0; i < count; i++)
        if (i == MAX_VALUES || !tn_number_parse(words[i], &values[i]))
            return 0;
    return count > 1 ? count : 0;
}

static bool starts_item(const char *text, const char *at)
{
    return at == text || strchr(",:", at[-1]) || (at - text >= 2 && at[-1] == '.' && at[-2] == '.');
}

/* Finds the next one after `reference`, which starts as all zero. */
static bool next_reference(const char *text, Reference *reference)
{
    const char *at = reference->end ? reference->end : text;

    while (*at && !(g_ascii_isalpha(*at) && starts_item(text, at)))
        at++;
    if (!*at)
        return false;
    const size_t length = strspn(at, NAME_LETTERS);
    *reference = (Reference){at, at + length, at + length, .has_values = at[length] == '('};
    g_strlcpy(reference->name, at, MIN(length + 1, sizeof reference->name));
    if (!reference->has_values)
        return true;
    const char *close = strchr(at, ')');
    reference->end = close ? close + 1 : at + strlen(at);
    if (close && (strchr(",:", close[1]) || g_str_has_prefix(close + 1, "..")))
        reference->count = read_values(reference->name_end + 1, close, reference->values);
    return true;
}

const TnDial *tn_scope_find(const TnDialScope *scope, const char *name)
{
    for (int i = 0; i < scope->count; i++)
        if (tn_same_word(name, scope->dials[i]->name))
            return scope->dials[i];
    return NULL;
}

static char *without_spaces(const char *text)
{
    GString *clean = g_string_ascii_down(g_string_new(text));

    g_string_replace(clean, " ", "", 0);
    g_string_replace(clean, "_", "-", 0);
    return g_string_free(clean, FALSE);
}

bool tn_is_formula(const char *text, const TnSetting *setting, const TnDialScope *scope)
{
    if (!tn_setting_can_follow(setting) || tn_same_word(text, "none"))
        return false;
    g_autofree char *clean = without_spaces(text);
    for (Reference reference = {0}; next_reference(clean, &reference);)
        if (reference.has_values || setting->kind == TN_KIND_TINT ||
            tn_scope_find(scope, reference.name))
            return true;
    return false;
}

static bool refuse_unknown(const TnReading *reading, const char *name, const TnDialScope *scope)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (int i = 0; i < scope->count; i++)
        g_ptr_array_add(names, (char *)scope->dials[i]->name);
    const char *nearest = tn_nearest_word(name, names);
    if (nearest)
        return tn_refuse(reading->error,
                         _("%s follows \"%s\", but there is no such dial. Did you mean \"%s\"?"),
                         reading->shown_key, name, nearest);
    if (reading->setting->kind == TN_KIND_TINT)
        return tn_refuse(reading->error,
                         _("%s cannot have \"%s\". Allowed: a color as #rrggbb, or a color dial."),
                         reading->shown_key, name);
    g_autofree char *key = scope->group ? g_strdup_printf("%s.dial:%s", scope->group, name)
                                        : g_strdup_printf("dial:%s", name);
    return tn_refuse(reading->error,
                     _("%s follows \"%s\", but there is no such dial. Make it with %s=0.5."),
                     reading->shown_key, name, key);
}

static bool check_reference(const TnReading *reading, const Reference *reference,
                            const TnDialScope *scope)
{
    const TnDial *dial = tn_scope_find(scope, reference->name);
    const TnKind kind = reading->setting->kind;

    if (!dial)
        return refuse_unknown(reading, reference->name, scope);
    if (dial->is_color &&
        (reference->has_values || (kind != TN_KIND_TINT && kind != TN_KIND_GRADIENT)))
        return tn_refuse(reading->error,
                         _("%s needs a number there, and the dial \"%s\" is a color."),
                         reading->shown_key, dial->name);
    if (!dial->is_color && kind == TN_KIND_TINT)
        return tn_refuse(reading->error, _("%s needs a color, and the dial \"%s\" is a number."),
                         reading->shown_key, dial->name);
    if (!dial->is_color && reference->count == 0)
        return tn_refuse(
            reading->error,
            _("%s must give the dial \"%s\" 2 to %d numbers to run through, as in %s(0,0.8,1)."),
            reading->shown_key, dial->name, MAX_VALUES, dial->name);
    return true;
}

/* The number dials of a formula, and the steps of each at which it has a value. */
typedef struct {
    int count;
    const TnDial *dials[MAX_NUMBER_DIALS];
    bool has_value[MAX_NUMBER_DIALS][POSITION_STEPS + 1];
} Knots;

/* False if there are too many. */
static bool find_knots(const char *formula, const TnDialScope *scope, Knots *knots)
{
    for (Reference reference = {0}; next_reference(formula, &reference);) {
        const TnDial *dial = tn_scope_find(scope, reference.name);
        int i = 0;
        if (reference.count == 0)
            continue;
        while (i < knots->count && knots->dials[i] != dial)
            i++;
        if (i == MAX_NUMBER_DIALS)
            return false;
        knots->dials[i] = dial;
        knots->count = MAX(knots->count, i + 1);
        for (int k = 0; k < reference.count; k++)
            knots->has_value[i][k * POSITION_STEPS / (reference.count - 1)] = true;
    }
    return true;
}

char *tn_formula_read(const TnReading *reading, const char *text, const TnDialScope *scope)
{
    g_autofree char *formula = without_spaces(text);

    for (Reference reference = {0}; next_reference(formula, &reference);)
        if (!check_reference(reading, &reference, scope))
            return NULL;
    if (find_knots(formula, scope, &(Knots){0}))
        return g_steal_pointer(&formula);
    tn_refuse(reading->error, _("%s can follow %d number dials at most."), reading->shown_key,
              MAX_NUMBER_DIALS);
    return NULL;
}

GPtrArray *tn_formula_names(const char *formula)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

    for (Reference reference = {0}; next_reference(formula, &reference);)
        g_ptr_array_add(names, g_strdup(reference.name));
    return names;
}

static double value_at(const Reference *reference, double position, bool whole)
{
    const double place = position * (reference->count - 1), nearest = floor(place + 0.5);
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    if (fabs(place - nearest) < 1e-9)
        return reference->values[(int)nearest];
    const double from = reference->values[(int)place], to = reference->values[(int)place + 1];
    const double value = from + (to - from) * (place - floor(place));
    if (whole)
        return floor(value + 0.5);
    /* Twelve digits drop the error of that sum, so it is the number that one would write out. */
    const double tidy = g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.12g", value), NULL);
    return CLAMP(tidy, MIN(from, to), MAX(from, to));
}

char *tn_formula_expand(const char *formula, const TnDialScope *scope, const char *only, bool whole)
{
    GString *text = g_string_new(NULL);
    const char *rest = formula;

    for (Reference reference = {0}; next_reference(formula, &reference);) {
        const TnDial *dial = tn_scope_find(scope, reference.name);
        if (!dial || (only && strcmp(only, dial->name) != 0))
            continue;
        g_autofree char *value =
            dial->is_color ? tn_dial_to_text(dial)
                           : tn_number_to_text(value_at(&reference, dial->position, whole));
        g_string_append(g_string_append_len(text, rest, reference.start - rest), value);
        rest = reference.end;
    }
    return g_string_free(g_string_append(text, rest), FALSE);
}

char *tn_formula_rename(const char *formula, const char *name, const char *new_name)
{
    GString *text = g_string_new(NULL);
    const char *rest = formula;

    for (Reference reference = {0}; next_reference(formula, &reference);)
        if (strcmp(reference.name, name) == 0) {
            g_string_append(g_string_append_len(text, rest, reference.start - rest), new_name);
            rest = reference.name_end;
        }
    return g_string_free(g_string_append(text, rest), FALSE);
}

static bool check_at(const char *formula, TnDialScope scope, const Knots *knots, const int *steps,
                     TnExpandedCheck *check, const void *data, GError **error)
{
    TnDial moved[MAX_NUMBER_DIALS];

    g_assert(knots->count <= MAX_NUMBER_DIALS);
    for (int i = 0; i < knots->count; i++) {
        moved[i] = *knots->dials[i];
        moved[i].position = (double)steps[i] / POSITION_STEPS;
        for (int k = 0; k < scope.count; k++)
            if (scope.dials[k] == knots->dials[i])
                scope.dials[k] = &moved[i];
    }
    g_autofree char *text = tn_formula_expand(formula, &scope, NULL, false);
    if (check(text, data, error))
        return true;
    for (int i = knots->count - 1; i >= 0; i--) {
        char position[G_ASCII_DTOSTR_BUF_SIZE];
        g_prefix_error(error, _("With the dial \"%s\" at %s: "), moved[i].name,
                       g_ascii_formatd(position, sizeof position, "%.3g", moved[i].position));
    }
    return false;
}

bool tn_formula_check_everywhere(const char *formula, const TnDialScope *scope,
                                 TnExpandedCheck *check, const void *data, GError **error)
{
    Knots knots = {.has_value = {{true}, {true}}};

    find_knots(formula, scope, &knots);
    for (int first = 0; first <= POSITION_STEPS; first++)
        for (int second = 0; knots.has_value[0][first] && second <= POSITION_STEPS; second++)
            if (knots.has_value[1][second] &&
                !check_at(formula, *scope, &knots, (int[]){first, second}, check, data, error))
                return false;
    return true;
}
