#include "core/recipe/syntax/pairs.h"

#include "core/recipe/diagnostics/messages.h"
#include "core/recipe/model/access.h"
#include "core/recipe/model/arrange.h"
#include "core/recipe/model/layers.h"
#include "core/recipe/model/links.h"
#include "core/recipe/syntax/names.h"
#include "core/surface/maps.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define EXAMPLE "frequency=8"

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
                         TN_RECIPE_VERSION);
    if (version > TN_RECIPE_VERSION)
        return tn_refuse(error, _("version=%s needs a newer Tilenoise. This one reads version %d."),
                         shown, TN_RECIPE_VERSION);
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
    g_ptr_array_add(keys, g_strdup("material"));
    const char *dot = strchr(pair->key, '.');
    g_autofree char *owner = dot ? g_strndup(pair->key, (size_t)(dot - pair->key)) : NULL;
    TN_EACH_SETTING (setting)
        g_ptr_array_add(keys, g_strdup(setting->key));
    /* Where the layer is known, only its own keys are worth comparing. */
    const int known = owner ? tn_section_find(recipe, owner) : -1;
    TN_EACH_SECTION (section, recipe)
        TN_EACH_SETTING (setting)
            if (section != TN_WHOLE_RECIPE && tn_section_for(recipe, section, setting) == section &&
                (recipe->is_plain ||
                 (tn_section_is_layer(section) && (known < 0 || known == section))))
                g_ptr_array_add(keys, tn_full_key(recipe, section, setting));

    g_autofree char *dial = g_strconcat("dial:", shown, NULL);
    const char *nearest = tn_dial_find(recipe, TN_WHOLE_RECIPE, pair->key) >= 0
                              ? dial
                              : tn_nearest_word(pair->key, keys);
    if (nearest)
        return tn_refuse(error, _("There is no setting \"%s\". Did you mean \"%s\"?"), shown,
                         nearest);
    return tn_refuse(error, _("There is no setting \"%s\"."), shown);
}

static bool refuse_layer(const TnRecipe *recipe, const char *name, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    g_autofree char *shown = tn_excerpt(name);
    const char *slash = strrchr(name, '/');
    const size_t group_length = slash ? (size_t)(slash + 1 - name) : 0;

    /* Those of its group, or of none if there is no such group either. */
    for (int pass = 0; pass < 2 && known->len == 0; pass++)
        for (int i = 0; i < recipe->count; i++) {
            const char *path = recipe->layers[i]->name;
            const size_t length = pass == 0 ? group_length : 0;
            if (g_ascii_strncasecmp(path, name, length) == 0 && !strchr(path + length, '/'))
                g_string_append_printf(known, "%s%s", known->len > 0 ? ", " : "", path);
        }
    return tn_refuse(error, _("There is no layer \"%s\". The layers are: %s."), shown, known->str);
}

/* A key, without the "NAME." that may stand before it. */
static const char *bare_key(const TnPair *pair)
{
    const char *dot = strchr(pair->key, '.');

    return dot ? dot + 1 : pair->key;
}

/* That NAME, or NULL. */
static char *address_of(const TnPair *pair)
{
    const char *key = bare_key(pair);

    return key == pair->key ? NULL : g_strndup(pair->key, (size_t)(key - 1 - pair->key));
}

static bool is_dial(const TnPair *pair)
{
    return !pair->is_header &&
           g_ascii_strncasecmp(bare_key(pair), TN_DIAL_PREFIX, strlen(TN_DIAL_PREFIX)) == 0;
}

static bool is_material(const TnPair *pair)
{
    return !pair->is_header && tn_same_word(bare_key(pair), "material");
}

/* NAME.key=value */
static bool take_addressed(TnRecipe *recipe, const TnPair *pair, const char *name, GError **error)
{
    const int channel = recipe->is_plain ? tn_channel_find(name) : -1;
    const int section = channel >= 0 ? channel : tn_section_find(recipe, name);
    const TnSetting *setting = tn_setting_find(bare_key(pair));

    if (setting && section < 0 && !recipe->is_plain)
        return refuse_layer(recipe, name, error);
    if (!setting || section < 0)
        return refuse_key(recipe, pair, error);
    if (setting->scope == TN_SCOPE_PICTURE && channel < 0)
        return tn_refuse(error, _("%s is the same for all layers. Leave out \"%s.\".%s"),
                         setting->key, name,
                         setting->kind == TN_KIND_SEED
                             ? _(" To give one layer another pattern, set its variation.")
                             : "");
    return tn_put_text(recipe, section, setting, pair->value, error);
}

static bool take_setting(TnRecipe *recipe, int open_layer, const TnPair *pair, GError **error)
{
    g_autofree char *address = address_of(pair);

    if (pair->key[0] == '[') {
        g_autofree char *shown = tn_excerpt(pair->key);
        return tn_refuse(error, _("\"%s\" lacks its closing bracket, as in [moss]."), shown);
    }
    if (tn_same_word(pair->key, "version") || tn_same_word(pair->key, "preset"))
        return tn_check_preamble(pair, error);
    if (!tn_pair_check(pair, EXAMPLE, error))
        return tn_prefix_section(recipe, open_layer, error);
    if (address)
        return take_addressed(recipe, pair, address, error);

    const TnSetting *setting = tn_setting_find(pair->key);
    if (setting)
        return tn_put_text(recipe, open_layer, setting, pair->value, error);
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
        if (addressed || tn_same_word(key, "material") ||
            (setting && setting->scope == TN_SCOPE_LAYER))
            return true;
    }
    return false;
}

static bool start_layers(TnRecipe *recipe, bool has_base, GError **error)
{
    if (!recipe->is_plain)
        return true;
    /* A pack may name the base as a signal. */
    const TnPack *pack = tn_recipe_get_compound(recipe, TN_WHOLE_RECIPE, TN_SETTING(PACK));
    has_base |= (tn_map_needs(&(TnMap){TN_OUTPUT_PACK, *pack}) & TN_NEEDS_SIGNALS) != 0;
    TN_EACH_SETTING (setting) {
        has_base |= tn_slot(recipe, 0, setting)->is_set;
        for (int channel = 0; channel < TN_MAX_CHANNELS; channel++) {
            if (tn_slot(recipe, TN_NOISE_OF_CHANNEL(channel), setting)->is_set) {
                g_autofree char *key = tn_full_key(recipe, TN_NOISE_OF_CHANNEL(channel), setting);
                return tn_refuse(error, _("%s is for a recipe with no layers."), key);
            }
        }
    }
    tn_start_layers(recipe, has_base);
    return true;
}

/* Finds the layer, or makes it on top of its group. Returns its index, or -1. */
static int open_layer(TnRecipe *recipe, bool has_base, const char *header, GError **error)
{
    g_autofree char *path = tn_layer_path_read(header, error);

    if (!path || !start_layers(recipe, has_base, error))
        return -1;
    if (tn_section_find(recipe, path) >= 0)
        return tn_section_find(recipe, path);

    const char *slash = strrchr(path, '/');
    g_autofree char *group = slash ? g_strndup(path, (size_t)(slash - path)) : NULL;
    const int index = group ? tn_section_find(recipe, group) : recipe->count;
    if (group && index < 0 ? !refuse_layer(recipe, group, error)
                           : !tn_check_room(recipe, 1, path, error))
        return -1;
    tn_insert_layers(recipe, index, (TnSection *[]){tn_section_new(path)}, 1);
    return index;
}

/* One reading of a text. */
typedef struct {
    TnRecipe *recipe;
    const TnPairSource *source;
    bool has_base;
    int layer;     /* the one whose header came last, or TN_WHOLE_RECIPE */
    int depth;     /* of the dials that are being read */
    int materials; /* how many have been */
    GError **error;
} Reading;

static bool take_header(Reading *reading, const TnPair *pair)
{
    reading->layer = open_layer(reading->recipe, reading->has_base, pair->key, reading->error);
    return reading->layer >= 0;
}

static bool take_material(Reading *reading, const TnPair *pair)
{
    TnRecipe *recipe = reading->recipe;
    if (!is_material(pair))
        return true;
    if (!tn_pair_check(pair, "material=old-brick", reading->error) ||
        !start_layers(recipe, true, reading->error))
        return false;

    g_autofree char *open = g_strdup(tn_recipe_layer_name(recipe, reading->layer));
    g_autofree char *address = address_of(pair);
    const int layer = tn_section_find(recipe, address ? address : open);
    if (layer < 0)
        return address ? refuse_layer(recipe, address, reading->error)
                       : tn_refuse(reading->error,
                                   _("material needs a layer of its own. Put a header before it, "
                                     "as in [plaster] material=lime-plaster."));
    if (++reading->materials > TN_MAX_RECIPE_LAYERS)
        return tn_check_room(recipe, TN_MAX_RECIPE_LAYERS, recipe->layers[layer]->name,
                             reading->error);

    const bool is_none = tn_same_word(pair->value, "none");
    const TnRecipe *material =
        is_none
            ? NULL
            : reading->source->load_material(pair->value, reading->source->data, reading->error);
    g_autofree char *name = g_strdup(recipe->layers[layer]->name);
    if ((!is_none && !material) || tn_put_material(recipe, layer, material, reading->error) < 0)
        return tn_prefix_layer(reading->error, name);
    if (reading->layer != TN_WHOLE_RECIPE)
        reading->layer = open_layer(recipe, true, open, NULL);
    return true;
}

static bool take_nothing(G_GNUC_UNUSED Reading *reading, G_GNUC_UNUSED const TnPair *pair)
{
    return true;
}

/* With no address it is the recipe's own, under whatever header it stands. */
static bool take_dial(Reading *reading, const TnPair *pair)
{
    g_autofree char *address = is_dial(pair) ? address_of(pair) : NULL;
    const int depth = address ? MIN(1 + tn_path_depth(address), TN_MAX_GROUP_DEPTH) : 0;
    const int group = address ? tn_section_find(reading->recipe, address) : TN_WHOLE_RECIPE;

    if (!is_dial(pair) || depth != reading->depth)
        return true;
    if (address && group < 0)
        return refuse_layer(reading->recipe, address, reading->error);
    return tn_pair_check(pair, "dial:wear=0.5", reading->error) &&
           tn_put_dial(reading->recipe, group, bare_key(pair) + strlen(TN_DIAL_PREFIX), pair->value,
                       reading->error);
}

static bool take_other(Reading *reading, const TnPair *pair)
{
    return is_dial(pair) || is_material(pair) ||
           take_setting(reading->recipe, reading->layer, pair, reading->error);
}

static bool take_each(Reading *reading, bool (*take)(Reading *reading, const TnPair *pair),
                      int *line)
{
    const TnScan *scan = reading->source->scan;

    reading->layer = TN_WHOLE_RECIPE;
    for (guint i = 0; i < scan->pairs->len; i++) {
        const TnPair *pair = pair_at(scan, i);
        *line = pair->line;
        reading->recipe->origin.line = reading->source->has_lines ? pair->line : 0;
        if (pair->is_header ? take != take_dial && !take_header(reading, pair)
                            : !take(reading, pair))
            return false;
    }
    *line = 0;
    return true;
}

/* Before version 3, warp-by did nothing to a source. */
static void migrate(TnRecipe *recipe, const TnScan *scan)
{
    const TnPair *version = tn_last_pair(scan, "version");

    for (int i = 0; version && g_ascii_strtod(version->value, NULL) < 3 && i < recipe->count; i++) {
        const TnSlot *source = tn_slot(recipe, i, TN_SETTING(SOURCE));
        const TnSlot *warp = tn_slot(recipe, i, TN_SETTING(WARP_BY));
        if (source->is_set && warp->is_set &&
            MAX(source->origin.edit, warp->origin.edit) == recipe->origin.edit)
            tn_slot_clear(tn_slot_edit(recipe, i, TN_SETTING(WARP_BY)));
    }
}

bool tn_take_pairs(TnRecipe *recipe, const TnPairSource *source, int *line, GError **error)
{
    Reading reading = {recipe, source, source->has_base || implies_base(source->scan),
                       .error = error};
    const bool names_controls = recipe->names_controls;

    recipe->names_controls = false;
    recipe->origin.file = source->file ? g_intern_string(source->file) : NULL;
    /* All layers come first, so that a higher one can be told from an unknown one. A material may
     * have replaced some that a header had made. */
    bool sound = take_each(&reading, take_material, line) &&
                 (reading.materials == 0 || take_each(&reading, take_nothing, line));
    /* Then the dials, from the outside in, since a group's may follow those around it. */
    for (; sound && reading.depth <= TN_MAX_GROUP_DEPTH; reading.depth++)
        sound = take_each(&reading, take_dial, line);
    if (!sound || !take_each(&reading, take_other, line))
        return false;
    migrate(recipe, source->scan);
    sound = tn_links_settle(recipe, line, error);
    recipe->names_controls = names_controls;
    return sound;
}
