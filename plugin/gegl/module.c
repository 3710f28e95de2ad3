/* What GEGL calls when it loads the module. */
#include "plugin/gegl/enums.h"
#include "plugin/gegl/operation.h"

#include <gegl-plugin.h>
#include <glib/gi18n-lib.h>

/* The catalogs lie with the plug-in: in the profile of the GIMP that has loaded the module, if it
 * is installed for one user, and else in the module's own prefix. */
static void bind_translations(GModule *module)
{
    const char *(*profile)(void) = NULL;
    GModule *program = g_module_open(NULL, 0);
    g_module_symbol(program, "gimp_directory", (void **)&profile);
    g_module_close(program);
    g_autofree char *own =
        profile ? g_build_filename(profile(), "plug-ins", "tilenoise", "locale", NULL) : NULL;
    g_autofree char *modules = g_path_get_dirname(g_module_name(module));
    g_autofree char *system_wide = g_build_filename(modules, TN_TO_CATALOGS, NULL);
    bindtextdomain(GETTEXT_PACKAGE,
                   own && g_file_test(own, G_FILE_TEST_IS_DIR) ? own : system_wide);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}

G_MODULE_EXPORT const char *g_module_check_init(GModule *module);
G_MODULE_EXPORT const GeglModuleInfo *gegl_module_query(GTypeModule *module);
G_MODULE_EXPORT gboolean gegl_module_register(GTypeModule *module);

const char *g_module_check_init(GModule *module)
{
    /* GLib keeps pointers into the module: the error domains' names, and the presets. */
    g_module_make_resident(module);
    bind_translations(module);
    return NULL;
}

const GeglModuleInfo *gegl_module_query(GTypeModule *module)
{
    (void)module;
    static const GeglModuleInfo info = {GEGL_MODULE_ABI_VERSION};
    return &info;
}

gboolean gegl_module_register(GTypeModule *module)
{
    tn_enums_register(module);
    tn_operation_register(module);
    return TRUE;
}
