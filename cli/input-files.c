#include "cli/input-files.h"

#include "cli/console.h"
#include "cli/gray-png.h"
#include "core/export/formats/format-table.h"
#include "core/recipe/model/layers.h"
#include "core/recipe/syntax/words.h"

#include <string.h>

static bool feeds(const char *pair, const TnLayer *layer)
{
    g_autofree char *name = g_strndup(pair, strcspn(pair, "="));
    return tn_layer_is_input(layer) && tn_same_word(name, layer->picture);
}

/* As with every option, the last one counts. */
static const char *path_for(char **pairs, const TnLayer *layer)
{
    const char *path = NULL;
    for (char **pair = pairs; pair && *pair; pair++) {
        if (feeds(*pair, layer))
            path = strchr(*pair, '=') + 1;
    }
    return path;
}

static bool check_pairs(char **pairs, const TnSettings *settings, GError **error)
{
    for (char **pair = pairs; pair && *pair; pair++) {
        const char *equals = strchr(*pair, '=');
        if (!equals || equals == *pair || !equals[1])
            return tn_refuse(error,
                             "--input cannot be \"%s\". Allowed: a layer's name and a file, as "
                             "in paint=mask.png.",
                             *pair);
    }
    for (int i = 0; i < settings->layer_count; i++) {
        const TnLayer *layer = &settings->layers[i];
        if (tn_layer_is_input(layer) && !path_for(pairs, layer))
            return tn_refuse(error,
                             "The layer \"%s\" has type=input. Give its picture, as in --input "
                             "%s=FILE.png.",
                             layer->name, layer->picture);
    }
    return true;
}

static void warn_of_idle_pairs(char **pairs, const TnSettings *settings)
{
    for (char **pair = pairs; pair && *pair; pair++) {
        bool is_read = false;
        for (int i = 0; i < settings->layer_count; i++)
            is_read |= feeds(*pair, &settings->layers[i]);
        if (!is_read)
            tn_cli_say("warning: --input %s has no effect: no layer of that name has type=input.",
                       *pair);
    }
}

GHashTable *tn_cli_read_inputs(char **pairs, const TnSettings *settings, GError **error)
{
    if (!check_pairs(pairs, settings, error))
        return NULL;
    warn_of_idle_pairs(pairs, settings);

    g_autoptr(GHashTable) pictures = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (int i = 0; i < settings->layer_count; i++) {
        const char *path = path_for(pairs, &settings->layers[i]);
        if (!path || g_hash_table_contains(pictures, path))
            continue;
#ifdef TN_WITH_PNG
        TnInput *picture = tn_cli_read_gray_png(path, error);
#else
        TnInput *picture = NULL;
        tn_refuse_left_out(".png", error);
#endif
        if (!picture)
            return NULL;
        g_hash_table_insert(pictures, (char *)path, picture);
    }
    return g_steal_pointer(&pictures);
}

void tn_cli_bind_inputs(char **pairs, GHashTable *pictures, TnSettings *settings)
{
    for (int i = 0; i < settings->layer_count; i++) {
        const char *path = path_for(pairs, &settings->layers[i]);
        if (path)
            settings->layers[i].noise.input = g_hash_table_lookup(pictures, path);
    }
}
