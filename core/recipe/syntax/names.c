#include "core/recipe/syntax/names.h"

#include "core/recipe/syntax/kinds.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static char *fold(const char *text)
{
    return g_strdelimit(g_ascii_strdown(text, -1), "_", '-');
}

static bool has_only_name_letters(const char *name)
{
    const size_t length = strspn(name, G_CSET_a_2_z G_CSET_DIGITS "-");

    return length > 0 && length <= TN_MAX_LAYER_NAME && name[length] == '\0';
}

static bool check_layer_name(const char *text, GError **error)
{
    g_autofree char *name = fold(text), *shown = tn_excerpt(text);

    if (!g_ascii_isalpha(*name) || !has_only_name_letters(name))
        return tn_refuse(error,
                         _("A layer cannot be named \"%s\". A name is a letter from a to z, then "
                           "letters, digits and hyphens, %d at most."),
                         shown, TN_MAX_LAYER_NAME);
    if (tn_signal_is_keyword(name) || tn_channel_find(name) >= 0)
        return tn_refuse(
            error, _("A layer cannot be named \"%s\", which is the name of a signal or a channel."),
            shown);
    return true;
}

int tn_path_depth(const char *path)
{
    int depth = 0;

    for (; *path; path++)
        depth += *path == '/';
    return depth;
}

bool tn_check_depth(const char *path, int depth, GError **error)
{
    g_autofree char *shown = tn_excerpt(path);

    return depth <= TN_MAX_GROUP_DEPTH ||
           tn_refuse(error, _("\"%s\" goes too deep: groups can lie in one another %d deep."),
                     shown, TN_MAX_GROUP_DEPTH);
}

char *tn_layer_path_read(const char *text, GError **error)
{
    if (!tn_check_depth(text, tn_path_depth(text), error))
        return NULL;
    g_auto(GStrv) names = g_strsplit(text, "/", -1);
    if (!*names && !check_layer_name(text, error))
        return NULL;
    for (char **name = names; *name; name++)
        if (!check_layer_name(g_strstrip(*name), error))
            return NULL;
    g_autofree char *path = g_strjoinv("/", names);
    return fold(path);
}

static char *join_words(const char *text)
{
    return g_strdelimit(g_strstrip(g_strdup(text)), " ", '-');
}

char *tn_layer_name_read_typed(const char *text, GError **error)
{
    g_autofree char *joined = join_words(text);

    return check_layer_name(joined, error) ? fold(joined) : NULL;
}

char *tn_dial_name_read(const char *text, GError **error)
{
    g_autofree char *joined = join_words(text), *name = fold(joined), *shown = tn_excerpt(text);

    if (g_ascii_isalpha(*name) && has_only_name_letters(name) && !g_str_equal(name, "none"))
        return g_steal_pointer(&name);
    tn_refuse(error,
              _("A dial cannot be named \"%s\". A name is a letter from a to z, then letters, "
                "digits and hyphens, %d at most."),
              shown, TN_MAX_LAYER_NAME);
    return NULL;
}

bool tn_name_read(G_GNUC_UNUSED const TnReading *reading, const char *text, TnCompound *value)
{
    g_autofree char *name = fold(text);

    g_strlcpy(value->name, name, sizeof value->name);
    return has_only_name_letters(name);
}

void tn_name_write(GString *text, const void *value, G_GNUC_UNUSED const TnReader *reader)
{
    g_string_append(text, value);
}
