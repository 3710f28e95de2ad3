#include "plugin/gegl/enums.h"

#include "core/recipe/presets/presets.h"

#include <glib/gi18n-lib.h>

/* GIMP saves a choice as a bare word, which starts with a letter. No preset's name has a "_". */
#define ESCAPE "preset_"

char *tn_plain_label(const char *label)
{
    GString *plain = g_string_new(_(label));
    g_string_replace(plain, "_", "", 0);
    return g_string_free(plain, FALSE);
}

static GArray *values_new(void)
{
    return g_array_new(TRUE, TRUE, sizeof(GEnumValue));
}

static void add_value(GArray *values, int value, const char *title, const char *word)
{
    GEnumValue entry = {value, g_intern_string(title), g_intern_string(word)};
    g_array_append_val(values, entry);
}

static char *type_name(const char *key)
{
    return g_strconcat("TnChoice-", key, NULL);
}

/* The type keeps the values for good. */
static void register_enum(GTypeModule *module, const char *key, GArray *values)
{
    g_autofree char *name = type_name(key);
    g_type_module_register_enum(module, name, (void *)g_array_free(values, FALSE));
}

static GArray *choice_values(const TnSetting *setting)
{
    GArray *values = values_new();
    if (setting->derived_text)
        add_value(values, TN_AUTOMATIC_CHOICE, _("Automatic"), "automatic");
    for (int i = 0; setting->choices[i].name; i++) {
        if (setting == TN_SETTING(TYPE) && i == TN_TYPE_INPUT)
            continue;
        g_autofree char *title = tn_plain_label(setting->choices[i].label);
        /* A bare word cannot hold the signs of "f1+f2". */
        g_autoptr(GString) word = g_string_new(setting->choices[i].name);
        g_string_replace(word, "+", "-plus-", 0);
        g_string_replace(word, "*", "-times-", 0);
        g_string_replace(word, "/", "-over-", 0);
        add_value(values, i, title, word->str);
    }
    return values;
}

static GArray *page_values(void)
{
    GArray *values = values_new();
    for (TnCategory category = 0; category < TN_CATEGORY_COUNT; category++) {
        g_autofree char *word = g_ascii_strdown(tn_category_label(category), -1);
        add_value(values, category, _(tn_category_label(category)),
                  g_strcanon(word, G_CSET_a_2_z, '-'));
    }
    return values;
}

/* Presets come and go, so the number is made from the name, and not from a place in the list. */
static int preset_number(const char *name)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    digest[7] = '\0';
    return 1 + (int)g_ascii_strtoll(digest, NULL, 16);
}

/* The numbers of the user's own presets. */
static GHashTable *users_presets;

bool tn_enum_preset_is_users(int value)
{
    return g_hash_table_contains(users_presets, GINT_TO_POINTER(value));
}

static void add_presets(GArray *values, const GPtrArray *presets, bool unlisted)
{
    for (guint i = 0; i < presets->len; i++) {
        const TnPreset *preset = presets->pdata[i];
        if (preset->unlisted != unlisted)
            continue;
        bool is_word = g_ascii_isalpha(preset->name[0]) && !g_str_equal(preset->name, "none");
        g_autofree char *word = g_strconcat(is_word ? "" : ESCAPE, preset->name, NULL);
        add_value(values, preset_number(preset->name), preset->title, word);
        if (!preset->built_in)
            g_hash_table_add(users_presets, GINT_TO_POINTER(preset_number(preset->name)));
    }
}

static GArray *preset_values(void)
{
    GArray *values = values_new();
    users_presets = g_hash_table_new(NULL, NULL);
    add_value(values, TN_NO_PRESET, _("No preset"), "none");
    g_autoptr(GPtrArray) presets = tn_presets_list();
    add_presets(values, presets, false);
    /* A saved filter may name one that the gallery has since left out. */
    add_presets(values, presets, true);
    return values;
}

void tn_enums_register(GTypeModule *module)
{
    TN_EACH_SETTING (setting) {
        if (setting->kind == TN_KIND_CHOICE)
            register_enum(module, setting->key, choice_values(setting));
    }
    register_enum(module, "page", page_values());
    register_enum(module, "preset", preset_values());
}

GType tn_enum_type(const char *key)
{
    g_autofree char *name = type_name(key);
    return g_type_from_name(name);
}

const char *tn_enum_word(const char *key, int value)
{
    g_autoptr(GTypeClass) class = g_type_class_ref(tn_enum_type(key));
    return g_enum_get_value((GEnumClass *)class, value)->value_nick;
}

const char *tn_enum_preset(int value)
{
    const char *word = tn_enum_word("preset", value);
    return g_str_has_prefix(word, ESCAPE) ? word + sizeof ESCAPE - 1 : word;
}
