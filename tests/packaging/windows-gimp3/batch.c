/* A batch interpreter for the cross-built GIMP, which has no Script-Fu. Its code is the name of a
 * file of commands, with words quoted as in a shell. It answers each with a line in FILE.answers.
 *
 *   image WIDTH HEIGHT             makes an image with one layer, which become the current ones
 *   call PROCEDURE NAME=VALUE...   calls it on those; an image or layer that it returns is current
 *   filter RECIPE                  merges the live filter, and answers with its recipe's label
 *   top                            makes the top layer current, and answers with its recipe
 *   pixels FILE                    saves the layer's bytes, or those of each layer of the group
 */
#include <libgimp/gimp.h>

static GimpImage *image;
static GimpDrawable *drawable;

static void make_image(int width, int height)
{
    image = gimp_image_new(width, height, GIMP_RGB);
    GimpLayer *layer =
        gimp_layer_new(image, "Layer", width, height, GIMP_RGB_IMAGE, 100, GIMP_LAYER_MODE_NORMAL);
    gimp_image_insert_layer(image, layer, NULL, 0);
    drawable = GIMP_DRAWABLE(layer);
}

static void set_argument(GObject *config, const char *pair)
{
    g_auto(GStrv) parts = g_strsplit(pair, "=", 2);
    GParamSpec *argument = g_object_class_find_property(G_OBJECT_GET_CLASS(config), parts[0]);
    if (G_IS_PARAM_SPEC_STRING(argument))
        g_object_set(config, parts[0], parts[1], NULL);
    else
        g_object_set(config, parts[0], (int)g_ascii_strtoll(parts[1], NULL, 10), NULL);
}

static const char *call(const char *name, char **pairs)
{
    GimpProcedure *procedure = gimp_pdb_lookup_procedure(gimp_get_pdb(), name);
    if (!procedure)
        return "no such procedure";
    g_autoptr(GObject) config = G_OBJECT(gimp_procedure_create_config(procedure));
    g_object_set(config, "run-mode", GIMP_RUN_NONINTERACTIVE, NULL);
    if (gimp_procedure_find_argument(procedure, "drawables"))
        g_object_set(config, "image", image, "drawables", (GimpDrawable *[]){drawable, NULL}, NULL);
    for (; *pairs; pairs++)
        set_argument(config, *pairs);

    GimpValueArray *results = gimp_procedure_run_config(procedure, GIMP_PROCEDURE_CONFIG(config));
    if (GIMP_VALUES_GET_ENUM(results, 0) != GIMP_PDB_SUCCESS)
        return gimp_pdb_get_last_error(gimp_get_pdb());
    if (gimp_value_array_length(results) > 1) {
        GObject *made = g_value_get_object(gimp_value_array_index(results, 1));
        if (GIMP_IS_IMAGE(made))
            image = GIMP_IMAGE(made);
        drawable = GIMP_IS_IMAGE(made) ? (void *)gimp_image_get_layers(image)[0] : (void *)made;
    }
    return "ok";
}

static const char *merge_filter(const char *recipe)
{
    GimpDrawableFilter *filter = gimp_drawable_filter_new(drawable, "tilenoise:noise", "Noise");
    if (!filter)
        return "no such filter";
    GObject *config = G_OBJECT(gimp_drawable_filter_get_config(filter));
    g_object_set(config, "recipe", recipe, "width", gimp_drawable_get_width(drawable), "height",
                 gimp_drawable_get_height(drawable), NULL);
    const char *label = g_intern_string(
        g_param_spec_get_nick(g_object_class_find_property(G_OBJECT_GET_CLASS(config), "recipe")));
    gimp_drawable_filter_update(filter);
    gimp_drawable_merge_filter(drawable, filter);
    return label;
}

static const char *choose_top_layer(void)
{
    drawable = GIMP_DRAWABLE(gimp_image_get_layers(image)[0]);
    GimpParasite *recipe = gimp_item_get_parasite(GIMP_ITEM(drawable), "tilenoise-recipe");
    return recipe ? g_strndup(recipe->data, recipe->size) : "no recipe";
}

// NOLINTNEXTLINE(misc-no-recursion): groups hold groups.
static void append_pixels(GByteArray *bytes, GimpItem *item)
{
    if (gimp_item_is_group(item)) {
        g_autofree GimpItem **children = gimp_item_get_children(item);
        for (GimpItem **child = children; *child; child++)
            append_pixels(bytes, *child);
        return;
    }
    g_autoptr(GeglBuffer) buffer = gimp_drawable_get_buffer(GIMP_DRAWABLE(item));
    const GeglRectangle *all = gegl_buffer_get_extent(buffer);
    guint start = bytes->len;
    g_byte_array_set_size(bytes, start + all->width * all->height * 3);
    gegl_buffer_get(buffer, all, 1, babl_format("R'G'B' u8"), bytes->data + start,
                    GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
}

static const char *save_pixels(const char *path)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    append_pixels(bytes, GIMP_ITEM(drawable));
    return g_file_set_contents(path, (char *)bytes->data, bytes->len, NULL) ? "ok" : "cannot save";
}

static const char *obey(char **words)
{
    if (g_str_equal(words[0], "call"))
        return call(words[1], words + 2);
    if (g_str_equal(words[0], "filter"))
        return merge_filter(words[1]);
    if (g_str_equal(words[0], "top"))
        return choose_top_layer();
    if (g_str_equal(words[0], "pixels"))
        return save_pixels(words[1]);
    make_image((int)g_ascii_strtoll(words[1], NULL, 10), (int)g_ascii_strtoll(words[2], NULL, 10));
    return "ok";
}

static GimpValueArray *run(GimpProcedure *procedure, G_GNUC_UNUSED GimpRunMode mode,
                           const char *path, G_GNUC_UNUSED GimpProcedureConfig *config,
                           G_GNUC_UNUSED void *data)
{
    g_autofree char *script = NULL;
    if (!g_file_get_contents(path, &script, NULL, NULL))
        return gimp_procedure_new_return_values(procedure, GIMP_PDB_CALLING_ERROR, NULL);
    gegl_init(NULL, NULL);
    gimp_plug_in_set_pdb_error_handler(gimp_get_plug_in(), GIMP_PDB_ERROR_HANDLER_PLUGIN);

    g_autoptr(GString) answers = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(script, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = NULL;
        if (!g_shell_parse_argv(*line, NULL, &words, NULL))
            continue;
        g_autofree char *answer = g_strdup(obey(words));
        g_string_append_printf(answers, "%s\n", g_strdelimit(answer, "\n", ' '));
    }
    g_autofree char *answers_path = g_strconcat(path, ".answers", NULL);
    g_file_set_contents(answers_path, answers->str, -1, NULL);
    return gimp_procedure_new_return_values(procedure, GIMP_PDB_SUCCESS, NULL);
}

G_DECLARE_FINAL_TYPE(Batch, batch, TEST, BATCH, GimpPlugIn)
struct _Batch {
    GimpPlugIn parent;
};
G_DEFINE_TYPE(Batch, batch, GIMP_TYPE_PLUG_IN)

static GList *query_procedures(G_GNUC_UNUSED GimpPlugIn *plug_in)
{
    return g_list_prepend(NULL, g_strdup("batch"));
}

static GimpProcedure *create_procedure(GimpPlugIn *plug_in, const char *name)
{
    return gimp_batch_procedure_new(plug_in, name, "Batch", GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL,
                                    NULL);
}

static void batch_class_init(BatchClass *class)
{
    GIMP_PLUG_IN_CLASS(class)->query_procedures = query_procedures;
    GIMP_PLUG_IN_CLASS(class)->create_procedure = create_procedure;
    GIMP_PLUG_IN_CLASS(class)->set_i18n = NULL;
}

static void batch_init(G_GNUC_UNUSED Batch *batch)
{
}

GIMP_MAIN(batch_get_type())
