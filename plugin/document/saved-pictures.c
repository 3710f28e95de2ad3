#include "plugin/document/saved-pictures.h"

#include "core/export/export.h"
#include "core/recipe/model/layers.h"
#include "core/recipe/presets/preset-pictures.h"
#include "plugin/document/added-layers.h"
#include "plugin/document/input-links.h"

#include <glib/gi18n-lib.h>

/* A picture, or one variant of a stamp. */
typedef struct {
    int size[2];
    uint16_t *rgba;
} Variant;

static void clear_variant(void *variant)
{
    g_free(((Variant *)variant)->rgba);
}

static size_t count_samples(const Variant *variant)
{
    return (size_t)4 * variant->size[0] * variant->size[1];
}

static bool begin(void *variants, int width, int height, GError **error)
{
    Variant variant = {{width, height}, NULL};
    variant.rgba = g_try_new0(uint16_t, count_samples(&variant));
    g_array_append_val(variants, variant);
    return variant.rgba || tn_refuse(error, _("There is not enough memory."));
}

static void put(void *data, const uint16_t *rgba, int count, TnUprightRow row)
{
    const GArray *variants = data;
    const Variant *variant = &g_array_index(variants, Variant, variants->len - 1);
    for (int i = 0; i < count; i++, rgba += 4, row.x += row.step_x, row.y += row.step_y)
        memcpy(variant->rgba + 4 * ((size_t)row.y * variant->size[0] + row.x), rgba,
               4 * sizeof *rgba);
}

static bool read_box(const TnBox *box, const TnPixels *pixels, void *data,
                     G_GNUC_UNUSED GError **error)
{
    const Variant *variant = data;
    for (int y = 0; y < box->height; y++) {
        const uint16_t *from =
            variant->rgba + 4 * ((size_t)(box->y + y) * variant->size[0] + box->x);
        guint8 *to = (guint8 *)pixels->data + y * pixels->stride;
        if (pixels->sample == TN_SAMPLE_U16)
            memcpy(to, from, 4 * sizeof *from * box->width);
        for (int i = 0; pixels->sample == TN_SAMPLE_U8 && i < 4 * box->width; i++)
            to[i] = from[i] >> 8;
    }
    return true;
}

static bool write_png(const Variant *variant, const char *path, GError **error)
{
    TnExport file = {.path = path,
                     .width = variant->size[0],
                     .height = variant->size[1],
                     .channels = 4,
                     .bits = 8,
                     .content = tn_map_content(&(TnMap){.output = TN_OUTPUT_COLOR}),
                     .is_literal = true};
    for (size_t i = 0; i < count_samples(variant) && file.bits == 8; i++)
        file.bits = variant->rgba[i] % 257 ? 16 : 8;
    return tn_export_check(&file, error) &&
           tn_export_reader(&file, read_box, (void *)variant, &(TnJob){0}, error);
}

static bool is_stamp(const TnLayer *layer)
{
    return layer->noise.type != TN_TYPE_INPUT;
}

/* Returns the name that it is saved under. */
static char *save_picture(const TnImageInputs *inputs, const TnLayer *layer, const char *folder,
                          GError **error)
{
    g_autoptr(GArray) variants = g_array_new(FALSE, FALSE, sizeof(Variant));
    g_array_set_clear_func(variants, clear_variant);
    if (!tn_read_picture(inputs, layer->picture, is_stamp(layer),
                         &(TnPixelSink){begin, put, variants}, error))
        return NULL;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    for (guint i = 0; i < variants->len; i++) {
        const Variant *variant = &g_array_index(variants, Variant, i);
        g_checksum_update(checksum, (const guchar *)variant->size, sizeof variant->size);
        g_checksum_update(checksum, (const guchar *)variant->rgba,
                          (gssize)(count_samples(variant) * sizeof *variant->rgba));
    }
    g_autofree char *name = tn_preset_picture_name(layer->picture, g_checksum_get_string(checksum));
    (void)g_mkdir_with_parents(folder, 0755);
    for (guint i = 0; i < variants->len; i++) {
        g_autofree char *path = tn_preset_picture_path(folder, name, (int)i);
        if (!write_png(&g_array_index(variants, Variant, i), path, error))
            return NULL;
    }
    return g_steal_pointer(&name);
}

bool tn_save_pictures(TnImageInputs *inputs, TnRecipe *recipe, const char *folder, GError **error)
{
    g_autoptr(TnSettings) settings = tn_recipe_resolve(recipe, (TnDestination){0}, NULL);
    TnInputSource source = tn_image_input_source(inputs);
    if (!settings)
        return true;
    if (!tn_inputs_check(&source, settings, error))
        return false;
    g_autoptr(GHashTable) saved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    bool has_four_noises = settings->layer_count > tn_recipe_n_layers(recipe);
    for (int i = 0; i < settings->layer_count; i++) {
        const TnLayer *layer = &settings->layers[i];
        if (!tn_layer_reads_picture(layer))
            continue;
        g_autofree char *key = g_strdup_printf("%s:%d", layer->picture, is_stamp(layer));
        char *name = g_hash_table_lookup(saved, key);
        if (!name && (name = save_picture(inputs, layer, folder, error)))
            g_hash_table_insert(saved, g_steal_pointer(&key), name);
        if (!name || !tn_recipe_set_text(recipe, has_four_noises ? TN_NOISE_OF_CHANNEL(i) : i,
                                         TN_SETTING(PICTURE), name, error))
            return false;
    }
    return true;
}

bool tn_import_pictures(TnImage image, const TnSettings *settings, TnItems *added, GError **error)
{
    g_auto(GStrv) pictures = tn_input_pictures(settings);
    for (char **picture = pictures; *picture; picture++) {
        if (tn_find_input(image, *picture) != TN_NONE)
            continue;
        g_autoptr(GError) refusal = NULL;
        g_auto(GStrv) files = tn_preset_picture_files(*picture, &refusal);
        TnItem layer = files ? tn_add_hidden_files(image, *picture, files, &refusal) : TN_NONE;
        if (refusal)
            return tn_refuse(error, "%s", refusal->message);
        g_array_append_vals(added, &layer, layer != TN_NONE);
    }
    return true;
}
