/* How a recipe holds what was set. Private to core/recipe. */
#ifndef TN_STORE_H
#define TN_STORE_H

#include "core/recipe/model/dials.h"
#include "core/recipe/syntax/value.h"

/* Where a value was set. */
typedef struct {
    int edit;         /* counts the recipe's texts and other changes; 0 for a preset's */
    int line;         /* or 0 */
    const char *file; /* interned; or NULL */
} TnProvenance;

static inline bool tn_origin_is_later(TnProvenance a, TnProvenance b)
{
    return a.edit != b.edit ? a.edit > b.edit : a.line > b.line;
}

typedef struct {
    bool is_set, from_preset;
    TnProvenance origin;
    double number;
    void *compound; /* an atomic GRcBox */
    char *formula;  /* a GRefString, if it follows dials. The value is that at their positions */
} TnSlot;

typedef struct {
    TnDial dial;
    TnProvenance origin;
    char *formula; /* a GRefString, if it follows a dial outside its group */
} TnDialSlot;

/* The keys of the whole picture, of a layer, or of one of four noises. Copies of a recipe share a
 * section until one of them changes it. */
typedef struct {
    gatomicrefcount references;
    int id;
    char name[TN_MAX_LAYER_PATH + 1];
    int dial_count; /* of the picture, or of a group */
    TnDialSlot dials[TN_MAX_DIALS];
    TnSlot slots[TN_MAX_SETTINGS];
} TnSection;

/* Sections are numbered as recipe.h numbers layers, and TN_WHOLE_RECIPE is the picture's. */
struct TnRecipe {
    bool is_plain, names_controls;
    TnSection *picture, *channels[TN_MAX_CHANNELS];
    int count;                               /* 1 or more, but for while it is being read */
    TnSection *layers[TN_MAX_RECIPE_LAYERS]; /* a group comes just after those that it holds */
    int last_id;
    TnProvenance origin; /* of what is being set now */
    GPtrArray *remarks;  /* on what looked like a typing mistake in its text */
};

/* Counts `section` through the picture, the layers and the four noises. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define TN_EACH_SECTION(section, recipe)                                                           \
    for (int section = TN_WHOLE_RECIPE; section < TN_NOISE_OF_CHANNEL(TN_MAX_CHANNELS);            \
         section = section + 1 == (recipe)->count ? TN_NOISE_OF_CHANNEL(0) : section + 1)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool tn_section_is_channel(int section)
{
    return section >= TN_NOISE_OF_CHANNEL(0);
}

static inline bool tn_section_is_layer(int section)
{
    return section != TN_WHOLE_RECIPE && !tn_section_is_channel(section);
}

TnSection *tn_section_new(const char *name);
TnSection *tn_section_copy(const TnSection *section);
void tn_section_unref(TnSection *section);

/* For a section that goes into another recipe, whose edits and lines are not its own. */
void tn_section_forget_origins(TnSection *section);
/* The same, and its keys are not pointed out if they have no effect. */
void tn_section_mark_as_preset(TnSection *section);

const TnSection *tn_section(const TnRecipe *recipe, int section);
/* The recipe's own copy, which may be changed. */
TnSection *tn_section_edit(TnRecipe *recipe, int section);

/* Swaps what two recipes hold, so that a change can be tried on a copy. */
void tn_recipe_swap(TnRecipe *a, TnRecipe *b);

/* The index of the layer with this path, or -1. */
int tn_section_find(const TnRecipe *recipe, const char *path);
/* The section of "red", "green", "blue" or "alpha", or -1. */
int tn_channel_find(const char *name);

/* The section that holds the setting for `layer`, as recipe.h describes. */
int tn_section_for(const TnRecipe *recipe, int layer, const TnSetting *setting);

/* The slot in exactly this section. */
const TnSlot *tn_slot(const TnRecipe *recipe, int section, const TnSetting *setting);
TnSlot *tn_slot_edit(TnRecipe *recipe, int section, const TnSetting *setting);

/* The section whose slot counts for this one: itself, unless it is one of four noises that leaves
 * the setting to the rest of the recipe. */
int tn_section_in_force(const TnRecipe *recipe, int section, const TnSetting *setting);

void tn_slot_clear(TnSlot *slot);
void tn_slot_copy(TnSlot *to, const TnSlot *from);
/* These two leave its formula and its origin alone. */
void tn_slot_set_number(TnSlot *slot, double number);
void tn_slot_set_compound(TnSlot *slot, TnKind kind, const void *value);
/* For either kind of slot. `text` may be NULL. */
void tn_set_formula(char **formula, const char *text);

/* The name of the layer that a section is or belongs to, without those of its groups. */
const char *tn_section_layer_name(const TnRecipe *recipe, int section);
TnReader tn_section_reader(const TnRecipe *recipe, int section);

/* "jitter", "red.jitter" or "stones.jitter". */
char *tn_full_key(const TnRecipe *recipe, int section, const TnSetting *setting);

#endif
