/* Groups: which layers each holds, and how a preset becomes one. */
#include "core/recipe/model/access.h"
#include "core/recipe/model/arrange.h"
#include "core/recipe/model/layers.h"
#include "core/recipe/model/links.h"
#include "core/recipe/syntax/names.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static bool holds(const TnRecipe *recipe, int group, int layer)
{
    const char *name = recipe->layers[group]->name;

    return g_str_has_prefix(recipe->layers[layer]->name, name) &&
           recipe->layers[layer]->name[strlen(name)] == '/';
}

bool tn_recipe_layer_is_group(const TnRecipe *recipe, int layer)
{
    return layer > 0 && layer < recipe->count && holds(recipe, layer, layer - 1);
}

int tn_recipe_inner_count(const TnRecipe *recipe, int layer)
{
    int first = layer;

    while (first > 0 && holds(recipe, layer, first - 1))
        first--;
    return layer - first;
}

int tn_recipe_layer_depth(const TnRecipe *recipe, int layer)
{
    return tn_path_depth(recipe->layers[layer]->name);
}

int tn_recipe_layer_group(const TnRecipe *recipe, int layer)
{
    const bool is_inside = tn_recipe_layer_depth(recipe, layer) > 0;

    for (int i = layer + 1; is_inside && i < recipe->count; i++)
        if (holds(recipe, i, layer))
            return i;
    return TN_WHOLE_RECIPE;
}

/* The group takes the dials of the material, and those of its picture's keys that it has a use for.
 */
static void take_picture_keys(TnRecipe *recipe, int group, const TnRecipe *material)
{
    TnSection *picture = material ? tn_section_copy(material->picture) : tn_section_new("");

    tn_section_mark_as_preset(picture);
    while (recipe->layers[group]->dial_count > 0)
        tn_dial_remove(recipe, group, 0);
    TnSection *section = tn_section_edit(recipe, group);
    memcpy(section->dials, picture->dials, sizeof section->dials);
    section->dial_count = picture->dial_count;
    picture->dial_count = 0;
    TN_EACH_SETTING (setting) {
        if (!setting->stands_for)
            continue;
        const TnSetting *original = &tn_settings_table(NULL)[setting->stands_for];
        TnSlot *slot = &section->slots[tn_setting_row(setting)];
        tn_slot_copy(slot, &picture->slots[setting->stands_for]);
        if (material &&
            tn_recipe_get(material, TN_WHOLE_RECIPE, original) != setting->default_number)
            tn_slot_set_number(slot, tn_recipe_get(material, TN_WHOLE_RECIPE, original));
    }
    tn_section_unref(picture);
}

/* The material as layers that give its colors. */
static TnRecipe *layers_of(const TnRecipe *material, GError **error)
{
    g_autoptr(TnRecipe) layers = tn_recipe_copy(material);

    if (material->is_plain &&
        tn_recipe_get(material, 0, TN_SETTING(OUTPUT)) == TN_OUTPUT_CELL_COLOR)
        tn_recipe_set_text(layers, 0, TN_SETTING(COLOR_BY), "self:id", NULL);
    if (tn_recipe_make_layered(layers, NULL))
        return g_steal_pointer(&layers);
    tn_refuse(error, _("This preset makes four noises, vectors or raw values, and no surface. It "
                       "cannot be a group."));
    return NULL;
}

int tn_put_material(TnRecipe *recipe, int layer, const TnRecipe *material, GError **error)
{
    g_autoptr(TnRecipe) source = material ? layers_of(material, error) : NULL;
    g_autofree char *name = g_strdup(recipe->layers[layer]->name);
    const int first = layer - tn_recipe_inner_count(recipe, layer),
              count = source ? source->count : 0;
    const TnPlaces places = tn_places_shifted(0, first);
    TnSection *sections[TN_MAX_RECIPE_LAYERS];

    if ((material && !source) || !tn_remove_layers(recipe, first, layer, error) ||
        !tn_check_room(recipe, count, name, error))
        return -1;
    for (int i = 0; i < count; i++)
        if (!tn_check_depth(name, tn_path_depth(name) + 1 + tn_recipe_layer_depth(source, i),
                            error))
            return -1;
    for (int i = 0; i < count; i++) {
        sections[i] = tn_section_copy_to(source->layers[i], &places);
        g_snprintf(sections[i]->name, sizeof sections[i]->name, "%s/%s", name,
                   source->layers[i]->name);
        tn_section_mark_as_preset(sections[i]);
    }
    tn_insert_layers(recipe, first, sections, count);
    take_picture_keys(recipe, first + count, source);
    return first + count;
}

int tn_recipe_add_material(TnRecipe *recipe, const char *name, const TnRecipe *material,
                           GError **error)
{
    g_autoptr(TnRecipe) changed = tn_recipe_copy(recipe);
    int layer = tn_recipe_add_layer(changed, name, error);

    layer = layer < 0 ? layer : tn_put_material(changed, layer, material, error);
    return layer >= 0 && tn_recipe_commit(recipe, changed, error) ? layer : -1;
}
