#include "core/recipe/model/store.h"

#include "core/recipe/model/layers.h"

#include <string.h>

static const char *const channel_names[TN_MAX_CHANNELS] = {"red", "green", "blue", "alpha"};

TnSection *tn_section_new(const char *name)
{
    TnSection *section = g_new0(TnSection, 1);

    g_atomic_ref_count_init(&section->references);
    g_strlcpy(section->name, name, sizeof section->name);
    return section;
}

TnSection *tn_section_copy(const TnSection *section)
{
    TnSection *copy = tn_section_new(section->name);

    copy->id = section->id;
    for (; copy->dial_count < section->dial_count; copy->dial_count++) {
        TnDialSlot *dial = &copy->dials[copy->dial_count];
        *dial = section->dials[copy->dial_count];
        if (dial->formula)
            (void)g_ref_string_acquire(dial->formula);
    }
    for (int row = 0; row < TN_MAX_SETTINGS; row++)
        tn_slot_copy(&copy->slots[row], &section->slots[row]);
    return copy;
}

void tn_section_unref(TnSection *section)
{
    if (!g_atomic_ref_count_dec(&section->references))
        return;
    for (int i = 0; i < section->dial_count; i++)
        tn_set_formula(&section->dials[i].formula, NULL);
    for (int row = 0; row < TN_MAX_SETTINGS; row++)
        tn_slot_clear(&section->slots[row]);
    g_free(section);
}

void tn_section_forget_origins(TnSection *section)
{
    for (int row = 0; row < TN_MAX_SETTINGS; row++)
        section->slots[row].origin = (TnProvenance){0};
    for (int i = 0; i < section->dial_count; i++)
        section->dials[i].origin = (TnProvenance){0};
}

void tn_section_mark_as_preset(TnSection *section)
{
    tn_section_forget_origins(section);
    for (int row = 0; row < TN_MAX_SETTINGS; row++)
        section->slots[row].from_preset = true;
}

static TnSection **place_of(const TnRecipe *recipe, int section)
{
    return (TnSection **)(section == TN_WHOLE_RECIPE ? &recipe->picture
                          : tn_section_is_layer(section)
                              ? &recipe->layers[section]
                              : &recipe->channels[section - TN_NOISE_OF_CHANNEL(0)]);
}

const TnSection *tn_section(const TnRecipe *recipe, int section)
{
    return *place_of(recipe, section);
}

TnSection *tn_section_edit(TnRecipe *recipe, int section)
{
    TnSection **place = place_of(recipe, section), *shared = *place;

    if (!g_atomic_ref_count_compare(&shared->references, 1)) {
        *place = tn_section_copy(shared);
        tn_section_unref(shared);
    }
    return *place;
}

TnRecipe *tn_recipe_new(void)
{
    TnRecipe *recipe = g_new0(TnRecipe, 1);

    recipe->is_plain = true;
    recipe->picture = tn_section_new("");
    for (int i = 0; i < TN_MAX_CHANNELS; i++)
        recipe->channels[i] = tn_section_new(channel_names[i]);
    recipe->layers[recipe->count++] = tn_section_new(TN_BASE_LAYER);
    recipe->origin.edit = 1;
    recipe->remarks = g_ptr_array_new_with_free_func(g_free);
    return recipe;
}

TnRecipe *tn_recipe_copy(const TnRecipe *recipe)
{
    TnRecipe *copy = g_memdup2(recipe, sizeof *recipe);

    TN_EACH_SECTION (section, copy)
        g_atomic_ref_count_inc(&(*place_of(copy, section))->references);
    copy->remarks = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < recipe->remarks->len; i++)
        g_ptr_array_add(copy->remarks, g_strdup(recipe->remarks->pdata[i]));
    return copy;
}

void tn_recipe_free(TnRecipe *recipe)
{
    if (!recipe)
        return;
    TN_EACH_SECTION (section, recipe)
        tn_section_unref(*place_of(recipe, section));
    g_ptr_array_unref(recipe->remarks);
    g_free(recipe);
}

void tn_recipe_swap(TnRecipe *a, TnRecipe *b)
{
    const TnRecipe held = *a;

    *a = *b;
    *b = held;
}

bool tn_recipe_is_plain(const TnRecipe *recipe)
{
    return recipe->is_plain;
}

int tn_section_find(const TnRecipe *recipe, const char *path)
{
    for (int i = 0; i < recipe->count; i++)
        if (tn_same_word(path, recipe->layers[i]->name))
            return i;
    return -1;
}

int tn_channel_find(const char *name)
{
    for (int i = 0; i < TN_MAX_CHANNELS; i++)
        if (tn_same_word(name, channel_names[i]))
            return TN_NOISE_OF_CHANNEL(i);
    return -1;
}

int tn_section_for(const TnRecipe *recipe, int layer, const TnSetting *setting)
{
    if (tn_section_is_channel(layer) && setting->per_channel)
        return layer;
    if (setting->scope == TN_SCOPE_PICTURE)
        return TN_WHOLE_RECIPE;
    return layer >= 0 && layer < recipe->count ? layer
                                               : MAX(tn_section_find(recipe, TN_BASE_LAYER), 0);
}

const TnSlot *tn_slot(const TnRecipe *recipe, int section, const TnSetting *setting)
{
    return &tn_section(recipe, section)->slots[tn_setting_row(setting)];
}

TnSlot *tn_slot_edit(TnRecipe *recipe, int section, const TnSetting *setting)
{
    return &tn_section_edit(recipe, section)->slots[tn_setting_row(setting)];
}

int tn_section_in_force(const TnRecipe *recipe, int section, const TnSetting *setting)
{
    if (tn_section_is_channel(section) && !tn_slot(recipe, section, setting)->is_set)
        return tn_section_for(recipe, TN_WHOLE_RECIPE, setting);
    return tn_section_for(recipe, section, setting);
}

void tn_slot_clear(TnSlot *slot)
{
    if (slot->compound)
        g_atomic_rc_box_release(slot->compound);
    tn_set_formula(&slot->formula, NULL);
    *slot = (TnSlot){0};
}

void tn_slot_copy(TnSlot *to, const TnSlot *from)
{
    tn_slot_clear(to);
    *to = *from;
    if (to->compound)
        (void)g_atomic_rc_box_acquire(to->compound);
    if (to->formula)
        (void)g_ref_string_acquire(to->formula);
}

void tn_slot_set_number(TnSlot *slot, double number)
{
    slot->is_set = true;
    slot->number = number + 0.0; /* -0 becomes 0 */
}

void tn_slot_set_compound(TnSlot *slot, TnKind kind, const void *value)
{
    void *old = slot->compound;

    slot->is_set = true;
    slot->compound =
        memcpy(g_atomic_rc_box_alloc(tn_compound_size(kind)), value, tn_compound_size(kind));
    if (old)
        g_atomic_rc_box_release(old);
}

void tn_set_formula(char **formula, const char *text)
{
    char *old = *formula;

    *formula = text ? g_ref_string_new(text) : NULL;
    if (old)
        g_ref_string_release(old);
}

const char *tn_section_layer_name(const TnRecipe *recipe, int section)
{
    return tn_section_is_layer(section) ? tn_recipe_layer_short_name(recipe, section)
                                        : TN_BASE_LAYER;
}

TnReader tn_section_reader(const TnRecipe *recipe, int section)
{
    /* The picture's keys lie above all layers, and the four noises stand in for the only one. */
    TnReader reader = {.count = recipe->count,
                       .reader = section == TN_WHOLE_RECIPE ? recipe->count : 0};

    for (int i = 0; i < recipe->count; i++)
        reader.names[i] = recipe->layers[i]->name;
    if (tn_section_is_layer(section)) {
        reader.reader = section;
        reader.group_length =
            (size_t)(tn_recipe_layer_short_name(recipe, section) - reader.names[section]);
    }
    return reader;
}

char *tn_full_key(const TnRecipe *recipe, int section, const TnSetting *setting)
{
    if (section == TN_WHOLE_RECIPE || (recipe->is_plain && tn_section_is_layer(section)))
        return g_strdup(setting->key);
    return g_strconcat(tn_section(recipe, section)->name, ".", setting->key, NULL);
}
