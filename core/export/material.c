#include "core/export/material.h"

#include "core/export/formats/gltf.h"
#include "core/recipe/error.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The files that a request stands for. */
typedef struct {
    const TnTarget *target;
    char *stem; /* DIR/NAME */
    int count;  /* of pictures */
    TnMap maps[TN_MAX_MAPS];
    TnExport pictures[TN_MAX_MAPS];
    char *paths[TN_MAX_MAPS + 2]; /* the pictures, any glTF, and NULL */
} Listing;

static void listing_clear(Listing *listing)
{
    for (char **path = listing->paths; *path; path++)
        g_free(*path);
    g_free(listing->stem);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Listing, listing_clear)

static char *stem_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    if (dot && (g_ascii_strcasecmp(dot, ".png") == 0 || g_ascii_strcasecmp(dot, ".gltf") == 0))
        return g_strndup(path, dot - path);
    return g_strdup(path);
}

static bool ends_in_a_name(const char *stem)
{
    g_autofree char *name = g_path_get_basename(stem);
    return *stem && !G_IS_DIR_SEPARATOR(stem[strlen(stem) - 1]) && !g_str_equal(stem, "-") &&
           !g_str_equal(name, ".") && !g_str_equal(name, "..");
}

static bool list_files(const TnMaterialExport *request, Listing *listing, GError **error)
{
    listing->target = request->target ? request->target : tn_targets(NULL);
    listing->stem = stem_of(request->path);
    if (!ends_in_a_name(listing->stem)) {
        g_autofree char *name = g_filename_display_name(request->path);
        return tn_refuse(
            error, _("\"%s\" gives the files no name; it must end in one, as textures/stone does"),
            name);
    }
    if (request->bits != 0 && request->bits != 8 && request->bits != 16)
        return tn_refuse(error, _("bits is %d, but a material's PNG files hold 8 or 16"),
                         request->bits);

    for (const TnTargetFile *const *file = listing->target->files; *file; file++) {
        const TnMap *map = &(*file)->map;
        if (map->output == TN_OUTPUT_EMISSION && !request->glows)
            continue;
        int i = listing->count++;
        listing->maps[i] = *map;
        listing->paths[i] = g_strdup_printf("%s_%s.png", listing->stem, (*file)->suffix);
        listing->pictures[i] = (TnExport){
            .path = listing->paths[i],
            .width = request->width,
            .height = request->height,
            .channels = tn_map_channels(map),
            .bits = request->bits != 0 ? request->bits : (*file)->usual_bits,
            .recipe = request->recipe,
            .content = tn_map_content(map),
            .is_literal = true,
        };
        if (!tn_export_check(&listing->pictures[i], error))
            return false;
    }
#ifndef TN_WITH_GLTF
    if (listing->target->has_gltf)
        return tn_refuse_left_out(".gltf", error);
#endif
    if (listing->target->has_gltf)
        listing->paths[listing->count] = g_strconcat(listing->stem, ".gltf", NULL);
    return true;
}

const TnTarget *tn_target_find(const char *name, GError **error)
{
    const TnTarget *target = tn_target_named(name);
    if (!target) {
        g_autofree char *names = tn_target_list();
        tn_refuse(error, _("The target \"%s\" is unknown; it must be one of %s"), name, names);
    }
    return target;
}

bool tn_material_glows(const TnSettings *settings)
{
    for (int i = 0; i < settings->layer_count; i++) {
        if (settings->layers[i].enabled && settings->layers[i].glow.set)
            return true;
    }
    return false;
}

bool tn_material_export_check(const TnMaterialExport *request, GError **error)
{
    g_auto(Listing) listing = {0};
    return list_files(request, &listing, error);
}

char **tn_material_export_paths(const TnMaterialExport *request)
{
    g_auto(Listing) listing = {0};
    list_files(request, &listing, NULL);
    return g_strdupv(listing.paths);
}

bool tn_material_export_probe(const TnMaterialExport *request, GError **error)
{
    g_auto(Listing) listing = {0};
    bool ok = list_files(request, &listing, error);
    for (char **path = listing.paths; ok && *path; path++)
        ok = tn_atomic_file_probe(*path, error);
    return ok;
}

TnPlan *tn_material_export_prepare(const TnMaterialExport *request, const TnSettings *settings,
                                   TnSimd simd, const TnJob *job, GError **error)
{
    g_auto(Listing) listing = {0};
    if (!list_files(request, &listing, error))
        return NULL;
    TnPlanOptions options = {.map_count = listing.count};
    memcpy(options.maps, listing.maps, sizeof options.maps);
    /* A recipe that colors each cell keeps those colors, as it does in a material group. */
    for (int i = 0; i < listing.count && settings->map.output == TN_OUTPUT_CELL_COLOR; i++) {
        if (options.maps[i].output == TN_OUTPUT_COLOR)
            options.maps[i].output = TN_OUTPUT_CELL_COLOR;
    }
    TnSettings *turned = g_memdup2(settings, sizeof *settings);
    if (!listing.target->follows_recipe)
        turned->y_axis = listing.target->y_axis;
    TnFrame frame = {.width = request->width, .height = request->height, .simd = simd};
    TnPlan *plan = tn_parallel_plan(turned, &frame, &options, job, error);
    g_free(turned);
    return plan;
}

#ifdef TN_WITH_GLTF
static const char *path_of(const Listing *listing, TnOutput output)
{
    for (int i = 0; i < listing->count; i++) {
        if (listing->maps[i].output == output)
            return listing->paths[i];
    }
    return NULL;
}

static bool write_gltf(const Listing *listing, GPtrArray *set, GError **error)
{
    TnGltf gltf = {
        .name = listing->stem,
        .base_color = path_of(listing, TN_OUTPUT_COLOR),
        .normal = path_of(listing, TN_OUTPUT_NORMAL),
        .orm = path_of(listing, TN_OUTPUT_PACK),
        .emission = path_of(listing, TN_OUTPUT_EMISSION),
        .aspect = (double)listing->pictures->height / listing->pictures->width,
        .recipe = listing->pictures->recipe,
    };
    TnAtomicFile *file = tn_atomic_file_open(set, listing->paths[listing->count], error);
    return file && tn_gltf_write(&gltf, file, error) && tn_atomic_file_close(file, error);
}
#endif

static bool write_set(const Listing *listing, TnOrigin origin, const TnJob *job, GError **error)
{
    g_autoptr(GPtrArray) set = tn_file_set_new();
#ifdef TN_WITH_GLTF
    if (listing->target->has_gltf && !write_gltf(listing, set, error))
        return false;
#endif
    return tn_export_maps(listing->pictures, listing->count, origin, set, job, error) &&
           tn_file_set_publish(set, error);
}

bool tn_material_export_plan(const TnMaterialExport *request, const TnPlan *plan, const TnJob *job,
                             GError **error)
{
    g_auto(Listing) listing = {0};
    return list_files(request, &listing, error) &&
           write_set(&listing, (TnOrigin){.plan = plan}, job, error);
}

bool tn_material_export_reader(const TnMaterialExport *request, TnMapReader reader,
                               void *reader_data, TnYAxis y_axis, const TnJob *job, GError **error)
{
    g_auto(Listing) listing = {0};
    if (!list_files(request, &listing, error))
        return false;
    TnChannelPack packer = {reader, reader_data, listing.maps, listing.count,
                            !listing.target->follows_recipe && listing.target->y_axis != y_axis};
    return write_set(&listing, (TnOrigin){NULL, tn_channel_pack_read, &packer}, job, error);
}
