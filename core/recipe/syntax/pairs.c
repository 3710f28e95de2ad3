#include "core/recipe/syntax/pairs.h"

#include "core/recipe/diagnostics/messages.h"
#include "core/recipe/model/access.h"
#include "core/recipe/syntax/names.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define EXAMPLE "frequency=8"

enum { NEWEST_VERSION = 2 };

static const TnPair *pair_at(const TnScan *scan, guint index)
{
    return &g_array_index(scan->pairs, TnPair, index);
}

const TnPair *tn_last_pair(const TnScan *scan, const char *key)
{
    for (guint i = scan->pairs->len; i-- > 0;)
        if (!pair_at(scan, i)->is_header && tn_same_word(pair_at(scan, i)->key, key))
            return pair_at(scan, i);
    return NULL;
}

static bool check_version(const char *text, GError **error)
{
    g_autofree char *shown = tn_excerpt(text);
    double version = 0;

    if (!tn_number_parse(text, &version) || version < 1 || version != floor(version))
        return tn_refuse(error, _("version cannot be \"%s\". Allowed: 1 to %d."), shown,
                         NEWEST_VERSION);
    if (version > NEWEST_VERSION)
        return tn_refuse(error, _("version=%s needs a newer Tilenoise. This one reads version %d."),
                         shown, NEWEST_VERSION);
    return true;
}

bool tn_check_preamble(const TnPair *pair, GError **error)
{
    return tn_pair_check(pair, EXAMPLE, error) &&
           (!tn_same_word(pair->key, "version") || check_version(pair->value, error));
}

static bool refuse_key(const TnRecipe *recipe, const TnPair *pair, GError **error)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *shown = tn_excerpt(pair->key);

    if (tn_same_word(pair->key, "size") || tn_same_word(pair->key, "width"))
        return tn_refuse(error,
                         _("There is no setting \"%s\": a recipe fits any size. The command takes "
                           "the size as in --size 512x512."),
                         shown);

    g_ptr_array_add(keys, g_strdup("version"));
    g_ptr_array_add(keys, g_strdup("preset"));
    for (int section = TN_WHOLE_RECIPE; section < recipe->count; section++)
        TN_EACH_SETTING(setting)
    if (section == TN_WHOLE_RECIPE || tn_section_for(recipe, section, setting) == section)
        g_ptr_array_add(keys, tn_full_key(recipe, section, setting));

    const char *nearest = tn_nearest_word(pair->key, keys);
    if (nearest)
        return tn_refuse(error, _("There is no setting \"%s\". Did you mean \"%s\"?"), shown,
                         nearest);
    return tn_refuse(error, _("There is no setting \"%s\"."), shown);
}

static bool refuse_layer(const TnRecipe *recipe, const char *name, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    g_autofree char *shown = tn_excerpt(name);

    for (int i = 0; i < recipe->count; i++)
        g_string_append_printf(known, "%s%s", i > 0 ? ", " : "", recipe->sections[i]->name);
    return tn_refuse(error, _("There is no layer \"%s\". The layers are: %s."), shown, known->str);
}

/* NAME.key=value */
static bool take_addressed(TnRecipe *recipe, const TnPair *pair, const char *dot, GError **error)
{
    g_autofree char *name = g_strndup(pair->key, (size_t)(dot - pair->key));
    const int section = tn_section_find(recipe, name);
    const TnSetting *setting = tn_setting_find(dot + 1);

    if (setting && section < 0 && recipe->layered)
        return refuse_layer(recipe, name, error);
    if (!setting || (section < 0 && !tn_same_word(name, TN_BASE_LAYER)))
        return refuse_key(recipe, pair, error);
    if (setting->scope == TN_SCOPE_PICTURE && (recipe->layered || section < 0))
        return tn_refuse(error, _("%s is the same for all layers. Leave out \"%s.\".%s"),
                         setting->key, name,
                         setting->kind == TN_KIND_SEED
                             ? _(" To give one layer another pattern, set its variation.")
                             : "");
    return tn_recipe_set_typed(recipe, section, setting, pair->value, error);
}

static bool take_pair(TnRecipe *recipe, int open_layer, const TnPair *pair, GError **error)
{
    const char *dot = strchr(pair->key, '.');

    if (pair->key[0] == '[') {
        g_autofree char *shown = tn_excerpt(pair->key);
        return tn_refuse(error, _("\"%s\" lacks its closing bracket, as in [moss]."), shown);
    }
    if (tn_same_word(pair->key, "version") || tn_same_word(pair->key, "preset"))
        return tn_check_preamble(pair, error);
    if (!tn_pair_check(pair, EXAMPLE, error))
        return tn_prefix_section(recipe, open_layer, error);
    if (dot)
        return take_addressed(recipe, pair, dot, error);

    const TnSetting *setting = tn_setting_find(pair->key);
    if (setting)
        return tn_recipe_set_typed(recipe, open_layer, setting, pair->value, error);
    refuse_key(recipe, pair, error);
    return tn_prefix_section(recipe, open_layer, error);
}

/* Whether the text gives "base" a key without a header of that name. */
static bool implies_base(const TnScan *scan)
{
    for (guint i = 0; i < scan->pairs->len && !pair_at(scan, i)->is_header; i++) {
        const char *key = pair_at(scan, i)->key;
        const bool addressed =
            g_ascii_strncasecmp(key, TN_BASE_LAYER ".", sizeof TN_BASE_LAYER) == 0;
        const TnSetting *setting = tn_setting_find(key);
        if (addressed || (setting && setting->scope == TN_SCOPE_LAYER))
            return true;
    }
    return false;
}

static bool start_layers(TnRecipe *recipe, bool has_base, GError **error)
{
    TN_EACH_SETTING(setting)
    {
        has_base |=
            setting->scope == TN_SCOPE_LAYER && tn_slot(recipe, TN_WHOLE_RECIPE, setting)->is_set;
        for (int channel = 0; channel < recipe->count; channel++) {
            if (tn_slot(recipe, channel, setting)->is_set) {
                g_autofree char *key = tn_full_key(recipe, channel, setting);
                return tn_refuse(error, _("%s is for a recipe with no layers."), key);
            }
        }
    }
    tn_start_layers(recipe, has_base);
    return true;
}

static bool open_layer(TnRecipe *recipe, bool has_base, const char *header, GError **error)
{
    g_autofree char *name = tn_layer_name_read(header, error);

    if (!name || (!recipe->layered && !start_layers(recipe, has_base, error)))
        return false;
    if (tn_section_find(recipe, name) >= 0)
        return true;
    if (!tn_check_room(recipe, 1, name, error))
        return false;
    recipe->sections[recipe->count++] = tn_section_new(name);
    return true;
}

const TnPair *tn_take_pairs(TnRecipe *recipe, bool has_base, const TnScan *scan, GError **error)
{
    int layer = TN_WHOLE_RECIPE;

    /* All layers come first, so that a higher one can be told from an unknown one. */
    has_base |= implies_base(scan);
    for (guint i = 0; i < scan->pairs->len; i++)
        if (pair_at(scan, i)->is_header &&
            !open_layer(recipe, has_base, pair_at(scan, i)->key, error))
            return pair_at(scan, i);

    for (guint i = 0; i < scan->pairs->len; i++) {
        const TnPair *pair = pair_at(scan, i);
        if (pair->is_header)
            layer = tn_section_find(recipe, pair->key);
        else if (!take_pair(recipe, layer, pair, error))
            return pair;
    }
    return NULL;
}
