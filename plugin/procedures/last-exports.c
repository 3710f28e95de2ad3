#include "plugin/procedures/last-exports.h"

#include "core/export/export.h"
#include "plugin/document/parasites.h"

#define MATERIAL "tilenoise-material-export"
#define VOLUME "tilenoise-volume-export"

/* The ID of the image that was exported. It is not saved, and a duplicate of the image has it. */
#define ORIGINAL "tilenoise-exported-image"

/* The group's tattoo, and then the fields of the choices. */
#define MATERIAL_TYPE "(uayayayiiib)"
#define MATERIAL_FIELDS "(u^ay^ay^ayiiib)"
#define VOLUME_TYPE "(ayiiiib)"
#define VOLUME_FIELDS "(^ayiiiib)"

static void mark_as_original(TnImage image)
{
    int id = tn_image_id(image);
    GimpParasite *parasite = gimp_parasite_new(ORIGINAL, 0, sizeof id, &id);
    gimp_image_attach_parasite(image, parasite);
    gimp_parasite_free(parasite);
}

static bool is_duplicate(TnImage image)
{
    int id = tn_image_id(image);
    g_autoptr(GBytes) own = g_bytes_new(&id, sizeof id);
    g_autoptr(GBytes) original = tn_attached_bytes(image, TN_NONE, ORIGINAL);
    return original && !g_bytes_equal(original, own);
}

static guint32 tattoo_of(TnItem group)
{
    return group == TN_NONE ? 0 : gimp_item_get_tattoo(group);
}

static void drop_if_empty(char **text)
{
    if (!**text)
        g_clear_pointer(text, g_free);
}

void tn_recall_material_export(TnImage image, TnItem group, TnMaterialChoices *choices)
{
    g_autoptr(GVariant) kept = tn_attached_variant(image, group, MATERIAL, MATERIAL_TYPE);
    if (!kept)
        return;
    guint32 tattoo = 0;
    gboolean mipmaps = FALSE;
    g_variant_get(kept, MATERIAL_FIELDS, &tattoo, &choices->path, &choices->target,
                  &choices->format, &choices->bits, &choices->width, &choices->height, &mipmaps);
    choices->mipmaps = mipmaps;
    drop_if_empty(&choices->target);
    drop_if_empty(&choices->format);
    if (tattoo != tattoo_of(group) || is_duplicate(image))
        g_clear_pointer(&choices->path, g_free);
}

void tn_keep_material_export(TnImage image, TnItem group, const TnMaterialChoices *choices)
{
    g_autofree char *path = g_canonicalize_filename(choices->path, NULL);
    mark_as_original(image);
    tn_attach_variant(image, group, MATERIAL,
                      g_variant_new(MATERIAL_FIELDS, tattoo_of(group), path,
                                    choices->target ? choices->target : "",
                                    choices->format ? choices->format : "", choices->bits,
                                    choices->width, choices->height, choices->mipmaps));
}

void tn_recall_volume_export(TnImage image, TnExportChoices *choices)
{
    g_autoptr(GVariant) kept = tn_attached_variant(image, TN_NONE, VOLUME, VOLUME_TYPE);
    if (!kept)
        return;
    gboolean mipmaps = FALSE;
    g_variant_get(kept, VOLUME_FIELDS, &choices->path, &choices->channels, &choices->bits,
                  &choices->stack_bits, &choices->columns, &mipmaps);
    choices->mipmaps = mipmaps;
    if (choices->channels > TN_CHANNELS_DENSITY)
        choices->channels = TN_CHANNELS_AS_IMAGE;
    if (is_duplicate(image))
        g_clear_pointer(&choices->path, g_free);
}

void tn_keep_volume_export(TnImage image, const TnExportChoices *choices)
{
    g_autofree char *path = g_canonicalize_filename(choices->path, NULL);
    mark_as_original(image);
    tn_attach_variant(image, TN_NONE, VOLUME,
                      g_variant_new(VOLUME_FIELDS, path, choices->channels, choices->bits,
                                    choices->stack_bits, choices->columns, choices->mipmaps));
}

char *tn_suggest_export_path(TnImage image, const char *ending, const char *otherwise)
{
    g_autofree char *own = image == TN_NONE ? NULL : tn_image_path(image);
    if (!own)
        return g_build_filename(g_get_home_dir(), otherwise, NULL);
    char *dot = strrchr(own, '.');
    if (dot > strrchr(own, G_DIR_SEPARATOR))
        *dot = '\0';
    return g_strconcat(own, ending, NULL);
}
