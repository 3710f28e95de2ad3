#include "core/bake/formats/format.h"

#include <string.h>

/* libpng, and so nearly every reader, refuses a longer side unless it is told otherwise. */
enum { PNG_SIDE = 1000000 };

static const TnFormat formats[] = {
    {".png", &tn_png_steps, .usual_bits = 16, .most_bits = 16, .atlas_side = PNG_SIDE},
    {".tif", &tn_tiff_steps, .usual_bits = 16, .most_bits = 32},
    {".tiff", &tn_tiff_steps, .usual_bits = 16, .most_bits = 32},
    {".dds", &tn_dds_steps, .usual_bits = 16, .most_bits = 32},
    {".ktx2", &tn_ktx2_steps, .usual_bits = 16, .most_bits = 32},
    {".nrrd", &tn_nrrd_steps, .usual_bits = 16, .most_bits = 32},
    {".raw", &tn_raw_steps, .usual_bits = 32, .most_bits = 32},
};

const TnFormat *tn_format_for(const char *path)
{
    const char *extension = g_str_equal(path, "-") ? ".raw" : strrchr(path, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(formats); i++) {
        if (g_ascii_strcasecmp(extension, formats[i].extension) == 0)
            return &formats[i];
    }
    return NULL;
}

char *tn_format_list(void)
{
    GString *list = g_string_new(formats[0].extension);
    for (size_t i = 1; i < G_N_ELEMENTS(formats); i++)
        g_string_append_printf(list, ", %s", formats[i].extension);
    return g_string_free(list, FALSE);
}
