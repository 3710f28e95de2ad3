#include "core/export/texture-set.h"

#include "core/export/leftovers.h"
#include "core/export/targets/target-parser.h"
#include "core/recipe/error.h"
#include "core/surface/plan/dependencies.h"

#include <glib/gi18n-lib.h>
#include <string.h>

void tn_texture_set_clear(TnTextureSet *set)
{
    g_free(set->prefix);
    g_free(set->name);
    g_free(set->software);
    g_clear_pointer(&set->paths, g_ptr_array_unref);
}

/* Sets the prefix and the name, and `format` if the path has an extension. */
static bool split_path(TnTextureSet *set, const char *path, const TnFormat **format, GError **error)
{
    size_t start = strlen(path);
    while (start > 0 && !G_IS_DIR_SEPARATOR(path[start - 1]))
        start--;
    set->prefix = g_strndup(path, start);
    set->name = g_strdup(path + start);

    g_autofree char *shown = g_filename_display_name(path);
    char *dot = strrchr(set->name, '.');
    if (tn_path_has_picture_extension(set->name)) {
        const TnFormat *named = tn_material_format_find(dot, error);
        if (!named)
            return false;
        if (*format && (*format)->steps != named->steps)
            return tn_refuse(error, _("\"%s\" names one format, and the option another: %s"), shown,
                             (*format)->extension);
        *format = named;
        *dot = '\0';
    } else if (dot &&
               (g_ascii_strcasecmp(dot, ".gltf") == 0 || g_ascii_strcasecmp(dot, ".tres") == 0)) {
        *dot = '\0';
    }
    return (strspn(set->name, ".") < strlen(set->name) && !g_str_equal(path, "-")) ||
           tn_refuse(
               error,
               _("\"%s\" gives the files no name; it must end in one, as textures/stone does"),
               shown);
}

static bool shows(const TnPackedChannel *channel, TnOutput output)
{
    return tn_packed_channel_is_map(channel) && channel->output == output;
}

static bool is_whole_map(const TnPack *pack, TnOutput output)
{
    for (int c = 0; c < tn_map_kind(output)->channels; c++) {
        const TnPackedChannel *channel = &pack->channels[c];
        if (c >= pack->count || !shows(channel, output) || channel->inverted ||
            channel->channel != c)
            return false;
    }
    return true;
}

static bool uses(const TnMap *map, TnOutput output)
{
    for (int c = 0; map->output == TN_OUTPUT_PACK && c < map->pack.count; c++) {
        if (shows(&map->pack.channels[c], output))
            return true;
    }
    return map->output == output;
}

static bool uses_only(const TnPack *pack, TnOutput output)
{
    bool is_used = false;
    for (int c = 0; c < pack->count; c++) {
        if (!pack->channels[c].blank && !shows(&pack->channels[c], output))
            return false;
        is_used |= !pack->channels[c].blank;
    }
    return is_used;
}

static bool ends_in_opacity(const TnPack *pack)
{
    const TnPackedChannel *last = &pack->channels[3];
    return pack->count == 4 && shows(last, TN_OUTPUT_OPACITY) && !last->inverted;
}

/* Resolves the recipe with a file's pack as its output. A recipe's pack has 3 or 4 channels, but a
 * file may have one, so that one is read with two blanks after it. */
static TnSettings *resolve_pack(const char *text, TnRecipe *recipe, TnPack *pack, GError **error)
{
    if (g_ascii_strcasecmp(text, "none") == 0) {
        tn_refuse(error, _("A file's pack cannot be none."));
        return NULL;
    }
    g_autofree char *padded = g_strconcat(text, ",0,0", NULL);
    bool is_gray = !strchr(text, ',') &&
                   tn_recipe_set_text(recipe, TN_WHOLE_RECIPE, TN_SETTING(PACK), padded, NULL);
    if (!is_gray && !tn_recipe_set_text(recipe, TN_WHOLE_RECIPE, TN_SETTING(PACK), text, error))
        return NULL;
    TnSettings *settings = tn_recipe_resolve(recipe, (TnDestination){0}, error);
    if (settings) {
        *pack = settings->map.pack;
        pack->count = is_gray ? 1 : pack->count;
    }
    return settings;
}

/* A pack that is one whole map is rendered as that map, which spares a copy. */
static TnMap map_of(const TnPack *pack)
{
    TnOutput first = pack->channels[0].output;
    if (pack->count == tn_map_kind(first)->channels && is_whole_map(pack, first))
        return (TnMap){.output = first};
    return (TnMap){.output = TN_OUTPUT_PACK, .pack = *pack};
}

static int bits_of(const TnTargetFile *file, const TnFormat *format, const TnMap *map)
{
    /* EXR's 16 bits are half floats, which are too coarse for a height. */
    if (file->bits == 0 && uses(map, TN_OUTPUT_HEIGHT))
        return format->takes_floats ? 32 : 16;
    return file->bits != 0 && format == file->format ? file->bits
                                                     : MAX(file->bits, format->min_bits);
}

/* Letter case aside, as on Windows and macOS. One may not be the other's folder either. */
static bool paths_collide(const char *one, const char *other)
{
    g_autofree char *a = g_strconcat(one, "/", NULL), *b = g_strconcat(other, "/", NULL);
    g_autofree char *shown_a = g_filename_display_name(a), *shown_b = g_filename_display_name(b);
    g_autofree char *folded_a = g_utf8_casefold(shown_a, -1),
                    *folded_b = g_utf8_casefold(shown_b, -1);
    return g_str_has_prefix(folded_a, folded_b) || g_str_has_prefix(folded_b, folded_a);
}

static char *path_of(const TnTextureSet *set, const TnMaterialExport *request,
                     const TnTargetFile *file, const TnFormat *format)
{
    g_autofree char *name =
        tn_pattern_expand(file->pattern, set->name, request->width, request->height);
    return g_strconcat(set->prefix, name, format->extension, NULL);
}

/* Also of the files that this material leaves out, so that a target is sound for every material. */
static bool check_names(const TnTextureSet *set, const TnMaterialExport *request,
                        const TnFormat *format, GError **error)
{
    const TnTargetFile *files = set->target->files;
    for (int i = 0; i < set->target->file_count; i++) {
        g_autofree char *path = path_of(set, request, &files[i], format ? format : files[i].format);
        for (int j = 0; j < i; j++) {
            g_autofree char *other =
                path_of(set, request, &files[j], format ? format : files[j].format);
            if (!paths_collide(path, other))
                continue;
            tn_refuse(error, _("[%s] has the same name as the file in line %d."), files[i].pattern,
                      files[j].line);
            return tn_prefix_target(set->target, files[i].line, error);
        }
    }
    return true;
}

/* `recipe` has output=pack. */
static bool add_picture(TnTextureSet *set, const TnMaterialExport *request,
                        const TnTargetFile *file, const TnFormat *format, TnRecipe *recipe,
                        GError **error)
{
    TnPack pack = {0};
    g_autoptr(TnSettings) settings = resolve_pack(file->pack, recipe, &pack, error);
    if (!settings)
        return tn_prefix_target(set->target, file->pack_line, error);
    set->relief = settings->relief;
    bool omits_glow = !file->always && !request->glows;
    bool omits_alpha = !file->always && !(tn_needs_met(settings) & TN_NEEDS_ALPHA);
    if ((omits_glow && uses_only(&pack, TN_OUTPUT_EMISSION)) ||
        (omits_alpha && uses_only(&pack, TN_OUTPUT_OPACITY)))
        return true;
    if (omits_alpha && ends_in_opacity(&pack) && is_whole_map(&pack, TN_OUTPUT_COLOR))
        pack.count = 3;

    int i = set->count++;
    set->files[i] = file;
    set->maps[i] = map_of(&pack);
    set->y_axes[i] = file->has_y_axis ? file->y_axis : settings->y_axis;
    g_ptr_array_add(set->paths, path_of(set, request, file, format));
    TnExport *picture = &set->pictures[i];
    *picture = (TnExport){
        .path = set->paths->pdata[i],
        .width = request->width,
        .height = request->height,
        .channels = pack.count,
        .bits = request->bits != 0 ? request->bits : bits_of(file, format, &set->maps[i]),
        .recipe = request->recipe,
        .content = tn_map_content(&set->maps[i]),
        .mipmaps = request->mipmaps || (file->mipmaps && format->has_mipmaps),
        .is_literal = true,
    };
    bool bits_fit = picture->bits >= format->min_bits && picture->bits <= format->max_bits;
    if (!tn_export_check(picture, error))
        return !bits_fit && request->bits == 0 &&
               tn_prefix_target(set->target, file->bits_line, error);
    return tn_recipe_check_map(recipe, settings,
                               (TnDestination){.whole = picture->sample != TN_SAMPLE_FLOAT},
                               &settings->map, NULL) ||
           tn_refuse(error, _("range=raw needs floating point, which only 32 bits and the format "
                              "exr have. Allowed: fit, full or even."));
}

static bool fits_slot(const TnMap *map, TnTextureSlot slot)
{
    static const TnOutput outputs[] = {[TN_SLOT_BASE_COLOR] = TN_OUTPUT_COLOR,
                                       [TN_SLOT_NORMAL] = TN_OUTPUT_NORMAL,
                                       [TN_SLOT_HEIGHT] = TN_OUTPUT_HEIGHT,
                                       [TN_SLOT_EMISSION] = TN_OUTPUT_EMISSION};
    static const TnOutput orm[] = {TN_OUTPUT_OCCLUSION, TN_OUTPUT_ROUGHNESS, TN_OUTPUT_METALLIC};
    if (slot != TN_SLOT_ORM)
        return map->output == outputs[slot] ||
               (map->output == TN_OUTPUT_PACK && is_whole_map(&map->pack, outputs[slot]));
    bool fits = map->output == TN_OUTPUT_PACK && map->pack.count >= 3;
    for (int c = 0; fits && c < 3; c++) {
        const TnPackedChannel *channel = &map->pack.channels[c];
        fits = shows(channel, orm[c]) && !channel->inverted;
    }
    return fits;
}

int tn_texture_set_find(const TnTextureSet *set, TnTextureSlot slot)
{
    for (int i = 0; i < set->count; i++) {
        if (fits_slot(&set->maps[i], slot) && (slot != TN_SLOT_NORMAL || set->y_axes[i] == TN_Y_UP))
            return i;
    }
    return -1;
}

/* A cut-out needs no sorting and casts shadows, so it is chosen unless the partly clear pixels are
 * more than its smooth edges. */
TnAlphaMode tn_texture_set_alpha_mode(const TnTextureSet *set)
{
    const TnAlphaCounts *counts = &set->alpha_counts;
    if (counts->clear + counts->partial == 0)
        return TN_ALPHA_OPAQUE;
    return counts->partial > MIN(counts->clear, counts->opaque) / 2 ? TN_ALPHA_BLEND
                                                                    : TN_ALPHA_CUT_OUT;
}

const char *tn_texture_set_relative_path(const TnTextureSet *set, int index)
{
    return set->pictures[index].path + strlen(set->prefix);
}

static bool check_engine(const TnTextureSet *set, GError **error)
{
    TnEngine engine = set->target->engine;
    const char *readable = engine == TN_ENGINE_GLTF ? ".png" : ".png, .exr, .dds";
    for (TnTextureSlot slot = 0; engine != TN_ENGINE_NONE && slot < TN_SLOT_COUNT; slot++) {
        int i = tn_texture_set_find(set, slot);
        if (i < 0 && slot <= TN_SLOT_ORM && engine != TN_ENGINE_TERRAIN3D)
            return tn_refuse(error, _("This engine's material needs three files: pack=color, "
                                      "pack=normal with y-axis=up, and "
                                      "pack=occlusion,roughness,metallic."));
        /* glTF has no place for a height. */
        if (i < 0 || (slot == TN_SLOT_HEIGHT && engine == TN_ENGINE_GLTF))
            continue;
        if (!strstr(readable, set->pictures[i].format->extension))
            return tn_refuse(error,
                             _("This engine cannot read its maps from %s files. Allowed: %s."),
                             set->pictures[i].format->extension, readable);
    }
#ifndef TN_WITH_GLTF
    if (engine == TN_ENGINE_GLTF)
        return tn_refuse_left_out(".gltf", error);
#endif
    return true;
}

static const char *add_path(TnTextureSet *set, char *path)
{
    g_ptr_array_add(set->paths, path);
    return path;
}

static void add_engine_files(TnTextureSet *set)
{
    TnEngine engine = set->target->engine;
    if (engine == TN_ENGINE_GLTF || engine == TN_ENGINE_GODOT)
        set->material_path =
            add_path(set, g_strconcat(set->prefix, set->name,
                                      engine == TN_ENGINE_GLTF ? ".gltf" : ".tres", NULL));
    for (int i = 0; i < set->count && (engine == TN_ENGINE_GODOT || engine == TN_ENGINE_TERRAIN3D);
         i++) {
        /* Godot loads DDS as it is, with no import. */
        if (!set->pictures[i].format->has_mipmaps)
            set->import_paths[i] =
                add_path(set, g_strconcat(set->pictures[i].path, ".import", NULL));
    }
}

bool tn_texture_set_init(TnTextureSet *set, const TnMaterialExport *request, GError **error)
{
    *set = (TnTextureSet){.target = request->target ? request->target : tn_targets(NULL),
                          .paths = g_ptr_array_new_with_free_func(g_free)};
    const TnTarget *target = set->target;
    const TnFormat *format = request->format;
    if (target->problem)
        return tn_refuse(error, "%s", target->problem);
    if (!split_path(set, request->path, &format, error) ||
        !check_names(set, request, format, error))
        return false;

    g_autoptr(TnRecipe) recipe =
        request->source ? tn_recipe_copy(request->source) : tn_recipe_new();
    tn_recipe_set(recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT), TN_OUTPUT_PACK, NULL);
    for (int i = 0; i < target->file_count; i++) {
        const TnTargetFile *file = &target->files[i];
        if (!add_picture(set, request, file, format ? format : file->format, recipe, error))
            return false;
    }
    if (set->count == 0) {
        tn_refuse(error, _("This material has nothing for any of its files."));
        return tn_prefix_target(target, 0, error);
    }
    if (!check_engine(set, error))
        return tn_prefix_target(target, target->engine_line, error);
    add_engine_files(set);
    int base_color = tn_texture_set_find(set, TN_SLOT_BASE_COLOR);
    if (set->material_path && ends_in_opacity(&set->maps[base_color].pack))
        set->pictures[base_color].alpha_counts = &set->alpha_counts;
    set->software = tn_set_mark(set);
    for (int i = 0; i < set->count; i++)
        set->pictures[i].software = set->software;
    return true;
}
