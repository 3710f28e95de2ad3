#include "core/recipe/model/layers.h"

#include "core/noise/sources/table.h"
#include "core/recipe/diagnostics/messages.h"
#include "core/recipe/model/access.h"
#include "core/recipe/model/arrange.h"
#include "core/recipe/model/links.h"
#include "core/recipe/syntax/names.h"
#include "core/surface/maps.h"

#include <glib/gi18n-lib.h>
#include <string.h>

int tn_recipe_n_layers(const TnRecipe *recipe)
{
    return recipe->count;
}

const char *tn_recipe_layer_name(const TnRecipe *recipe, int layer)
{
    return tn_section_is_layer(layer) ? recipe->layers[layer]->name : TN_BASE_LAYER;
}

const char *tn_recipe_layer_short_name(const TnRecipe *recipe, int layer)
{
    const char *path = tn_recipe_layer_name(recipe, layer), *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

int tn_recipe_find_layer(const TnRecipe *recipe, const char *name)
{
    return tn_section_find(recipe, name);
}

int tn_recipe_layer_id(const TnRecipe *recipe, int layer)
{
    return recipe->layers[layer]->id;
}

int tn_recipe_main_layer(const TnRecipe *recipe)
{
    int lowest = -1;

    for (int i = 0; i < recipe->count; i++) {
        if (tn_recipe_layer_depth(recipe, i) > 0)
            continue;
        const TnSpan *height = tn_recipe_get_compound(recipe, i, TN_SETTING(HEIGHT));
        if (height->set && tn_recipe_get(recipe, i, TN_SETTING(ENABLED)))
            return i;
        lowest = lowest < 0 ? i : lowest;
    }
    return lowest;
}

int tn_recipe_layer_beside(const TnRecipe *recipe, int layer, bool upward)
{
    const int depth = tn_recipe_layer_depth(recipe, layer);
    int next = upward ? layer + 1 : layer - tn_recipe_inner_count(recipe, layer) - 1;

    while (upward && next < recipe->count && tn_recipe_layer_depth(recipe, next) > depth)
        next++;
    return next >= 0 && next < recipe->count &&
                   tn_recipe_layer_group(recipe, next) == tn_recipe_layer_group(recipe, layer)
               ? next
               : -1;
}

bool tn_layer_reads_picture(const TnLayer *layer)
{
    return tn_layer_has_noise(layer) && (tn_noise_uses(&layer->noise) & TN_USES_INPUT);
}

bool tn_recipe_make_layered(TnRecipe *recipe, GError **error)
{
    if (!recipe->is_plain)
        return true;

    const TnOutput output = (TnOutput)tn_recipe_get(recipe, 0, TN_SETTING(OUTPUT));
    const bool needs_plain = tn_map_kind(output)->needs & (TN_NEEDS_FOUR_NOISES | TN_NEEDS_CURL);
    if (needs_plain || tn_recipe_get(recipe, 0, TN_SETTING(RANGE)) == TN_RANGE_RAW) {
        g_autofree char *pair =
            tn_describe_pair(recipe, 0, needs_plain ? TN_SETTING(OUTPUT) : TN_SETTING(RANGE));
        return tn_refuse(error, _("%s is for a recipe with no layers."), pair);
    }

    /* The default output becomes the color. That looks like the height, until a key says more. */
    bool looks_alike = true;
    TN_EACH_SETTING (setting)
        if ((setting->home == TN_HOME_LAYER || setting->kind == TN_KIND_TINT) &&
            tn_recipe_is_set(recipe, 0, setting))
            looks_alike = false;
    tn_start_layers(recipe, true);
    /* Either way the change is ended, which drops the dials that only the four noises followed. */
    return looks_alike ? tn_links_settle(recipe, &(int){0}, error)
                       : tn_recipe_set(recipe, 0, TN_SETTING(OUTPUT), output, error);
}

bool tn_recipe_move_layer(TnRecipe *recipe, int layer, int to, GError **error)
{
    if (to < 0 || to >= recipe->count ||
        tn_recipe_layer_group(recipe, to) != tn_recipe_layer_group(recipe, layer))
        return tn_refuse(error, _("The layer cannot move any further."));

    const int first = layer - tn_recipe_inner_count(recipe, layer), count = layer + 1 - first;
    const int new_first = to > layer ? to + 1 - count : to - tn_recipe_inner_count(recipe, to);
    TnPlaces places;
    for (int i = 0; i < TN_MAX_RECIPE_LAYERS; i++) {
        const int closed_up = i > layer ? i - count : i;
        places.of[i] = i >= first && i <= layer ? i - first + new_first
                       : closed_up >= new_first ? closed_up + count
                                                : closed_up;
    }
    return tn_rearrange(recipe, &places, error);
}

bool tn_recipe_delete_layer(TnRecipe *recipe, int layer, GError **error)
{
    layer = MAX(layer, 0);
    if (tn_recipe_layer_beside(recipe, layer, true) < 0 &&
        tn_recipe_layer_beside(recipe, layer, false) < 0)
        return tn_refuse(error, "%s",
                         tn_recipe_layer_depth(recipe, layer) > 0
                             ? _("A group needs at least one layer.")
                             : _("A recipe needs at least one layer."));

    g_autoptr(TnRecipe) changed = tn_recipe_copy(recipe);
    return tn_remove_layers(changed, layer - tn_recipe_inner_count(recipe, layer), layer + 1,
                            error) &&
           tn_recipe_commit(recipe, changed, error);
}

/* The path of a layer with this short name, in the same group as the one at `path`. */
static char *path_beside(const char *path, const char *name)
{
    const char *slash = strrchr(path, '/');

    return g_strdup_printf("%.*s%s", slash ? (int)(slash + 1 - path) : 0, path, name);
}

/* `sections` are a layer after those that it holds. */
static void set_paths(TnSection *const *sections, int count, const char *path)
{
    const size_t old_length = strlen(sections[count - 1]->name);

    for (int i = 0; i < count; i++) {
        g_autofree char *renamed = g_strconcat(path, sections[i]->name + old_length, NULL);
        g_strlcpy(sections[i]->name, renamed, sizeof sections[i]->name);
    }
}

/* Sets those keys of a renamed layer whose defaults the name has changed. */
static void keep_defaults(TnRecipe *recipe, int layer, const TnRecipe *before, int old_layer,
                          bool keeps_pattern)
{
    if (keeps_pattern && !tn_recipe_is_set(recipe, layer, TN_SETTING(PICTURE)) &&
        tn_recipe_get(recipe, layer, TN_SETTING(TYPE)) == TN_TYPE_INPUT)
        tn_put_text(recipe, layer, TN_SETTING(PICTURE),
                    tn_recipe_layer_short_name(before, old_layer), NULL);
    TN_EACH_SETTING (setting) {
        if (!setting->base_default && !(setting == TN_SETTING(VARIATION) && keeps_pattern))
            continue;
        g_autofree char *was = tn_recipe_get_text(before, old_layer, setting);
        g_autofree char *is = tn_recipe_get_text(recipe, layer, setting);
        /* Setting "none" again forgets it where it no longer overrides anything. */
        if (strcmp(was, is) != 0 || g_str_equal(was, "none"))
            tn_put_text(recipe, layer, setting, was, NULL);
    }
}

bool tn_recipe_rename_layer(TnRecipe *recipe, int layer, const char *name, GError **error)
{
    g_autofree char *clean = tn_layer_name_read_typed(name, error);

    if (!clean || !tn_recipe_make_layered(recipe, error))
        return false;
    layer = MAX(layer, 0);

    g_autofree char *path = path_beside(recipe->layers[layer]->name, clean);
    const int namesake = tn_section_find(recipe, path),
              first = layer - tn_recipe_inner_count(recipe, layer);
    if (namesake >= 0 && namesake != layer)
        return tn_refuse(error, _("There is already a layer named \"%s\"."), path);
    g_autoptr(TnRecipe) before = tn_recipe_copy(recipe);
    for (int i = first; i <= layer; i++)
        tn_section_edit(recipe, i);
    set_paths(&recipe->layers[first], layer + 1 - first, path);
    keep_defaults(recipe, layer, before, layer, true);
    return true;
}

/* "moss" and "moss-2" both lead to "moss-3", for 3. */
static char *numbered(const char *name, int number)
{
    const char *hyphen = strrchr(name, '-');
    const bool has_number = hyphen && hyphen[1 + strspn(hyphen + 1, G_CSET_DIGITS)] == '\0';
    const int length = (int)(has_number ? (size_t)(hyphen - name) : strlen(name));

    return g_strdup_printf("%.*s-%d", MIN(length, TN_MAX_LAYER_NAME - (int)strlen("-256")), name,
                           number);
}

static char *free_path(const TnRecipe *recipe, const char *wanted)
{
    const char *slash = strrchr(wanted, '/');
    char *path = g_strdup(wanted);

    for (int number = 2; tn_section_find(recipe, path) >= 0; number++) {
        g_autofree char *name = numbered(slash ? slash + 1 : wanted, number);
        g_free(path);
        path = path_beside(wanted, name);
    }
    return path;
}

/* Copies a layer of `from`, with all that it holds, to `index`. Returns the copy's index. */
static int insert_copy(TnRecipe *recipe, int index, const TnRecipe *from, int layer,
                       const TnPlaces *places, bool keeps_pattern)
{
    const int count = tn_recipe_inner_count(from, layer) + 1;
    g_autofree char *path = free_path(recipe, from->layers[layer]->name);
    TnSection *sections[TN_MAX_RECIPE_LAYERS];

    for (int i = 0; i < count; i++)
        sections[i] = tn_section_copy_to(from->layers[layer + 1 - count + i], places);
    set_paths(sections, count, path);
    tn_insert_layers(recipe, index, sections, count);
    keep_defaults(recipe, index + count - 1, from, layer, keeps_pattern);
    return index + count - 1;
}

static bool make_room(TnRecipe *recipe, int more, const char *name, GError **error)
{
    return tn_check_room(recipe, more, name, error) && tn_recipe_make_layered(recipe, error);
}

int tn_recipe_add_layer(TnRecipe *recipe, const char *name, GError **error)
{
    g_autofree char *clean = tn_layer_name_read_typed(name, error);

    if (!clean || !make_room(recipe, 1, clean, error))
        return -1;
    g_autofree char *unique = free_path(recipe, clean);
    tn_insert_layers(recipe, recipe->count, (TnSection *[]){tn_section_new(unique)}, 1);
    return recipe->count - 1;
}

/* A dial whose name is taken is renamed in `other`. */
static bool add_dials_of(TnRecipe *recipe, TnRecipe *other, GError **error)
{
    for (int i = 0; i < other->picture->dial_count; i++) {
        const TnDial dial = other->picture->dials[i].dial;
        g_autofree char *name = g_strdup(dial.name), *value = tn_dial_to_text(&dial);
        for (int number = 2; tn_dial_find(recipe, TN_WHOLE_RECIPE, name) >= 0 ||
                             !tn_recipe_rename_dial(other, TN_WHOLE_RECIPE, dial.name, name, NULL);
             number++) {
            g_free(name);
            name = numbered(dial.name, number);
        }
        if (!tn_put_dial(recipe, TN_WHOLE_RECIPE, name, value, error))
            return false;
        /* One that only its picture's keys followed is then dropped, and not refused. */
        tn_section_edit(recipe, TN_WHOLE_RECIPE)
            ->dials[recipe->picture->dial_count - 1]
            .origin.edit = 0;
    }
    return true;
}

int tn_recipe_add_layers_of(TnRecipe *recipe, const TnRecipe *other, GError **error)
{
    g_autoptr(TnRecipe) added = tn_recipe_copy(other);
    g_autoptr(TnRecipe) changed = tn_recipe_copy(recipe);
    const TnPlaces places = tn_places_shifted(0, recipe->count);

    if (!tn_recipe_make_layered(added, error) ||
        !make_room(changed, added->count, added->layers[added->count - 1]->name, error) ||
        !add_dials_of(changed, added, error))
        return -1;
    for (int i = 0; i < added->count; i++) {
        tn_section_forget_origins(tn_section_edit(added, i));
        if (tn_recipe_layer_depth(added, i) == 0)
            insert_copy(changed, changed->count, added, i, &places, false);
    }
    return tn_recipe_commit(recipe, changed, error) ? recipe->count - 1 : -1;
}

int tn_recipe_duplicate_layer(TnRecipe *recipe, int layer, GError **error)
{
    layer = MAX(layer, 0);
    const int count = tn_recipe_inner_count(recipe, layer) + 1;
    if (!make_room(recipe, count, tn_recipe_layer_name(recipe, layer), error))
        return -1;

    /* The copy reads itself where the original does. */
    const TnPlaces places = tn_places_shifted(layer + 1 - count, count);
    g_autoptr(TnRecipe) before = tn_recipe_copy(recipe);
    return insert_copy(recipe, layer + 1, before, layer, &places, true);
}
