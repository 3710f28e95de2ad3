/* The table of procedures, as GIMP 3 registers and calls them. */
#include "plugin/procedures/procedure-table.h"

#include <glib/gi18n-lib.h>

/* GIMP would hand a menu call the arguments of an earlier one, and that recipe would win over the
 * layer's own. */
#define NOT_REMEMBERED (G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE)

static TnValue value_of(GimpProcedureConfig *config, const TnArgument *argument)
{
    g_auto(GValue) value = G_VALUE_INIT;
    g_value_init(&value, argument->kind == TN_ARGUMENT_TEXT ? G_TYPE_STRING : G_TYPE_DOUBLE);
    g_object_get_property(G_OBJECT(config), argument->name, &value);
    if (argument->kind != TN_ARGUMENT_TEXT)
        return (TnValue){.number = g_value_get_double(&value)};
    const char *text = g_value_get_string(&value);
    return (TnValue){.text = g_intern_string(text ? text : "")};
}

static GimpValueArray *run(GimpProcedure *registered, GimpProcedureConfig *config, TnCall call)
{
    gimp_plug_in_set_pdb_error_handler(gimp_get_plug_in(), GIMP_PDB_ERROR_HANDLER_PLUGIN);
    const TnProcedure *procedure = tn_procedure_find(gimp_procedure_get_name(registered));
    TnArgument argument;
    for (int i = 0; tn_procedure_argument(procedure, i, &argument); i++)
        call.values[i] = value_of(config, &argument);

    GError *error = NULL;
    GimpPDBStatusType status = tn_procedure_run(procedure, &call, &error);
    GimpValueArray *results = gimp_procedure_new_return_values(registered, status, error);
    TnMakes makes = procedure->result.kind;
    if (status == GIMP_PDB_SUCCESS && makes != TN_MAKES_NOTHING)
        g_value_set_object(gimp_value_array_index(results, 1),
                           makes == TN_MAKES_IMAGE ? call.made_image : call.made_layer);
    return results;
}

static GimpValueArray *run_without_image(GimpProcedure *registered, GimpProcedureConfig *config,
                                         G_GNUC_UNUSED void *data)
{
    TnCall call = {0};
    g_object_get(config, "run-mode", &call.mode, NULL);
    return run(registered, config, call);
}

static GimpValueArray *run_on_image(GimpProcedure *registered, GimpRunMode mode, GimpImage *image,
                                    GimpDrawable **drawables, GimpProcedureConfig *config,
                                    G_GNUC_UNUSED void *data)
{
    TnCall call = {.mode = mode, .image = image, .drawable = drawables ? drawables[0] : TN_NONE};
    while (drawables && drawables[call.drawable_count])
        call.drawable_count++;
    return run(registered, config, call);
}

static GimpValueArray *run_export(GimpProcedure *registered, GimpRunMode mode, GimpImage *image,
                                  GFile *file, G_GNUC_UNUSED GimpExportOptions *options,
                                  G_GNUC_UNUSED GimpMetadata *metadata, GimpProcedureConfig *config,
                                  G_GNUC_UNUSED void *data)
{
    return run(registered, config, (TnCall){.mode = mode, .image = image, .file = file});
}

static GimpProcedure *procedure_new(GimpPlugIn *plug_in, const TnProcedure *procedure)
{
    const char *name = procedure->name;
    GimpPDBProcType type = GIMP_PDB_PROC_TYPE_PLUGIN;
    GimpProcedure *registered = NULL;
    if (procedure->extension) {
        registered = gimp_export_procedure_new(plug_in, name, type, FALSE, run_export, NULL, NULL);
        gimp_file_procedure_set_extensions(GIMP_FILE_PROCEDURE(registered), procedure->extension);
        gimp_file_procedure_set_format_name(GIMP_FILE_PROCEDURE(registered), _(procedure->label));
    } else if (procedure->drawable) {
        registered = gimp_image_procedure_new(plug_in, name, type, run_on_image, NULL, NULL);
        gimp_procedure_set_sensitivity_mask(registered, GIMP_PROCEDURE_SENSITIVE_DRAWABLE |
                                                            GIMP_PROCEDURE_SENSITIVE_DRAWABLES |
                                                            GIMP_PROCEDURE_SENSITIVE_NO_DRAWABLES);
    } else {
        registered = gimp_procedure_new(plug_in, name, type, run_without_image, NULL, NULL);
        gimp_procedure_add_enum_argument(registered, "run-mode", "Run mode", "The run mode",
                                         GIMP_TYPE_RUN_MODE, GIMP_RUN_NONINTERACTIVE,
                                         NOT_REMEMBERED);
    }
    if (procedure->drawable)
        gimp_procedure_set_image_types(registered, TN_IMAGE_TYPES);
    return registered;
}

/* With no ranges and no lists of choices. GIMP would put the default in place of a bad choice, and
 * the procedures' own refusals say more than its would. */
static void add_argument(GimpProcedure *registered, const TnArgument *argument)
{
    const char *name = argument->name;
    TnValue default_value = argument->default_value;
    if (argument->kind == TN_ARGUMENT_TEXT)
        gimp_procedure_add_string_argument(registered, name, name, argument->help,
                                           default_value.text, NOT_REMEMBERED);
    else if (argument->kind == TN_ARGUMENT_WHOLE)
        gimp_procedure_add_int_argument(registered, name, name, argument->help, G_MININT, G_MAXINT,
                                        (int)default_value.number, NOT_REMEMBERED);
    else
        gimp_procedure_add_double_argument(registered, name, name, argument->help, -G_MAXDOUBLE,
                                           G_MAXDOUBLE, default_value.number, NOT_REMEMBERED);
}

static GimpProcedure *create_procedure(GimpPlugIn *plug_in, const char *name)
{
    const TnProcedure *procedure = tn_procedure_find(name);
    GimpProcedure *registered = procedure_new(plug_in, procedure);
    gimp_procedure_set_documentation(registered, _(procedure->blurb), procedure->help, name);
    gimp_procedure_set_attribution(registered, TN_AUTHOR, TN_LICENSE, TN_VERSION);
    if (procedure->label)
        gimp_procedure_set_menu_label(registered, _(procedure->label));
    if (procedure->menu) {
        g_autofree char *menu =
            procedure->section ? g_strdup_printf("%s/[%s]", procedure->menu, procedure->section)
                               : g_strdup(procedure->menu);
        gimp_procedure_add_menu_path(registered, menu);
    }

    TnArgument argument;
    for (int i = 0; tn_procedure_argument(procedure, i, &argument); i++)
        add_argument(registered, &argument);
    const char *result = procedure->result.name;
    if (procedure->result.kind == TN_MAKES_IMAGE)
        gimp_procedure_add_image_return_value(registered, result, result, procedure->result.help,
                                              TRUE, G_PARAM_READWRITE);
    else if (procedure->result.kind == TN_MAKES_LAYER)
        gimp_procedure_add_layer_return_value(registered, result, result, procedure->result.help,
                                              TRUE, G_PARAM_READWRITE);
    return registered;
}

static GList *query_procedures(G_GNUC_UNUSED GimpPlugIn *plug_in)
{
    GList *names = NULL;
    for (const TnProcedure *procedure = tn_procedures; procedure->name; procedure++)
        names = g_list_append(names, g_strdup(procedure->name));
    return names;
}

static void init_class(void *class, G_GNUC_UNUSED void *data)
{
    GimpPlugInClass *plug_in = class;
    plug_in->query_procedures = query_procedures;
    plug_in->create_procedure = create_procedure;
}

/* libgimp finds the translations by itself, in the folder "locale" beside the program. */
static GType prepare_plug_in(void)
{
    tn_prepare_environment();
    return g_type_register_static_simple(GIMP_TYPE_PLUG_IN, "TnPlugIn", sizeof(GimpPlugInClass),
                                         init_class, sizeof(GimpPlugIn), NULL, 0);
}

/* On Windows, this macro defines a WinMain that uses none of its parameters. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
GIMP_MAIN(prepare_plug_in())
