/* Nearly Raw Raster Data: a text header, an empty line, then the samples. */
#include "core/export/formats/format.h"

/* A value is one line. The format has escapes for a line feed and a backslash, and none for a
 * carriage return, which would end the line. */
static void append_recipe(GString *header, const char *recipe)
{
    g_autoptr(GString) value = g_string_new(recipe);
    g_string_replace(value, "\\", "\\\\", 0);
    g_string_replace(value, "\r\n", "\n", 0);
    g_string_replace(value, "\r", "\n", 0);
    g_string_replace(value, "\n", "\\n", 0);
    g_string_append_printf(header, TN_RECIPE_KEY ":=%s\n", value->str);
}

static bool begin(TnWriter *writer, GError **error)
{
    static const char *const types[] = {"uint8", "uint16", "float"};
    g_autoptr(GString) sizes = g_string_new(NULL);
    g_autoptr(GString) kinds = g_string_new(NULL);
    int axes = 0;
    if (writer->channels > 1) {
        g_string_append_printf(sizes, " %d", writer->channels);
        g_string_append(kinds, writer->channels == 4 ? " RGBA-color" : " RGB-color");
        axes++;
    }
    const int sides[] = {writer->width, writer->height, writer->depth};
    for (size_t i = 0; i < G_N_ELEMENTS(sides) && sides[i] > 0; i++) {
        g_string_append_printf(sizes, " %d", sides[i]);
        g_string_append(kinds, " domain");
        axes++;
    }

    g_autoptr(GString) header = g_string_new(NULL);
    g_string_printf(header,
                    "NRRD0004\ntype: %s\ndimension: %d\nsizes:%s\nkinds:%s\n"
                    "encoding: raw\nendian: little\n",
                    types[writer->bits / 16], axes, sizes->str, kinds->str);
    if (writer->recipe)
        append_recipe(header, writer->recipe);
    g_string_append_c(header, '\n');
    return tn_atomic_file_write(writer->file, header->str, header->len, error);
}

const TnWriterSteps tn_nrrd_steps = {.begin = begin, .rows = tn_write_rows};
