#include "plugin/request/export-choices.h"

#include "core/export/material.h"
#include "core/recipe/error.h"
#include "core/recipe/syntax/scan.h"
#include "core/recipe/syntax/words.h"

#include <glib/gi18n-lib.h>

static bool read_channels(const char *value, TnChannels *channels, GError **error)
{
    static const char *const names[] = {
        [TN_CHANNELS_GRAY] = "gray",
        [TN_CHANNELS_RGB] = "rgb",
        [TN_CHANNELS_RGBA] = "rgba",
        [TN_CHANNELS_DENSITY] = "density",
    };
    for (*channels = TN_CHANNELS_GRAY; *channels <= TN_CHANNELS_DENSITY; (*channels)++) {
        if (tn_same_word(value, names[*channels]))
            return true;
    }
    return tn_refuse(error, _("channels is \"%s\", but must be gray, rgb, rgba or density."),
                     value);
}

/* Whether the file can have that many is the export's to say. */
static bool read_count(const TnPair *pair, int *count, GError **error)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(pair->value, 10, 1, G_MAXINT, &number, NULL))
        return tn_refuse(error, _("%s is \"%s\", but must be a whole number over 0."), pair->key,
                         pair->value);
    *count = (int)number;
    return true;
}

static bool read_mipmaps(const char *value, bool *mipmaps, GError **error)
{
    *mipmaps = tn_same_word(value, "true") || tn_same_word(value, "1");
    return *mipmaps || tn_same_word(value, "false") || tn_same_word(value, "0") ||
           tn_refuse(error, _("mipmaps is \"%s\", but must be true or false."), value);
}

static bool read_volume_option(const TnPair *pair, TnExportChoices *choices, GError **error)
{
    if (tn_same_word(pair->key, "bits"))
        return read_count(pair, &choices->bits, error);
    if (tn_same_word(pair->key, "columns"))
        return read_count(pair, &choices->columns, error);
    if (tn_same_word(pair->key, "channels"))
        return read_channels(pair->value, &choices->channels, error);
    if (tn_same_word(pair->key, "mipmaps"))
        return read_mipmaps(pair->value, &choices->mipmaps, error);
    return tn_refuse(error,
                     _("\"%s\" is no export option. They are bits, columns, channels and mipmaps."),
                     pair->key);
}

bool tn_read_volume_options(const char *text, TnExportChoices *choices, GError **error)
{
    g_autoptr(GArray) pairs = tn_pairs_read(text, "bits=8", error);
    for (guint i = 0; pairs && i < pairs->len; i++) {
        if (!read_volume_option(&g_array_index(pairs, TnPair, i), choices, error))
            return false;
    }
    return pairs != NULL;
}

void tn_material_choices_clear(TnMaterialChoices *choices)
{
    g_free(choices->path);
    g_free(choices->target);
    g_free(choices->format);
    *choices = (TnMaterialChoices){0};
}

static bool read_size(const char *value, TnMaterialChoices *choices, GError **error)
{
    g_auto(GStrv) sides = g_strsplit_set(value, "xX", -1);
    guint64 width = 0, height = 0;
    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_unsigned(sides[0], 10, 1, TN_MAX_SIDE, &width, NULL) ||
        !g_ascii_string_to_unsigned(sides[1], 10, 1, TN_MAX_SIDE, &height, NULL))
        return tn_refuse(error,
                         _("size is \"%s\", but must be a width and a height from 1 to %d, as in "
                           "2048x2048."),
                         value, TN_MAX_SIDE);
    choices->width = (int)width;
    choices->height = (int)height;
    return true;
}

static bool read_material_option(const TnPair *pair, TnMaterialChoices *choices, GError **error)
{
    if (tn_same_word(pair->key, "bits"))
        return read_count(pair, &choices->bits, error);
    if (tn_same_word(pair->key, "size"))
        return read_size(pair->value, choices, error);
    if (tn_same_word(pair->key, "mipmaps"))
        return read_mipmaps(pair->value, &choices->mipmaps, error);
    if (tn_same_word(pair->key, "format")) {
        g_free(choices->format);
        choices->format = g_strdup(pair->value);
        return true;
    }
    if (!tn_same_word(pair->key, "target"))
        return tn_refuse(
            error,
            _("\"%s\" is no export option. They are target, size, format, bits and mipmaps."),
            pair->key);
    const TnTarget *target = tn_target_find(pair->value, error);
    g_free(choices->target);
    choices->target = target ? g_strdup(target->name) : NULL;
    return target != NULL;
}

bool tn_read_material_options(const char *text, TnMaterialChoices *choices, GError **error)
{
    g_autoptr(GArray) pairs = tn_pairs_read(text, "target=gltf", error);
    for (guint i = 0; pairs && i < pairs->len; i++) {
        if (!read_material_option(&g_array_index(pairs, TnPair, i), choices, error))
            return false;
    }
    return pairs != NULL;
}
