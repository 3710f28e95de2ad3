#include "core/recipe/model/dials.h"

#include "core/recipe/diagnostics/messages.h"
#include "core/recipe/model/access.h"
#include "core/recipe/model/layers.h"
#include "core/recipe/model/links.h"
#include "core/recipe/syntax/kinds.h"
#include "core/recipe/syntax/names.h"

#include <glib/gi18n-lib.h>
#include <string.h>

int tn_recipe_dial_count(const TnRecipe *recipe, int group)
{
    return tn_section(recipe, group)->dial_count;
}

const TnDial *tn_recipe_dial(const TnRecipe *recipe, int group, int index)
{
    return &tn_section(recipe, group)->dials[index].dial;
}

char *tn_dial_to_text(const TnDial *dial)
{
    return dial->is_color ? tn_color_to_text(dial->rgb) : tn_number_to_text(dial->position);
}

bool tn_dial_read(const char *text, TnDial *dial)
{
    dial->is_color = *text == '#';
    return dial->is_color ? tn_color_read(text, dial->rgb)
                          : tn_number_parse(text, &dial->position) && dial->position >= 0 &&
                                dial->position <= 1;
}

void tn_dial_remove(TnRecipe *recipe, int group, int index)
{
    TnSection *section = tn_section_edit(recipe, group);

    tn_set_formula(&section->dials[index].formula, NULL);
    section->dial_count--;
    memmove(&section->dials[index], &section->dials[index + 1],
            (section->dial_count - index) * sizeof *section->dials);
}

static bool check_value(const char *text, const void *key, GError **error)
{
    g_autofree char *shown = tn_excerpt(text);

    return tn_dial_read(text, &(TnDial){0}) ||
           tn_refuse(
               error,
               _("%s cannot be \"%s\". Allowed: a number from 0 to 1, or a color such as #935139."),
               (const char *)key, shown);
}

/* Fills in all but the name and the origin. */
static bool read_value(const TnRecipe *recipe, int group, const char *key, const char *text,
                       TnDialSlot *slot, GError **error)
{
    if (group == TN_WHOLE_RECIPE || !g_ascii_isalpha(*text))
        return check_value(text, key, error) && tn_dial_read(text, &slot->dial);

    const TnSetting like = {.kind = strchr(text, '(') ? TN_KIND_NUMBER : TN_KIND_TINT};
    const TnDialScope scope = tn_scope_of_group(recipe, tn_recipe_layer_group(recipe, group));
    g_autofree char *formula = tn_formula_read(&(TnReading){&like, key, NULL, error}, text, &scope);
    if (!formula || !tn_formula_check_everywhere(formula, &scope, check_value, key, error))
        return false;
    g_autofree char *value = tn_formula_expand(formula, &scope, NULL, false);
    tn_set_formula(&slot->formula, formula);
    return tn_dial_read(value, &slot->dial);
}

static bool put_dial(TnRecipe *recipe, int group, const char *name, const char *text,
                     GError **error)
{
    const int found = tn_dial_find(recipe, group, name);
    const int index = found >= 0 ? found : tn_recipe_dial_count(recipe, group);
    g_autofree char *key = g_strconcat(TN_DIAL_PREFIX, name, NULL);
    TnDialSlot slot = {.origin = recipe->origin};

    if (found >= 0 && tn_same_word(text, "none")) {
        tn_links_rewrite(recipe, group, found, NULL);
        tn_dial_remove(recipe, group, found);
        return true;
    }
    if (index == TN_MAX_DIALS)
        return tn_refuse(error, _("There is no room for the dial \"%s\": %d are allowed."), name,
                         TN_MAX_DIALS);
    if (!read_value(recipe, group, key, text, &slot, error))
        return false;
    if (found >= 0 && tn_recipe_dial(recipe, group, found)->is_color != slot.dial.is_color) {
        g_autofree char *shown = tn_excerpt(text);
        tn_set_formula(&slot.formula, NULL);
        return tn_refuse(error,
                         slot.dial.is_color
                             ? _("%s cannot be \"%s\": this dial is a number from 0 to 1.")
                             : _("%s cannot be \"%s\": this dial is a color, such as #935139."),
                         key, shown);
    }
    TnSection *section = tn_section_edit(recipe, group);
    if (found >= 0)
        tn_set_formula(&section->dials[index].formula, NULL);
    g_strlcpy(slot.dial.name, name, sizeof slot.dial.name);
    section->dials[index] = slot;
    section->dial_count += found < 0;
    return true;
}

bool tn_put_dial(TnRecipe *recipe, int group, const char *name, const char *text, GError **error)
{
    g_autofree char *clean = tn_dial_name_read(name, error);

    if (clean && group != TN_WHOLE_RECIPE && !tn_recipe_layer_is_group(recipe, group))
        return tn_refuse(
            error,
            _("The layer \"%s\" is no group, so it has no dials of its own. Leave out \"%s.\"."),
            recipe->layers[group]->name, recipe->layers[group]->name);
    return (clean && put_dial(recipe, group, clean, text, error)) ||
           tn_prefix_section(recipe, group, error);
}

bool tn_recipe_set_dial(TnRecipe *recipe, int group, const char *name, const char *value,
                        GError **error)
{
    g_autoptr(TnRecipe) changed = tn_recipe_copy(recipe);

    return tn_put_dial(changed, group, name, value, error) &&
           tn_recipe_commit(recipe, changed, error);
}

bool tn_recipe_rename_dial(TnRecipe *recipe, int group, const char *name, const char *new_name,
                           GError **error)
{
    g_autofree char *clean = tn_dial_name_read(new_name, error);
    const int index = tn_dial_find(recipe, group, name);

    if (!clean)
        return false;
    if (index < 0)
        return tn_refuse(error, _("There is no dial \"%s\"."), name);
    if (tn_dial_find(recipe, group, clean) >= 0 && tn_dial_find(recipe, group, clean) != index)
        return tn_refuse(error, _("There is already a dial named \"%s\"."), clean);
    tn_links_rewrite(recipe, group, index, clean);
    g_strlcpy(tn_section_edit(recipe, group)->dials[index].dial.name, clean, TN_MAX_LAYER_NAME + 1);
    return true;
}

const char *tn_recipe_formula(const TnRecipe *recipe, int layer, const TnSetting *setting)
{
    return tn_slot(recipe, tn_section_for(recipe, layer, setting), setting)->formula;
}

bool tn_setting_can_follow(const TnSetting *setting)
{
    return setting->kind <= TN_KIND_SEED || setting->kind == TN_KIND_GRADIENT ||
           setting->kind == TN_KIND_CURVE || setting->kind == TN_KIND_SPAN ||
           setting->kind == TN_KIND_TINT;
}

int tn_recipe_dial_group(const TnRecipe *recipe, int layer, const TnSetting *setting)
{
    const int section = tn_section_for(recipe, layer, setting);

    return tn_section_is_layer(section) ? tn_recipe_layer_group(recipe, section) : TN_WHOLE_RECIPE;
}

bool tn_recipe_follow_dial(TnRecipe *recipe, int layer, const TnSetting *setting, const char *name,
                           const char *value, const char *formula, GError **error)
{
    g_autoptr(TnRecipe) changed = tn_recipe_copy(recipe);

    return tn_put_dial(changed, tn_recipe_dial_group(recipe, layer, setting), name, value, error) &&
           tn_put_text(changed, layer, setting, formula, error) &&
           tn_recipe_commit(recipe, changed, error);
}
