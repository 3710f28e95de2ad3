/* Every setting, declared once. The parser, the dialog, the PDB, the GEGL operation, the command's
 * help and the reference page are all made from this table. */
#ifndef TN_TABLE_H
#define TN_TABLE_H

#include "core/recipe/setting-ids.h"
#include "core/recipe/syntax/words.h"
#include "core/surface/settings.h"

/* The rows that are written out in table.c are followed by those that channels and filters declare.
 */
enum { TN_MAX_SETTINGS = TN_FIXED_ROWS + 2 * TN_SURFACE_CHANNEL_COUNT + 3 * TN_FILTER_COUNT };

/* Moves each color of a gradient as `from` moves to `to`. Both are sRGB. */
typedef struct {
    bool set;
    uint8_t from[3], to[3];
} TnTint;

/* The layer that a plain recipe is. */
#define TN_BASE_LAYER "base"

typedef enum {
    /* These are one number. */
    TN_KIND_NUMBER,
    TN_KIND_WHOLE,
    TN_KIND_SEED,
    TN_KIND_BOOLEAN,
    TN_KIND_CHOICE,
    /* These are compound, and each is held as the type beside it. */
    TN_KIND_GRADIENT, /* TnGradient */
    TN_KIND_CURVE,    /* TnCurve */
    TN_KIND_SPAN,     /* TnSpan, within the setting's limits */
    TN_KIND_SIGNAL,   /* TnSignal */
    TN_KIND_MASK,     /* TnSignal[TN_MAX_MASK_SIGNALS] */
    TN_KIND_CELLS,    /* TnSignal: a lower layer's ids, written as its name */
    TN_KIND_PACK,     /* TnPack */
    TN_KIND_NAME,     /* char[TN_MAX_LAYER_NAME + 1] */
    TN_KIND_TINT,     /* TnTint */
} TnKind;

/* The pages of the live filter, and the sections of the command's help. An XCF holds their numbers.
 */
typedef enum {
    TN_CATEGORY_MAIN, /* what the dialog shows at first sight */
    TN_CATEGORY_CELLS,
    TN_CATEGORY_STONES,
    TN_CATEGORY_PATTERN,
    TN_CATEGORY_SPACE,
    TN_CATEGORY_TONE,
    TN_CATEGORY_MASK,
    TN_CATEGORY_SURFACE,
    TN_CATEGORY_COLOR,
    TN_CATEGORY_LINKS,
    TN_CATEGORY_OUTPUT,
    TN_CATEGORY_FILTERS,
    TN_CATEGORY_COUNT,
} TnCategory;

/* Whether each layer has its own, or the whole picture has one. */
typedef enum { TN_SCOPE_LAYER, TN_SCOPE_PICTURE } TnScope;

/* Where the resolved value goes. One with no home acts on other settings. */
typedef enum { TN_HOME_NONE, TN_HOME_NOISE, TN_HOME_LAYER, TN_HOME_SETTINGS } TnHome;

typedef struct {
    const char *name;  /* in recipes: "f2-f1" */
    const char *label; /* for artists, untranslated: "Cracks (F2 - F1)" */
    const char *alias; /* another name that is read; or NULL */
} TnChoice;

/* What a default may depend on. */
typedef struct {
    const TnNoise *noise; /* holds the rows above the one that asks */
    const char *layer;    /* its name, without those of its groups */
    bool is_plain;        /* the recipe has no headers */
} TnContext;

struct TnUse;

typedef struct {
    const char *key;
    const char *label; /* untranslated, with a mnemonic */
    const char *help;  /* untranslated */
    TnKind kind;
    TnCategory category;
    TnScope scope;
    TnHome home;
    size_t offset;                 /* in its home */
    double min, max;               /* what a recipe may say */
    double slider_min, slider_max; /* the useful part of that */
    const TnChoice *choices;       /* in the enum's order, ended by a NULL name */
    bool logarithmic;
    bool per_channel;  /* lives in TnNoise, so one of four noises can override it */
    bool reads_itself; /* may hold signals of its own layer */

    double default_number; /* the default, unless `derive` is set */
    /* A default that depends on other settings, and the same in words. */
    double (*derive)(const TnContext *context);
    const char *derived_text;
    /* A compound setting's default is none, unless it has one of these. */
    const void *base_default, *compound_default;
    /* A group's default, if that differs: a compound value, or a double. */
    const void *group_default;
    /* In a group, this does what the picture's setting of that row did in its preset. 0 is none. */
    int stands_for;

    /* It has an effect if the source has one of these TnUses, and if the layer, as it is used,
     * passes the test. Either may be left out. */
    unsigned uses;
    int part; /* which surface channel or filter it belongs to, if it does */
    bool (*applies)(const struct TnUse *use);
} TnSetting;

/* The rows, in the order in which they are saved, and shown within a category. `count` may be NULL.
 */
const TnSetting *tn_settings_table(int *count);

/* Counts `setting` through the table. It declares that name, which takes no parentheses. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define TN_EACH_SETTING(setting)                                                                   \
    for (const TnSetting *setting = tn_settings_table(NULL); (setting)->key; (setting)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The row of a key, spelled as in TN_SETTING(MASK_LOW). */
#define TN_SETTING(key) (&tn_settings_table(NULL)[TN_ROW_##key])

static inline int tn_setting_row(const TnSetting *setting)
{
    return (int)(setting - tn_settings_table(NULL));
}

/* The setting that holds this byte of a TnLayer, which lies outside its noise. */
const TnSetting *tn_setting_at(size_t offset);

/* The span that sets a surface channel, such as TN_SURFACE_GLOW. */
const TnSetting *tn_channel_setting(int channel);

/* For a key that somebody typed. NULL if there is none. */
const TnSetting *tn_setting_find(const char *key);

/* True if its value is no single number. It is then got and set as text, or as its own type. */
static inline bool tn_setting_is_compound(const TnSetting *setting)
{
    return setting->kind >= TN_KIND_GRADIENT;
}

/* Two settings of which the first must be less than the second, where they have an effect. */
typedef struct {
    const TnSetting *low, *high;
} TnOrderedPair;

enum { TN_ORDERED_PAIRS = 2 };
TnOrderedPair tn_ordered_pair(int index);

/* Untranslated. */
const char *tn_category_label(TnCategory category);

#endif
