#include "core/recipe/model/store.h"

#include <string.h>

TnSection *tn_section_new(const char *name)
{
    TnSection *section = g_new0(TnSection, 1);

    g_strlcpy(section->name, name, sizeof section->name);
    return section;
}

static void share_compounds(const TnSection *section)
{
    for (int row = 0; row < TN_MAX_SETTINGS; row++)
        if (section->slots[row].compound)
            (void)g_atomic_rc_box_acquire(section->slots[row].compound);
}

static void clear_slots(TnSection *section)
{
    for (int row = 0; row < TN_MAX_SETTINGS; row++)
        tn_slot_clear(&section->slots[row]);
}

TnSection *tn_section_copy(const TnSection *section)
{
    share_compounds(section);
    return g_memdup2(section, sizeof *section);
}

void tn_section_free(TnSection *section)
{
    clear_slots(section);
    g_free(section);
}

TnRecipe *tn_recipe_new(void)
{
    static const char *const channels[TN_MAX_CHANNELS] = {"red", "green", "blue", "alpha"};
    TnRecipe *recipe = g_new0(TnRecipe, 1);

    for (; recipe->count < TN_MAX_CHANNELS; recipe->count++)
        recipe->sections[recipe->count] = tn_section_new(channels[recipe->count]);
    recipe->remarks = g_ptr_array_new_with_free_func(g_free);
    return recipe;
}

TnRecipe *tn_recipe_copy(const TnRecipe *recipe)
{
    TnRecipe *copy = g_memdup2(recipe, sizeof *recipe);

    share_compounds(&recipe->whole);
    for (int i = 0; i < recipe->count; i++)
        copy->sections[i] = tn_section_copy(recipe->sections[i]);
    copy->remarks = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < recipe->remarks->len; i++)
        g_ptr_array_add(copy->remarks, g_strdup(recipe->remarks->pdata[i]));
    return copy;
}

void tn_recipe_free(TnRecipe *recipe)
{
    if (!recipe)
        return;
    clear_slots(&recipe->whole);
    for (int i = 0; i < recipe->count; i++)
        tn_section_free(recipe->sections[i]);
    g_ptr_array_unref(recipe->remarks);
    g_free(recipe);
}

int tn_section_find(const TnRecipe *recipe, const char *name)
{
    for (int i = 0; i < recipe->count; i++)
        if (tn_same_word(name, recipe->sections[i]->name))
            return i;
    return -1;
}

int tn_section_for(const TnRecipe *recipe, int layer, const TnSetting *setting)
{
    const bool exists = layer >= 0 && layer < recipe->count;

    if (!recipe->layered)
        return exists && setting->per_channel ? layer : TN_WHOLE_RECIPE;
    if (setting->scope == TN_SCOPE_PICTURE)
        return TN_WHOLE_RECIPE;
    return exists ? layer : MAX(tn_section_find(recipe, TN_BASE_LAYER), 0);
}

TnSlot *tn_slot(const TnRecipe *recipe, int section, const TnSetting *setting)
{
    const TnSection *holder =
        section == TN_WHOLE_RECIPE ? &recipe->whole : recipe->sections[section];
    return (TnSlot *)&holder->slots[setting - tn_settings_table(NULL)];
}

void tn_slot_clear(TnSlot *slot)
{
    if (slot->compound)
        g_atomic_rc_box_release(slot->compound);
    *slot = (TnSlot){0};
}

void tn_slot_set_number(TnSlot *slot, double number)
{
    *slot = (TnSlot){.is_set = true, .number = number + 0.0 /* -0 becomes 0 */};
}

void tn_slot_set_compound(TnSlot *slot, TnKind kind, const void *value)
{
    void *copy =
        memcpy(g_atomic_rc_box_alloc(tn_compound_size(kind)), value, tn_compound_size(kind));

    tn_slot_clear(slot);
    *slot = (TnSlot){.is_set = true, .compound = copy};
}

const char *tn_section_layer_name(const TnRecipe *recipe, int section)
{
    return recipe->layered && section != TN_WHOLE_RECIPE ? recipe->sections[section]->name
                                                         : TN_BASE_LAYER;
}

TnReader tn_section_reader(const TnRecipe *recipe, int section)
{
    TnReader reader = {.count = 1, .names = {TN_BASE_LAYER}};

    if (recipe->layered) {
        reader.count = recipe->count;
        reader.reader = MAX(section, 0);
        for (int i = 0; i < recipe->count; i++)
            reader.names[i] = recipe->sections[i]->name;
    }
    return reader;
}

char *tn_full_key(const TnRecipe *recipe, int section, const TnSetting *setting)
{
    if (section == TN_WHOLE_RECIPE)
        return g_strdup(setting->key);
    return g_strconcat(recipe->sections[section]->name, ".", setting->key, NULL);
}
