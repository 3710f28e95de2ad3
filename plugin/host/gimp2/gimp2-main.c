/* The table of procedures, as GIMP 2.10 registers and calls them. */
#include "plugin/procedures/procedure-table.h"

#include <glib/gi18n-lib.h>

static GimpParamDef define(GimpPDBArgType type, const char *name, const char *help)
{
    return (GimpParamDef){type, (char *)name, (char *)help};
}

static GimpPDBArgType result_type(const TnProcedure *procedure)
{
    return procedure->result.kind == TN_MAKES_IMAGE ? GIMP_PDB_IMAGE : GIMP_PDB_LAYER;
}

static void install(const TnProcedure *procedure)
{
    static const GimpPDBArgType types[] = {[TN_ARGUMENT_TEXT] = GIMP_PDB_STRING,
                                           [TN_ARGUMENT_WHOLE] = GIMP_PDB_INT32,
                                           [TN_ARGUMENT_NUMBER] = GIMP_PDB_FLOAT};
    GimpParamDef arguments[3 + TN_MAX_ARGUMENTS];
    int count = 0;
    arguments[count++] = define(
        GIMP_PDB_INT32, "run-mode",
        "The run mode { RUN-INTERACTIVE (0), RUN-NONINTERACTIVE (1), RUN-WITH-LAST-VALS (2) }");
    if (procedure->drawable) {
        arguments[count++] = define(GIMP_PDB_IMAGE, "image", "An RGB or grayscale image");
        arguments[count++] = define(GIMP_PDB_DRAWABLE, "drawable", procedure->drawable);
    }
    TnArgument argument;
    for (int i = 0; tn_procedure_argument(procedure, i, &argument); i++)
        arguments[count++] = define(types[argument.kind], argument.name, argument.help);

    bool makes = procedure->result.kind != TN_MAKES_NOTHING;
    GimpParamDef result =
        define(result_type(procedure), procedure->result.name, procedure->result.help);
    gimp_install_procedure(procedure->name, procedure->blurb, procedure->help, TN_AUTHOR,
                           TN_LICENSE, TN_VERSION, procedure->label,
                           procedure->drawable ? TN_IMAGE_TYPES : NULL, GIMP_PLUGIN, count, makes,
                           arguments, makes ? &result : NULL);
    if (procedure->menu) {
        g_autofree char *menu = g_strjoin("/", procedure->menu, procedure->section, NULL);
        gimp_plugin_menu_register(procedure->name, menu);
    }
}

static void query(void)
{
    g_autofree char *locale = tn_locale_folder();
    gimp_plugin_domain_register(GETTEXT_PACKAGE, locale);
    for (const TnProcedure *procedure = tn_procedures; procedure->name; procedure++) {
        if (!procedure->extension)
            install(procedure);
    }
}

static TnValue value_of(const GimpParam *given)
{
    if (given->type == GIMP_PDB_STRING)
        return (TnValue){.text = given->data.d_string ? given->data.d_string : ""};
    return (TnValue){.number =
                         given->type == GIMP_PDB_FLOAT ? given->data.d_float : given->data.d_int32};
}

static TnCall read_call(const TnProcedure *procedure, int count, const GimpParam *given)
{
    TnCall call = {.mode = given[0].data.d_int32,
                   .image = procedure->drawable ? given[1].data.d_image : TN_NONE,
                   .drawable = procedure->drawable ? given[2].data.d_drawable : TN_NONE,
                   .drawable_count = 1,
                   .made_image = TN_NONE,
                   .made_layer = TN_NONE};
    /* A menu leaves out all that follows the drawable. */
    int first = procedure->drawable ? 3 : 1;
    TnArgument argument;
    for (int i = 0; tn_procedure_argument(procedure, i, &argument); i++)
        call.values[i] = first + i < count ? value_of(&given[first + i]) : argument.default_value;
    return call;
}

static void run(const char *name, int count, const GimpParam *given, int *result_count,
                GimpParam **results)
{
    tn_prepare_environment();
    g_autofree char *locale = tn_locale_folder();
    bindtextdomain(GETTEXT_PACKAGE, locale);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    gimp_plugin_set_pdb_error_handler(GIMP_PDB_ERROR_HANDLER_PLUGIN);
    gimp_plugin_enable_precision();

    /* GIMP reads these after the return. */
    static GError *error;
    static GimpParam values[2];
    const TnProcedure *procedure = tn_procedure_find(name);
    TnCall call = read_call(procedure, count, given);
    GimpPDBStatusType status = tn_procedure_run(procedure, &call, &error);

    TnMakes makes = status == GIMP_PDB_SUCCESS ? procedure->result.kind : TN_MAKES_NOTHING;
    gint32 made = makes == TN_MAKES_IMAGE ? call.made_image : call.made_layer;
    values[0] = (GimpParam){GIMP_PDB_STATUS, {.d_status = status}};
    values[1] = error ? (GimpParam){GIMP_PDB_STRING, {.d_string = error->message}}
                      : (GimpParam){result_type(procedure), {.d_int32 = made}};
    *result_count = error || makes != TN_MAKES_NOTHING ? 2 : 1;
    *results = values;
}

const GimpPlugInInfo PLUG_IN_INFO = {.query_proc = query, .run_proc = run};

MAIN()
