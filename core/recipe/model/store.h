/* How a recipe holds what was set. Private to core/recipe. */
#ifndef TN_STORE_H
#define TN_STORE_H

#include "core/recipe/recipe.h"
#include "core/recipe/syntax/value.h"

typedef struct {
    bool is_set, from_preset;
    double number;
    void *compound; /* an atomic GRcBox, which copies of the recipe share */
} TnSlot;

/* The keys of the whole recipe, of a layer, or of one of four noises. */
typedef struct {
    char name[TN_MAX_LAYER_NAME + 1];
    TnSlot slots[TN_MAX_SETTINGS];
} TnSection;

struct TnRecipe {
    bool layered;
    TnSection whole; /* with headers, only the picture's keys */
    int count;       /* of layers; a plain recipe has the four noises here */
    TnSection *sections[TN_MAX_RECIPE_LAYERS];
    GPtrArray *remarks; /* on what looked like a slip in its text */
};

TnSection *tn_section_new(const char *name);
TnSection *tn_section_copy(const TnSection *section);
void tn_section_free(TnSection *section);

/* The index of the section with this name, or -1. */
int tn_section_find(const TnRecipe *recipe, const char *name);

/* The section that holds the setting for `layer`, as recipe.h describes. */
int tn_section_for(const TnRecipe *recipe, int layer, const TnSetting *setting);

/* The slot in exactly this section, or in the whole. */
TnSlot *tn_slot(const TnRecipe *recipe, int section, const TnSetting *setting);
void tn_slot_clear(TnSlot *slot);
void tn_slot_set_number(TnSlot *slot, double number);
void tn_slot_set_compound(TnSlot *slot, TnKind kind, const void *value);

/* The name of the layer that a section is, or belongs to. */
const char *tn_section_layer_name(const TnRecipe *recipe, int section);
TnReader tn_section_reader(const TnRecipe *recipe, int section);

/* "jitter", "red.jitter" or "stones.jitter". */
char *tn_full_key(const TnRecipe *recipe, int section, const TnSetting *setting);

#endif
