#include "core/export/engines/godot.h"

#include "core/export/formats/format.h"

#include <string.h>

/* Values of the texture importer's options. */
enum { LOSSLESS = 0, VRAM_COMPRESSED = 2, NORMAL_MAP_ON = 1, NORMAL_MAP_OFF = 2 };

double tn_godot_height_scale(double relief)
{
    return 100 * relief;
}

static char *quote(const char *file_name)
{
    g_autofree char *text = g_filename_display_name(file_name);
    GString *quoted = g_string_new(text);
    g_string_replace(quoted, "\\", "\\\\", 0);
    g_string_replace(quoted, "\"", "\\\"", 0);
    g_string_replace(quoted, "\n", "\\n", 0);
    g_string_replace(quoted, "\r", "\\r", 0);
    return g_string_free(g_string_append_c(g_string_prepend_c(quoted, '"'), '"'), FALSE);
}

char *tn_godot_material(const TnTextureSet *set)
{
    static const struct {
        const char *name, *settings;
    } slots[] = {
        [TN_SLOT_BASE_COLOR] = {"albedo", ""},
        [TN_SLOT_NORMAL] = {"normal", "normal_enabled = true\n"},
        [TN_SLOT_ORM] = {"orm", "ao_enabled = true\n"},
        [TN_SLOT_HEIGHT] = {"heightmap", "heightmap_enabled = true\n"},
        [TN_SLOT_EMISSION] = {"emission", "emission_enabled = true\n"},
    };
    static const char *const transparencies[] = {
        [TN_ALPHA_OPAQUE] = "",
        [TN_ALPHA_CUT_OUT] = "transparency = 2\nalpha_scissor_threshold = 0.5\n",
        [TN_ALPHA_BLEND] = "transparency = 1\n",
    };
    GString *text = g_string_new("[gd_resource type=\"ORMMaterial3D\" format=3]\n"
                                 "; Written by " TN_WRITER_NAME "\n\n");
    g_autoptr(GString) properties = g_string_new(NULL);
    for (TnTextureSlot slot = 0; slot < TN_SLOT_COUNT; slot++) {
        int index = tn_texture_set_find(set, slot);
        if (index < 0)
            continue;
        const char *id = slots[slot].name;
        g_autofree char *path = quote(tn_texture_set_relative_path(set, index));
        g_string_append_printf(text, "[ext_resource type=\"Texture2D\" path=%s id=\"%s\"]\n", path,
                               id);
        g_string_append_printf(properties, "%s%s_texture = ExtResource(\"%s\")\n",
                               slots[slot].settings, id, id);
    }
    g_string_append(properties, transparencies[tn_texture_set_alpha_mode(set)]);
    char scale[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(scale, sizeof scale, "%.6g", tn_godot_height_scale(set->relief));
    g_autofree char *name = quote(set->name);
    g_string_append_printf(text, "\n[resource]\nresource_name = %s\n%sheightmap_scale = %s\n", name,
                           properties->str, scale);
    return g_string_free(text, FALSE);
}

char *tn_godot_import(const TnTextureSet *set, int index)
{
    /* Settings that have mipmaps already may be the user's, so they stay. Otherwise the uid does,
     * since scenes find the picture by it. */
    g_autofree char *old = NULL;
    if (g_file_test(set->import_paths[index], G_FILE_TEST_IS_REGULAR))
        g_file_get_contents(set->import_paths[index], &old, NULL, NULL);
    if (old && strstr(old, "\nmipmaps/generate=true"))
        return g_steal_pointer(&old);
    const char *uid = old ? strstr(old, "\nuid=") : NULL;

    /* Godot's compression of a normal map keeps only red and green. */
    bool is_normal = set->maps[index].output == TN_OUTPUT_NORMAL;
    bool is_height = index == tn_texture_set_find(set, TN_SLOT_HEIGHT);
    bool is_terrain = set->target->engine == TN_ENGINE_TERRAIN3D;
    return g_strdup_printf("[remap]\n\nimporter=\"texture\"%.*s\n\n[params]\n\n"
                           "compress/mode=%d\n"
                           "compress/high_quality=%s\n"
                           "compress/normal_map=%d\n"
                           "mipmaps/generate=true\n"
                           "process/fix_alpha_border=false\n"
                           "detect_3d/compress_to=0\n",
                           uid ? (int)strcspn(uid + 1, "\r\n") + 1 : 0, uid ? uid : "",
                           is_height ? LOSSLESS : VRAM_COMPRESSED, is_terrain ? "true" : "false",
                           is_normal ? NORMAL_MAP_ON : NORMAL_MAP_OFF);
}
