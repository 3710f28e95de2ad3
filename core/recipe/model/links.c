#include "core/recipe/model/links.h"

#include "core/recipe/diagnostics/messages.h"
#include "core/recipe/model/access.h"
#include "core/recipe/model/layers.h"
#include "core/recipe/resolve/fill.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static void add_dials(TnDialScope *scope, const TnSection *section)
{
    for (int i = 0; i < section->dial_count; i++)
        scope->dials[scope->count++] = &section->dials[i].dial;
}

TnDialScope tn_scope_of_group(const TnRecipe *recipe, int group)
{
    TnDialScope scope = {0};

    add_dials(&scope, tn_section(recipe, group));
    return scope;
}

static int group_around(const TnRecipe *recipe, int section)
{
    return tn_section_is_layer(section) ? tn_recipe_layer_group(recipe, section) : TN_WHOLE_RECIPE;
}

TnDialScope tn_scope_of_setting(const TnRecipe *recipe, int section, const TnSetting *setting)
{
    TnDialScope scope = {0};

    /* Such a key came from the group's preset, where it followed the preset's dials. */
    if (setting->stands_for)
        add_dials(&scope, tn_section(recipe, section));
    const int group = group_around(recipe, section);
    add_dials(&scope, tn_section(recipe, group));
    scope.group = group == TN_WHOLE_RECIPE ? NULL : tn_section(recipe, group)->name;
    return scope;
}

int tn_dial_find(const TnRecipe *recipe, int group, const char *name)
{
    const TnSection *section = tn_section(recipe, group);

    for (int i = 0; i < section->dial_count; i++)
        if (tn_same_word(name, section->dials[i].dial.name))
            return i;
    return -1;
}

static bool is_whole(const TnSetting *setting)
{
    return setting->kind == TN_KIND_WHOLE || setting->kind == TN_KIND_SEED;
}

/* `formula` lies in a section that may be changed. */
static void rewrite(char **formula, const TnDialScope *scope, const char *name,
                    const char *new_name, bool whole)
{
    g_autofree char *text = new_name ? tn_formula_rename(*formula, name, new_name)
                                     : tn_formula_expand(*formula, scope, name, whole);
    g_autoptr(GPtrArray) names = tn_formula_names(text);

    tn_set_formula(formula, names->len > 0 ? text : NULL);
}

void tn_links_rewrite(TnRecipe *recipe, int group, int dial, const char *new_name)
{
    /* Once it is the recipe's own, the dial stays at this address. */
    const TnDial *renamed = &tn_section_edit(recipe, group)->dials[dial].dial;

    TN_EACH_SECTION (section, recipe) {
        TN_EACH_SETTING (setting) {
            if (!tn_slot(recipe, section, setting)->formula)
                continue;
            char **formula = &tn_slot_edit(recipe, section, setting)->formula;
            const TnDialScope scope = tn_scope_of_setting(recipe, section, setting);
            if (tn_scope_find(&scope, renamed->name) == renamed)
                rewrite(formula, &scope, renamed->name, new_name, is_whole(setting));
        }
        for (int i = 0; i < tn_section(recipe, section)->dial_count; i++)
            if (tn_section(recipe, section)->dials[i].formula &&
                group_around(recipe, section) == group)
                rewrite(&tn_section_edit(recipe, section)->dials[i].formula,
                        &(TnDialScope){.count = 1, .dials = {renamed}}, renamed->name, new_name,
                        false);
    }
}

static void update_dial(TnRecipe *recipe, int group, int index)
{
    const TnDialSlot *slot = &tn_section(recipe, group)->dials[index];
    const TnDialScope scope = tn_scope_of_group(recipe, group_around(recipe, group));
    g_autofree char *text = tn_formula_expand(slot->formula, &scope, NULL, false);
    g_autofree char *before = tn_dial_to_text(&slot->dial);

    if (strcmp(text, before) != 0)
        tn_dial_read(text, &tn_section_edit(recipe, group)->dials[index].dial);
}

static void update_slot(TnRecipe *recipe, int section, const TnSetting *setting)
{
    const TnSlot *slot = tn_slot(recipe, section, setting);
    const TnDialScope scope = tn_scope_of_setting(recipe, section, setting);
    g_autofree char *text = tn_formula_expand(slot->formula, &scope, NULL, is_whole(setting));
    const TnReading reading = {setting, setting->key, NULL, NULL};
    TnCompound value;
    double number = 0;

    /* A section is copied only if a value has changed. */
    if (!tn_setting_is_compound(setting)) {
        if (tn_number_read(&reading, text, &number) && number != slot->number)
            tn_slot_set_number(tn_slot_edit(recipe, section, setting), number);
    } else if (tn_compound_read(&reading, text, &value) &&
               memcmp((const char *)&value, slot->compound, tn_compound_size(setting->kind)) != 0) {
        tn_slot_set_compound(tn_slot_edit(recipe, section, setting), setting->kind, &value);
    }
}

static void update_values(TnRecipe *recipe)
{
    /* A group lies above the groups that it holds. */
    for (int group = recipe->count - 1; group >= 0; group--)
        for (int i = 0; i < recipe->layers[group]->dial_count; i++)
            if (recipe->layers[group]->dials[i].formula)
                update_dial(recipe, group, i);
    TN_EACH_SECTION (section, recipe)
        TN_EACH_SETTING (setting)
            if (tn_slot(recipe, section, setting)->formula)
                update_slot(recipe, section, setting);
}

/* The text is two numbers and a colon. `data` holds their settings. */
static bool is_in_order(const char *text, const void *data, GError **error)
{
    const TnSetting *const *pair = data;
    g_auto(GStrv) numbers = g_strsplit(text, ":", 2);
    g_autofree char *low = g_strconcat(pair[0]->key, "=", numbers[0], NULL);
    g_autofree char *high = g_strconcat(pair[1]->key, "=", numbers[1], NULL);

    return g_ascii_strtod(numbers[0], NULL) < g_ascii_strtod(numbers[1], NULL) ||
           tn_refuse_order(error, low, high);
}

static bool check_order(TnRecipe *recipe, int section, const TnSetting *const pair[2], int *line,
                        GError **error)
{
    const TnSlot *slots[2];
    int holders[2];

    for (int i = 0; i < 2; i++) {
        holders[i] = tn_section_in_force(recipe, section, pair[i]);
        slots[i] = tn_slot(recipe, holders[i], pair[i]);
    }
    const int newer = tn_origin_is_later(slots[1]->origin, slots[0]->origin);
    if (!slots[0]->formula && !slots[1]->formula)
        return true;

    g_autoptr(GString) both = g_string_new(NULL);
    for (int i = 0; i < 2; i++) {
        g_autofree char *number =
            tn_number_to_text(tn_number_in_force(recipe, holders[i], pair[i]));
        g_string_append_printf(both, "%s%s", i > 0 ? ":" : "",
                               slots[i]->formula ? slots[i]->formula : number);
    }
    /* A plain value that is laid over one of the two must work as it would with no dials. */
    const bool is_laid_over =
        !slots[newer]->formula && slots[newer]->origin.edit > slots[!newer]->origin.edit;
    const TnDialScope scope = tn_scope_of_setting(recipe, section, pair[0]);
    if (tn_formula_check_everywhere(both->str, &scope, is_in_order, pair,
                                    is_laid_over ? NULL : error))
        return true;
    if (is_laid_over) {
        tn_set_formula(&tn_slot_edit(recipe, holders[!newer], pair[!newer])->formula, NULL);
        return true;
    }
    *line = slots[newer]->origin.line;
    return tn_prefix_section(recipe, section, error);
}

static bool check_orders(TnRecipe *recipe, int *line, GError **error)
{
    TN_EACH_SECTION (section, recipe) {
        /* Only a plain recipe has four noises. */
        const bool has_noise =
            tn_section_is_channel(section) ? recipe->is_plain : section != TN_WHOLE_RECIPE;
        for (int i = 0; has_noise && i < TN_ORDERED_PAIRS; i++) {
            const TnOrderedPair pair = tn_ordered_pair(i);
            if (!check_order(recipe, section, (const TnSetting *[]){pair.low, pair.high}, line,
                             error))
                return false;
        }
    }
    return true;
}

/* For each section from TN_WHOLE_RECIPE on, a bit for each of its dials. */
typedef struct {
    uint32_t of[1 + TN_MAX_RECIPE_LAYERS];
} Followed;

/* With `own`, the section's own dials come first. */
static void note_followed(const TnRecipe *recipe, int section, bool own, const char *formula,
                          Followed *followed)
{
    g_autoptr(GPtrArray) names = tn_formula_names(formula);

    for (guint i = 0; i < names->len; i++) {
        const int group = own && tn_dial_find(recipe, section, names->pdata[i]) >= 0
                              ? section
                              : group_around(recipe, section);
        const int dial = tn_dial_find(recipe, group, names->pdata[i]);
        followed->of[1 + group] |= dial >= 0 ? 1U << dial : 0;
    }
}

static bool refuse_idle_dial(const TnRecipe *recipe, int group, int index, uint32_t followed,
                             GError **error)
{
    const TnSection *section = tn_section(recipe, group);
    const char *name = section->dials[index].dial.name;
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (int i = 0; i < section->dial_count; i++)
        if (followed & 1U << i)
            g_ptr_array_add(names, (char *)section->dials[i].dial.name);
    g_autofree char *nearest = g_strdup(tn_nearest_word(name, names));
    for (int i = 0; group == TN_WHOLE_RECIPE && i < recipe->count && !nearest; i++)
        if (tn_dial_find(recipe, i, name) >= 0)
            nearest = g_strdup_printf("%s.dial:%s", recipe->layers[i]->name, name);
    if (nearest) {
        tn_refuse(error, _("Nothing follows the dial \"%s\". Did you mean \"%s\"?"), name, nearest);
    } else if (names->len > 0) {
        g_ptr_array_add(names, NULL);
        g_autofree char *known = g_strjoinv(", ", (char **)names->pdata);
        tn_refuse(error, _("Nothing follows the dial \"%s\". The dials are: %s."), name, known);
    } else {
        tn_refuse(error,
                  _("Nothing follows the dial \"%s\". A setting follows it as in opacity=%s(0,1)."),
                  name, name);
    }
    return tn_prefix_section(recipe, group, error);
}

static bool remove_idle_dials(TnRecipe *recipe, int group, Followed *followed, int *line,
                              GError **error)
{
    const uint32_t bits = followed->of[1 + group];

    for (int i = 0; i < tn_section(recipe, group)->dial_count; i++) {
        const TnDialSlot *slot = &tn_section(recipe, group)->dials[i];
        if (!(bits & 1U << i) && slot->origin.edit == recipe->origin.edit) {
            *line = slot->origin.line;
            return refuse_idle_dial(recipe, group, i, bits, error);
        }
        if (bits & 1U << i && slot->formula)
            note_followed(recipe, group, false, slot->formula, followed);
    }
    for (int i = tn_section(recipe, group)->dial_count - 1; i >= 0; i--)
        if (!(bits & 1U << i))
            tn_dial_remove(recipe, group, i);
    return true;
}

static bool check_followers(TnRecipe *recipe, int *line, GError **error)
{
    Followed followed = {0};

    TN_EACH_SECTION (section, recipe)
        TN_EACH_SETTING (setting)
            if (tn_slot(recipe, section, setting)->formula)
                note_followed(recipe, section, setting->stands_for,
                              tn_slot(recipe, section, setting)->formula, &followed);
    /* From the inside out, since a group's dial may be all that follows an outer one. */
    for (int group = 0; group < recipe->count; group++)
        if (!remove_idle_dials(recipe, group, &followed, line, error))
            return false;
    return remove_idle_dials(recipe, TN_WHOLE_RECIPE, &followed, line, error);
}

bool tn_links_settle(TnRecipe *recipe, int *line, GError **error)
{
    bool has_dials = false;

    TN_EACH_SECTION (section, recipe)
        has_dials |= tn_section(recipe, section)->dial_count > 0;
    if (has_dials) {
        update_values(recipe);
        if (!check_orders(recipe, line, error) || !check_followers(recipe, line, error))
            return false;
    }
    recipe->origin = (TnProvenance){.edit = recipe->origin.edit + 1};
    return true;
}

bool tn_recipe_commit(TnRecipe *recipe, TnRecipe *changed, GError **error)
{
    int line = 0;

    if (!tn_links_settle(changed, &line, error))
        return false;
    tn_recipe_swap(recipe, changed);
    return true;
}
