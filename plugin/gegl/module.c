/* What GEGL calls when it loads the module. */
#include "plugin/gegl/enums.h"
#include "plugin/gegl/operation.h"

#include <gegl-plugin.h>
#include <glib/gi18n-lib.h>

/* Takes the catalogs of a plug-in in this profile of GIMP, if there is one. */
static void try_profile(const char *folder, const char *name)
{
    if (!name)
        return;
    g_autofree char *profile = g_canonicalize_filename(name, folder);
    g_autofree char *catalogs = g_build_filename(profile, "plug-ins", "tilenoise", "locale", NULL);
    if (g_file_test(catalogs, G_FILE_TEST_IS_DIR))
        bindtextdomain(GETTEXT_PACKAGE, catalogs);
}

/* The catalogs lie with a plug-in, and the module cannot tell which GIMP it is in. The last that is
 * found counts: a user's own over the system's, and a newer GIMP's over an older one's. */
static void bind_translations(GModule *module)
{
    g_autofree char *modules = g_path_get_dirname(g_module_name(module));
    g_autofree char *system_wide = g_build_filename(modules, TN_TO_CATALOGS, NULL);
    bindtextdomain(GETTEXT_PACKAGE, system_wide);

    const char *settings = g_get_user_config_dir();
#ifdef G_OS_WIN32
    /* That is the local folder, and GIMP's profiles are in the roaming one. */
    if (g_getenv("APPDATA"))
        settings = g_getenv("APPDATA");
#endif
    g_autofree char *profiles = g_build_filename(settings, "GIMP", NULL);
    g_autoptr(GDir) folder = g_dir_open(profiles, 0, NULL);
    GSList *versions = NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        versions = g_slist_insert_sorted(versions, g_strdup(name), (GCompareFunc)g_strcmp0);
    for (const GSList *version = versions; version; version = version->next)
        try_profile(profiles, version->data);
    g_slist_free_full(versions, g_free);

    try_profile(g_get_home_dir(), g_getenv("GIMP2_DIRECTORY"));
    try_profile(g_get_home_dir(), g_getenv("GIMP3_DIRECTORY"));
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
