#include "core/export/formats/format-table.h"

#include "core/export/formats/format.h"

#include "core/recipe/error.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* libpng, and so nearly every reader, refuses a longer side unless it is told otherwise. */
enum { ATLAS_SIDE = 1000000 };

extern const TnWriterSteps tn_png_steps, tn_tiff_steps, tn_exr_steps, tn_dds_steps, tn_ktx2_steps,
    tn_nrrd_steps, tn_vdb_steps, tn_raw_steps;

#define BITS(min, usual, max) .min_bits = (min), .default_bits = (usual), .max_bits = (max)

/* clang-format off */
static const TnFormat formats[] = {
#ifdef TN_WITH_PNG
    {".png", &tn_png_steps, N_("PNG atlas (Unity, Unreal, Godot)"), N_("A PNG file for each slice"),
     BITS(8, 16, 16), .atlas_side = ATLAS_SIDE, .holds_materials = true},
#else
    {.extension = ".png"},
#endif
#ifdef TN_WITH_TIFF
    {".tif", &tn_tiff_steps, N_("TIFF with a page for each slice"),
     N_("A TIFF file for each slice"), BITS(8, 16, 32), .holds_materials = true},
    {".tiff", &tn_tiff_steps, BITS(8, 16, 32), .holds_materials = true},
#else
    {.extension = ".tif"},
    {.extension = ".tiff"},
#endif
    {".dds", &tn_dds_steps, N_("DDS volume (Direct3D, Godot)"), BITS(8, 16, 32),
     .has_mipmaps = true, .holds_materials = true},
    {".ktx2", &tn_ktx2_steps, N_("KTX2 volume (Vulkan, three.js)"), BITS(8, 8, 32),
     .has_mipmaps = true, .holds_materials = true},
    {".nrrd", &tn_nrrd_steps, N_("NRRD volume (three.js, ParaView)"), BITS(8, 16, 32)},
    {".raw", &tn_raw_steps, N_("Raw values"), BITS(8, 32, 32)},
    {".vdb", &tn_vdb_steps, N_("OpenVDB fog (Blender)"), BITS(32, 32, 32), .is_gray = true},
#ifdef TN_WITH_EXR
    {".exr", &tn_exr_steps, N_("OpenEXR atlas"), N_("An OpenEXR file for each slice"),
     BITS(16, 32, 32), .atlas_side = ATLAS_SIDE, .takes_floats = true, .holds_materials = true},
#else
    {.extension = ".exr"},
#endif
    {".r16", &tn_raw_steps, BITS(16, 16, 16), .is_gray = true},
};
/* clang-format on */

const TnFormat *tn_formats(int *count)
{
    *count = G_N_ELEMENTS(formats);
    return formats;
}

const TnFormat *tn_format_for(const char *path)
{
    const char *extension = g_str_equal(path, "-") ? ".raw" : strrchr(path, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(formats); i++) {
        if (g_ascii_strcasecmp(extension, formats[i].extension) == 0)
            return &formats[i];
    }
    return NULL;
}

bool tn_path_has_picture_extension(const char *path)
{
    return (strchr(path, '.') && tn_format_for(path)) ||
           g_regex_match_simple("\\.(jpe?g|tga|bmp|webp|gif|psd|xcf|hdr|ktx)$", path,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

char *tn_format_list(bool (*is_wanted)(const TnFormat *format))
{
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (formats[i].steps && (!is_wanted || is_wanted(&formats[i])))
            g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "", formats[i].extension);
    }
    return g_string_free(list, FALSE);
}

bool tn_refuse_left_out(const char *extension, GError **error)
{
    return tn_refuse(error, _("This Tilenoise was built without support for %s files"), extension);
}
