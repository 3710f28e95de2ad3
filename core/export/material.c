#include "core/export/material.h"

#include "core/export/atomic-file.h"
#include "core/export/engines/gltf.h"
#include "core/export/engines/godot.h"
#include "core/export/leftovers.h"
#include "core/surface/plan/dependencies.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { GREEN = 1, NEW_FOLDER_MODE = 0777 };

bool tn_material_glows(const TnSettings *settings)
{
    return tn_needs_met(settings) & TN_NEEDS_GLOW;
}

bool tn_material_export_check(const TnMaterialExport *request, GError **error)
{
    g_auto(TnTextureSet) set = {0};
    return tn_texture_set_init(&set, request, error);
}

char **tn_material_export_paths(const TnMaterialExport *request)
{
    g_auto(TnTextureSet) set = {0};
    tn_texture_set_init(&set, request, NULL);
    g_ptr_array_add(set.paths, NULL);
    return g_strdupv((char **)set.paths->pdata);
}

char *tn_material_export_depth(const TnMaterialExport *request)
{
    g_auto(TnTextureSet) set = {0};
    tn_texture_set_init(&set, request, NULL);
    return g_strdup_printf(_("Displace by %.4g times the tile's width: %.4g cm on a tile 1 m wide. "
                             "In Godot, the height's scale is %.4g."),
                           set.relief, 100 * set.relief, tn_godot_height_scale(set.relief));
}

static char *list_names(const TnTextureSet *set, const GPtrArray *paths)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name =
            g_filename_display_name((char *)paths->pdata[i] + strlen(set->prefix));
        g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", name);
    }
    return g_string_free(list, FALSE);
}

char **tn_material_export_leftovers(const TnMaterialExport *request)
{
    g_auto(TnTextureSet) set = {0};
    char **sentences = g_new0(char *, 3), **next = sentences;
    if (!tn_texture_set_init(&set, request, NULL))
        return sentences;
    g_auto(TnLeftovers) leftovers = tn_leftovers_find(&set, request->inputs);
    g_autofree char *stale = list_names(&set, leftovers.stale);
    g_autofree char *others = list_names(&set, leftovers.others);
    if (*stale)
        *next++ = g_strdup_printf(_("These go with the old set, and are deleted: %s."), stale);
    if (*others)
        *next = g_strdup_printf(_("These are not part of the new set, and stay: %s."), others);
    return sentences;
}

char **tn_material_export_warnings(const TnMaterialExport *request)
{
    g_auto(TnTextureSet) set = {0};
    char **sentences = g_new0(char *, 2);
    if (tn_texture_set_init(&set, request, NULL) && set.import_paths[0] && strchr(set.name, '"'))
        sentences[0] = g_strdup(_("Godot imports no picture that has a double quote in its name."));
    return sentences;
}

bool tn_material_export_probe(const TnMaterialExport *request, GError **error)
{
    g_auto(TnTextureSet) set = {0};
    bool ok = tn_texture_set_init(&set, request, error);
    bool has_folder = ok && (!*set.prefix || g_file_test(set.prefix, G_FILE_TEST_IS_DIR));
    for (guint i = 0; ok && i < set.paths->len; i++) {
        g_autofree char *folder = g_path_get_dirname(set.paths->pdata[i]);
        /* If this fails, the probe says why. */
        if (has_folder)
            g_mkdir_with_parents(folder, NEW_FOLDER_MODE);
        ok = tn_atomic_file_probe(set.paths->pdata[i], error);
    }
    return ok;
}

static bool is_directed_green(TnPackedChannel channel)
{
    return tn_packed_channel_is_map(&channel) && channel.channel == GREEN &&
           tn_map_kind(channel.output)->is_directed;
}

/* A picture's map, made from maps whose green points as `y_axis` says. */
static TnMap map_from(const TnTextureSet *set, int index, TnYAxis y_axis)
{
    TnMap turned = {.output = TN_OUTPUT_PACK, .pack = tn_map_as_pack(&set->maps[index])};
    for (int c = 0; c < turned.pack.count; c++)
        turned.pack.channels[c].inverted ^= is_directed_green(turned.pack.channels[c]);
    return set->y_axes[index] == y_axis ? set->maps[index] : turned;
}

/* That of the first picture to which it matters. */
static TnYAxis y_axis_of(const TnTextureSet *set)
{
    for (int i = 0; i < set->count; i++) {
        TnPack pack = tn_map_as_pack(&set->maps[i]);
        for (int c = 0; c < pack.count; c++) {
            if (is_directed_green(pack.channels[c]))
                return set->y_axes[i];
        }
    }
    return TN_Y_UP;
}

/* A recipe that colors each cell keeps those colors, as it does in a material group. */
static void color_by_cell(TnMap *map)
{
    if (map->output == TN_OUTPUT_COLOR)
        map->output = TN_OUTPUT_CELL_COLOR;
    for (int c = 0; c < map->pack.count; c++) {
        if (map->pack.channels[c].output == TN_OUTPUT_COLOR)
            map->pack.channels[c].output = TN_OUTPUT_CELL_COLOR;
    }
}

bool tn_material_export_maps(const TnMaterialExport *request, TnSettings *settings,
                             TnPlanOptions *options, GError **error)
{
    g_auto(TnTextureSet) set = {0};
    if (!tn_texture_set_init(&set, request, error))
        return false;
    settings->y_axis = y_axis_of(&set);
    options->map_count = set.count;
    for (int i = 0; i < set.count; i++) {
        options->maps[i] = map_from(&set, i, settings->y_axis);
        if (settings->map.output == TN_OUTPUT_CELL_COLOR)
            color_by_cell(&options->maps[i]);
    }
    return true;
}

TnPlan *tn_material_export_prepare(const TnMaterialExport *request, const TnSettings *settings,
                                   TnSimd simd, const TnJob *job, GError **error)
{
    g_autoptr(TnSettings) turned = tn_settings_copy(settings);
    TnPlanOptions options = {0};
    if (!tn_material_export_maps(request, turned, &options, error))
        return NULL;
    TnFrame frame = {.width = request->width, .height = request->height, .simd = simd};
    return tn_parallel_plan(turned, &frame, &options, job, error);
}

/* Takes the text. */
static bool write_text(GPtrArray *files, const char *path, char *text, GError **error)
{
    g_autofree char *owned = text;
    TnAtomicFile *file = tn_atomic_file_open(files, path, error);
    return file && tn_atomic_file_write(file, owned, strlen(owned), error) &&
           tn_atomic_file_close(file, error);
}

static bool write_engine_files(const TnTextureSet *set, GPtrArray *files, GError **error)
{
    bool ok = true;
#ifdef TN_WITH_GLTF
    if (set->target->engine == TN_ENGINE_GLTF)
        ok = write_text(files, set->material_path, tn_gltf_scene(set), error);
#endif
    if (set->target->engine == TN_ENGINE_GODOT)
        ok = write_text(files, set->material_path, tn_godot_material(set), error);
    for (int i = 0; ok && i < set->count; i++)
        ok = !set->import_paths[i] ||
             write_text(files, set->import_paths[i], tn_godot_import(set, i), error);
    return ok;
}

static bool write_set(const TnMaterialExport *request, const TnTextureSet *set, TnOrigin origin,
                      const TnJob *job, GError **error)
{
    g_autoptr(GPtrArray) files = tn_file_set_new();
    if (!tn_export_maps(set->pictures, set->count, origin, files, job, error) ||
        !write_engine_files(set, files, error))
        return false;
    g_auto(TnLeftovers) leftovers = tn_leftovers_find(set, request->inputs);
    for (guint i = 0; i < leftovers.stale->len; i++)
        tn_file_set_remove(files, leftovers.stale->pdata[i]);
    return tn_file_set_publish(files, error);
}

bool tn_material_export_plan(const TnMaterialExport *request, const TnPlan *plan, const TnJob *job,
                             GError **error)
{
    g_auto(TnTextureSet) set = {0};
    return tn_texture_set_init(&set, request, error) &&
           write_set(request, &set, (TnOrigin){.plan = plan}, job, error);
}

bool tn_material_export_origin(const TnMaterialExport *request, TnOrigin origin, const TnJob *job,
                               GError **error)
{
    g_auto(TnTextureSet) set = {0};
    return tn_texture_set_init(&set, request, error) &&
           write_set(request, &set, origin, job, error);
}
