/* The plug-in as GIMP sees it: its procedures, their arguments and their menu entries.
 * Script-Fu demands the exact count of arguments, so no procedure may ever gain one. */
#include "core/recipe/table.h"
#include "plugin/procedures.h"

#include <glib/gi18n-lib.h>

enum { MAX_ARGUMENTS = 2 + TN_BASIC_COUNT };

typedef struct {
    const char *name;
    TnProcedure *run;
    const char *blurb, *help;
    const char *menu, *label;
    GimpParamDef arguments[MAX_ARGUMENTS]; /* after the run mode */
    GimpParamDef result;
} Procedure;

// clang-format off
#define IMAGE {GIMP_PDB_IMAGE, "image", "An RGB or grayscale image"}
#define TARGET {GIMP_PDB_DRAWABLE, "drawable", "The layer, mask or channel to fill"}
#define UNUSED_DRAWABLE {GIMP_PDB_DRAWABLE, "drawable", "Unused"}
#define RECIPE {GIMP_PDB_STRING, "recipe", "Settings, such as \"type=perlin octaves=6\""}
#define NEW_STACK {GIMP_PDB_IMAGE, "new-image", "A new image; its bottom layer is slice 0"}
// clang-format on

static const Procedure procedures[] = {
    {.name = "plug-in-tilenoise",
     .run = tn_run_noise,
     .blurb = N_("Render noise, stones and clouds that tile seamlessly"),
     .help = "Renders a recipe into the selected part of the drawable. The whole drawable is the "
             "tile. The recipe stays on it in the parasite tilenoise-recipe.",
     .menu = "<Image>/Filters/Render/Noise",
     .label = N_("_Tileable Noise..."),
     .arguments = {IMAGE, TARGET, RECIPE}},
    {.name = "plug-in-tilenoise-basic",
     .run = tn_run_basic,
     .blurb = N_("Render tileable noise from its main settings"),
     .help = "As plug-in-tilenoise, with numbers for arguments, which no locale can misprint.",
     .arguments = {IMAGE, TARGET}},
    {.name = "plug-in-tilenoise-slices",
     .run = tn_run_slices,
     .blurb = N_("Render a volume of noise as a stack of layers"),
     .help = "Makes an image with a layer for each slice. The last slice leads on to the first.",
     .arguments = {{GIMP_PDB_INT32, "width", "The width of a slice"},
                   {GIMP_PDB_INT32, "height", "The height of a slice"},
                   {GIMP_PDB_INT32, "depth", "The number of slices (1 <= depth <= 2048)"},
                   {GIMP_PDB_INT32, "bits", "8, 16, or 32 for floats"},
                   RECIPE},
     .result = NEW_STACK},
    {.name = "plug-in-tilenoise-export",
     .run = tn_run_export,
     .blurb = N_("Export the layers as a volume for a game engine"),
     .help = "Writes each top-level layer, hidden or not, as a slice, from the bottom up.",
     .menu = "<Image>/File/Export",
     .label = N_("Export Layers as Vol_ume..."),
     .arguments = {IMAGE,
                   UNUSED_DRAWABLE,
                   {GIMP_PDB_STRING, "filename",
                    "The extension picks the format; ### makes a file for each slice"},
                   {GIMP_PDB_STRING, "options",
                    "Any of bits=8|16|32, columns=N and channels=gray|rgb|rgba|density"}}},
    {.name = "plug-in-tilenoise-split-atlas",
     .run = tn_run_split_atlas,
     .blurb = N_("Cut an atlas into a new image with a layer for each slice"),
     .help = "Takes the slices row by row from the top left.",
     .menu = "<Image>/Image/Crop",
     .label = N_("Split _Atlas into Slices..."),
     .arguments = {IMAGE,
                   {GIMP_PDB_DRAWABLE, "drawable", "The atlas"},
                   {GIMP_PDB_INT32, "columns", "Slices across"},
                   {GIMP_PDB_INT32, "rows", "Slices down"}},
     .result = NEW_STACK},
    {.name = "plug-in-tilenoise-material",
     .run = tn_run_material,
     .blurb = N_("Render noise as a group of material maps"),
     .help = "Adds a layer group with color, height, normal and occlusion, and for cell noise the "
             "mortar mask and the cell ids.",
     .arguments = {IMAGE, UNUSED_DRAWABLE, RECIPE},
     .result = {GIMP_PDB_LAYER, "group", "The new layer group"}},
};

static GimpParamDef argument_for(const TnSetting *setting)
{
    GimpPDBArgType type = GIMP_PDB_FLOAT; /* a seed too: the PDB's integers are signed */
    if (setting->kind == TN_KIND_CHOICE)
        type = GIMP_PDB_STRING;
    else if (setting->kind == TN_KIND_WHOLE || setting->kind == TN_KIND_BOOLEAN)
        type = GIMP_PDB_INT32;
    return (GimpParamDef){type, (char *)setting->key, (char *)setting->help};
}

/* Returns their count, with the run mode. */
static int list_arguments(const Procedure *procedure, GimpParamDef *arguments)
{
    int count = 0;
    arguments[count++] = (GimpParamDef){
        GIMP_PDB_INT32, "run-mode",
        "The run mode { RUN-INTERACTIVE (0), RUN-NONINTERACTIVE (1), RUN-WITH-LAST-VALS (2) }"};
    for (int i = 0; i < MAX_ARGUMENTS && procedure->arguments[i].name; i++)
        arguments[count++] = procedure->arguments[i];
    for (int i = 0; procedure->run == tn_run_basic && i < TN_BASIC_COUNT; i++)
        arguments[count++] = argument_for(tn_setting_find(tn_basic_keys[i]));
    return count;
}

/* Beside the program, so that its folder can be moved. */
static char *locale_folder(void)
{
    g_autofree char *folder = g_path_get_dirname(gimp_get_progname());
    return g_build_filename(folder, "locale", NULL);
}

static void query(void)
{
    g_autofree char *locale = locale_folder();
    gimp_plugin_domain_register(GETTEXT_PACKAGE, locale);

    for (size_t i = 0; i < G_N_ELEMENTS(procedures); i++) {
        const Procedure *procedure = &procedures[i];
        GimpParamDef arguments[1 + MAX_ARGUMENTS];
        int count = list_arguments(procedure, arguments);
        bool takes_image = arguments[1].type == GIMP_PDB_IMAGE;
        gimp_install_procedure(procedure->name, procedure->blurb, procedure->help, "Tilenoise",
                               "GPL-3.0-or-later", TN_VERSION, procedure->label,
                               takes_image ? "RGB*, GRAY*" : NULL, GIMP_PLUGIN, count,
                               procedure->result.name ? 1 : 0, arguments,
                               procedure->result.name ? &procedure->result : NULL);
        if (procedure->menu)
            gimp_plugin_menu_register(procedure->name, procedure->menu);
    }
}

static void run(const char *name, int count, const GimpParam *given, int *result_count,
                GimpParam **results)
{
    g_autofree char *locale = locale_folder();
    bindtextdomain(GETTEXT_PACKAGE, locale);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    /* Reading babl's cache of conversions takes hundreds of megabytes, and few are needed. */
    g_setenv("BABL_INHIBIT_CACHE", "1", TRUE);
    gimp_plugin_set_pdb_error_handler(GIMP_PDB_ERROR_HANDLER_PLUGIN);
    gimp_plugin_enable_precision();

    const Procedure *procedure = procedures;
    while (strcmp(procedure->name, name) != 0)
        procedure++;

    GimpParam arguments[MAX_ARGUMENTS] = {0};
    memcpy(arguments, given + 1, MIN(count - 1, MAX_ARGUMENTS) * sizeof(GimpParam));
    TnCall call = {.mode = given[0].data.d_int32, .arguments = arguments, .made = TN_NONE};

    /* GIMP reads these after the return. */
    static GError *error;
    static GimpParam values[2];
    GimpPDBStatusType status = GIMP_PDB_SUCCESS;
    if ((unsigned)call.mode > GIMP_RUN_WITH_LAST_VALS)
        tn_fail(&error, _("run-mode is %d, but must be 0, 1 or 2."), (int)call.mode);
    if (error || !procedure->run(&call, &error))
        status = error ? GIMP_PDB_EXECUTION_ERROR : GIMP_PDB_CANCEL;

    values[0] = (GimpParam){GIMP_PDB_STATUS, {.d_status = status}};
    values[1] = error ? (GimpParam){GIMP_PDB_STRING, {.d_string = error->message}}
                      : (GimpParam){procedure->result.type, {.d_int32 = call.made}};
    *result_count = error || (status == GIMP_PDB_SUCCESS && procedure->result.name) ? 2 : 1;
    *results = values;
}

const GimpPlugInInfo PLUG_IN_INFO = {.query_proc = query, .run_proc = run};

MAIN()
