/* GIMP 2.10's Script-Fu demands the exact count of arguments, so no procedure may ever gain one. */
#include "plugin/procedures/procedure-table.h"

#include "core/recipe/recipe.h"

#include <glib/gi18n-lib.h>

// clang-format off
#define TEXT(name, help) {name, help, TN_ARGUMENT_TEXT, {.text = ""}}
#define WHOLE(name, help, default_value) {name, help, TN_ARGUMENT_WHOLE, {.number = (default_value)}}
#define RECIPE TEXT("recipe", "Settings, such as \"type=perlin octaves=6\"")
#define NEW_STACK {TN_MAKES_IMAGE, "new-image", "A new image; its bottom layer is slice 0"}
#define TO_FILL "The layer, mask or channel to fill"
#define STACK_OPTIONS "Any of bits=8|16|32, columns=N, channels=gray|rgb|rgba|density, mipmaps=true"
#define STACK_HELP "Writes each top-level layer, hidden or not, as a slice, from the bottom up."
/* GIMP keeps the name "options" for itself here. */
#define EXPORT_AS(ending, format)                                                                  \
    {.name = "file-tilenoise-" ending "-export", .run = tn_run_export_as, .extension = (ending),   \
     .blurb = N_("Export the layers as a volume for a game engine"), .help = STACK_HELP,           \
     .label = (format), .drawable = "Unused", .arguments = {TEXT("settings", STACK_OPTIONS)}}
// clang-format on

const TnProcedure tn_procedures[] = {
    {.name = "plug-in-tilenoise",
     .run = tn_run_noise,
     .blurb = N_("Render noise, stones and clouds that tile seamlessly"),
     .help = "Renders a recipe into the selected part of the drawable. The whole drawable is the "
             "tile. The recipe stays on it in the parasite tilenoise-recipe.",
     .label = N_("_Tileable Noise..."),
     .menu = "<Image>/Filters/Render/Noise",
     .drawable = TO_FILL,
     .arguments = {RECIPE}},
    {.name = "plug-in-tilenoise-basic",
     .run = tn_run_basic,
     .blurb = N_("Render tileable noise from its main settings"),
     .help = "As plug-in-tilenoise, with numbers for arguments, which no locale can misprint. For "
             "octaves, gain and offset, -99 is what suits the type.",
     .drawable = TO_FILL},
    {.name = "plug-in-tilenoise-material",
     .run = tn_run_material,
     .blurb = N_("Render noise as a group of material maps"),
     .help = "Adds a layer group with color, height, normal and occlusion, for cell noise the "
             "mortar mask and the cell ids, and then any roughness, metallic and emission.",
     .drawable = "Unused",
     .arguments = {RECIPE},
     .result = {TN_MAKES_LAYER, "group", "The new layer group"}},
    {.name = "plug-in-tilenoise-slices",
     .run = tn_run_slices,
     .blurb = N_("Render a volume of noise as a stack of layers"),
     .help = "Makes an image with a layer for each slice. The last slice leads on to the first.",
     .arguments = {WHOLE("width", "The width of a slice", 64),
                   WHOLE("height", "The height of a slice", 64),
                   WHOLE("depth", "The number of slices", 64),
                   WHOLE("bits", "8, 16, or 32 for floats", 8), RECIPE},
     .result = NEW_STACK},
    {.name = "plug-in-tilenoise-update",
     .run = tn_run_update,
     .blurb = N_("Render this layer, material, volume or animation again from its recipe"),
     .help = "Renders all that the drawable is part of again, into the same layers, from the "
             "stored recipe with the pairs laid over it.",
     .label = N_("_Update Tileable Noise"),
     .menu = "<Image>/Filters/Render/Noise",
     .drawable = "What was rendered, or any layer of a material or a stack",
     .arguments = {TEXT("pairs", "Settings to change, such as \"seed=2\"")}},
    {.name = "plug-in-tilenoise-export",
     .run = tn_run_export,
     .blurb = N_("Export the layers as a volume or a flipbook sheet for a game engine"),
     .help = STACK_HELP,
     .label = N_("Export Layers as Vol_ume or Flipbook..."),
     .menu = "<Image>/File",
     .section = "Export",
     .drawable = "Unused",
     .arguments = {TEXT("filename",
                        "The extension picks the format; ### makes a file for each slice"),
                   TEXT("options", STACK_OPTIONS)}},
    {.name = "plug-in-tilenoise-export-material",
     .run = tn_run_export_material,
     .blurb = N_("Export a material's maps for Godot, Blender, Unreal or Unity"),
     .help = "Writes a set of files from the group's recipe, with your strokes laid over it. Other "
             "layers in the group belong to the nearest map beneath them.",
     .label = N_("Export _Material..."),
     .menu = "<Image>/File",
     .section = "Export",
     .drawable = "The group or any layer in it; anything, if the image has one material",
     .arguments = {TEXT("filename", "The folder, and the start of each file's name"),
                   TEXT("options", "Any of target=NAME, size=WxH, format=png|tif|exr|dds|ktx2, "
                                   "bits=8|16|32, mipmaps=true")}},
    {.name = "plug-in-tilenoise-export-material-again",
     .run = tn_run_export_material_again,
     .blurb = N_("Export this material to the same files as last time, with no dialog"),
     .help = "Repeats the material's last export, which its XCF file remembers.",
     .label = N_("Export Material A_gain"),
     .menu = "<Image>/File",
     .section = "Export",
     .drawable = "The group or any layer in it; anything, if the image has one material"},
    {.name = "plug-in-tilenoise-split-atlas",
     .run = tn_run_split_atlas,
     .blurb = N_("Cut an atlas into a new image with a layer for each slice"),
     .help = "Takes the slices row by row from the top left.",
     .label = N_("Split _Atlas into Slices..."),
     .menu = "<Image>/Image",
     .section = "Crop",
     .drawable = "The atlas",
     .arguments = {WHOLE("columns", "Slices across", 1), WHOLE("rows", "Slices down", 1)},
     .result = NEW_STACK},
    EXPORT_AS("ktx2", N_("KTX2 volume")),
    EXPORT_AS("nrrd", N_("NRRD volume")),
    EXPORT_AS("vdb", N_("OpenVDB volume")),
    {0},
};

const TnProcedure *tn_procedure_find(const char *name)
{
    const TnProcedure *procedure = tn_procedures;
    while (strcmp(procedure->name, name) != 0)
        procedure++;
    return procedure;
}

static TnArgument argument_for(const TnSetting *setting)
{
    /* A seed is a float too: the PDB's integers are signed. */
    TnArgument argument = {setting->key,
                           setting->help,
                           TN_ARGUMENT_NUMBER,
                           {.number = setting->derive ? TN_AUTOMATIC : setting->default_number}};
    if (setting->kind == TN_KIND_WHOLE || setting->kind == TN_KIND_BOOLEAN)
        argument.kind = TN_ARGUMENT_WHOLE;
    if (setting->kind == TN_KIND_CHOICE) {
        g_autofree char *name = tn_setting_describe_default(setting);
        argument.kind = TN_ARGUMENT_TEXT;
        argument.default_value.text = g_intern_string(name);
    }
    return argument;
}

bool tn_procedure_argument(const TnProcedure *procedure, int index, TnArgument *argument)
{
    if (index == TN_MAX_ARGUMENTS)
        return false;
    *argument = procedure->run == tn_run_basic ? argument_for(tn_setting_find(tn_basic_keys[index]))
                                               : procedure->arguments[index];
    return argument->name != NULL;
}

void tn_prepare_environment(void)
{
    /* Reading babl's cache of conversions takes hundreds of megabytes, and few are needed. */
    g_setenv("BABL_INHIBIT_CACHE", "1", TRUE);
}

char *tn_locale_folder(void)
{
    g_autofree char *folder = g_path_get_dirname(gimp_get_progname());
    return g_build_filename(folder, "locale", NULL);
}

GimpPDBStatusType tn_procedure_run(const TnProcedure *procedure, TnCall *call, GError **error)
{
    if ((unsigned)call->mode > GIMP_RUN_WITH_LAST_VALS)
        tn_refuse(error, _("run-mode is %d, but must be 0, 1 or 2."), (int)call->mode);
    else if (procedure->run(call, error))
        return GIMP_PDB_SUCCESS;
    return *error ? GIMP_PDB_EXECUTION_ERROR : GIMP_PDB_CANCEL;
}
