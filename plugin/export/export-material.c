#include "plugin/export/export-material.h"

#include "core/export/material.h"
#include "core/recipe/resolve/material-maps.h"
#include "plugin/document/checks.h"
#include "plugin/document/material-group.h"
#include "plugin/document/parasites.h"
#include "plugin/host/progress.h"
#include "plugin/pixels/colors.h"
#include "plugin/pixels/composite.h"
#include "plugin/pixels/read-rows.h"

#include <glib/gi18n-lib.h>

static const TnGroupMap *map_at(const TnGroupExport *export, guint index)
{
    return &g_array_index(export->maps, TnGroupMap, index);
}

/* No engine takes the mortar and the cell ids. */
static bool is_exported(const TnGroupExport *export, TnOutput role)
{
    return !(tn_map_kind(role)->needs & TN_NEEDS_CELLS) &&
           (role != TN_OUTPUT_EMISSION || export->glows);
}

static bool check_maps(const TnGroupExport *export, GError **error)
{
    g_autoptr(GPtrArray) wanted = tn_material_maps(export->group.recipe, error);
    for (guint i = 0; wanted && i < wanted->len; i++) {
        const TnMaterialMap *map = wanted->pdata[i];
        TnOutput role = tn_map_role(map->recipe);
        if (is_exported(export, role) && !tn_group_map(export->maps, role)) {
            g_autofree char *name = gimp_item_get_name(export->group.item);
            return tn_refuse(error,
                             _("The group \"%s\" has lost its map \"%s\". Put it back directly in "
                               "the group, or use Filters > Render > Noise > Update Tileable Noise "
                               "to render it again."),
                             name, map->name);
        }
    }
    return wanted != NULL;
}

bool tn_group_export_open(TnImage image, TnItem drawable, TnGroupExport *export, GError **error)
{
    *export = (TnGroupExport){0};
    TnSettings settings;
    if (!(drawable == TN_NONE ? tn_check_image(image, error)
                              : tn_check_drawable(image, drawable, error)) ||
        !tn_check_anchored(image, error) ||
        !tn_material_around(image, drawable, &export->group, error) ||
        !tn_recipe_resolve(export->group.recipe, (TnDestination){0}, &settings, error))
        return false;
    if (gimp_image_get_base_type(image) != GIMP_RGB)
        return tn_refuse(error, _("The image has been made grayscale, so its material has lost "
                                  "its colors and normals."));

    export->maps = tn_group_maps(export->group.item, export->group.recipe);
    export->y_axis = settings.y_axis;
    /* Strokes over the emission map glow, even if no layer of the recipe does any more. */
    const TnGroupMap *emission = tn_group_map(export->maps, TN_OUTPUT_EMISSION);
    export->glows = tn_material_glows(&settings) || (emission && emission->above->len > 0);
    return check_maps(export, error) &&
           tn_group_bounds(export->group.item, export->maps, &export->bounds, error);
}

void tn_group_export_clear(TnGroupExport *export)
{
    tn_rendered_clear(&export->group);
    g_clear_pointer(&export->maps, g_array_unref);
}

static bool make_request(const TnGroupExport *export, const TnMaterialChoices *choices,
                         TnMaterialExport *request, GError **error)
{
    *request = (TnMaterialExport){.path = choices->path,
                                  .target = &tn_targets(&(int){0})[choices->target],
                                  .width = export->bounds.width,
                                  .height = export->bounds.height,
                                  .bits = choices->bits,
                                  .source = export->group.recipe,
                                  .glows = export->glows};
    return tn_material_export_check(request, error);
}

static void add_notes_on_map(GString *text, const TnGroupExport *export, const TnGroupMap *map)
{
    g_autofree char *name = gimp_item_get_name(map->layer);
    bool exported = is_exported(export, map->output);
    bool masked =
        gimp_layer_get_mask(map->layer) != TN_NONE && gimp_layer_get_apply_mask(map->layer);
    if (exported && (masked || gimp_layer_get_opacity(map->layer) < 100))
        tn_add_sentence(text, _("\"%s\" is exported whole, without its own mask and opacity."),
                        name);
    for (guint i = 0; i < map->above->len; i++) {
        g_autofree char *above = gimp_item_get_name(tn_item_at(map->above, i));
        if (!exported)
            tn_add_sentence(text, _("\"%s\" lies over \"%s\", which is in no file."), above, name);
        else if (!gimp_item_get_visible(tn_item_at(map->above, i)))
            tn_add_sentence(text, _("\"%s\" is hidden, and is left out."), above);
    }
}

static void add_notes(GString *text, const TnGroupExport *export, const TnMaterialChoices *choices)
{
    if (choices->bits != 8 && tn_image_bits(gimp_item_get_image(export->group.item)) == 8)
        tn_add_sentence(text, "%s",
                        _("The image has 8 bits, so the height has only 256 levels, and will show "
                          "steps where it displaces. For smooth heights, convert the image to 16 "
                          "bits and use Update Tileable Noise."));
    for (guint i = export->maps->len; i-- > 0;)
        add_notes_on_map(text, export, map_at(export, i));
}

char **tn_group_export_paths(const TnGroupExport *export, const TnMaterialChoices *choices)
{
    TnMaterialExport request;
    return make_request(export, choices, &request, NULL) ? tn_material_export_paths(&request)
                                                         : g_new0(char *, 1);
}

char *tn_group_export_describe(const TnGroupExport *export, const TnMaterialChoices *choices,
                               GError **error)
{
    TnMaterialExport request;
    if (!make_request(export, choices, &request, error))
        return NULL;
    g_auto(GStrv) paths = tn_material_export_paths(&request);
    for (char **path = paths; *path; path++) {
        g_autofree char *whole = *path;
        *path = g_filename_display_basename(whole);
    }
    g_autofree char *names = g_strjoinv(", ", paths);
    GString *text = g_string_new(NULL);
    tn_add_sentence(text, _("%d x %d pixels: %s."), request.width, request.height, names);
    add_notes(text, export, choices);
    return g_string_free(text, FALSE);
}

typedef struct {
    const TnGroupExport *export;
    GArray *looks; /* a TnLook for each of the export's maps */
    TnColors colors;
    const TnMapKind *kind;
    const TnPixels *pixels;
} Reader;

static bool take_row(const float *rgba, int width, int x, int y, void *data)
{
    const Reader *reader = data;
    float row[3 * TN_MAX_ROW_WIDTH], srgb[3 * TN_MAX_ROW_WIDTH];
    for (size_t i = 0; i < (size_t)width; i++, rgba += 4) {
        if (!tn_is_opaque(rgba))
            return false;
        if (reader->kind->channels == 1)
            row[i] = tn_gray_of(rgba);
        else
            memcpy(row + 3 * i, rgba, 3 * sizeof *row);
    }
    bool converts = reader->kind->is_color && reader->colors.from;
    if (converts)
        tn_colors_convert(&reader->colors, row, srgb, width);
    tn_store_row(converts ? srgb : row, reader->kind->channels, width, reader->pixels, x, y);
    return true;
}

/* For a roughness or metallic map that the recipe does not have: what a surface starts with. */
static void fill_bare(TnOutput output, const TnBox *box, const TnPixels *pixels)
{
    for (int y = 0; y < box->height; y++) {
        float *row = (float *)((guint8 *)pixels->data + y * pixels->stride);
        for (int x = 0; x < box->width; x++)
            row[x] = output == TN_OUTPUT_ROUGHNESS ? TN_START_ROUGHNESS : 0;
    }
}

static bool read_map(TnOutput output, const TnBox *box, const TnPixels *pixels, void *data,
                     GError **error)
{
    Reader *reader = data;
    reader->kind = tn_map_kind(output);
    reader->pixels = pixels;
    const TnGroupMap *map = tn_group_map(reader->export->maps, output);
    if (!map) {
        fill_bare(output, box, pixels);
        return true;
    }
    TnItem look = g_array_index(reader->looks, TnLook, map - map_at(reader->export, 0)).drawable;
    if (!gimp_item_is_valid(look))
        return tn_refuse(error, _("A layer was deleted during the export."));
    if (tn_read_rows(look, GEGL_RECTANGLE(box->x, box->y, box->width, box->height), take_row,
                     reader))
        return true;
    g_autofree char *name = gimp_item_get_name(map->layer);
    return tn_refuse(error,
                     _("The map \"%s\" has transparent pixels, which its file cannot hold. Fill "
                       "them, or use Update Tileable Noise to render all of it."),
                     name);
}

/* Whether a map is still just what the group's recipe renders. */
static bool is_as_rendered(const TnGroupMap *map, const TnLook *look, const TnRecipe *recipe)
{
    return !look->is_copy && tn_is_map_of_recipe(map->layer, recipe) &&
           !tn_is_painted_over(map->layer);
}

bool tn_group_export_write(const TnGroupExport *export, const TnMaterialChoices *choices,
                           GError **error)
{
    TnMaterialExport request;
    if (!make_request(export, choices, &request, error) ||
        !tn_material_export_probe(&request, error))
        return false;

    g_autoptr(GArray) looks = tn_looks_new();
    bool as_rendered = true;
    for (guint i = 0; i < export->maps->len; i++) {
        const TnGroupMap *map = map_at(export, i);
        TnLook look = {map->layer, false};
        if (is_exported(export, map->output)) {
            look = tn_look_of(map->layer, map->above);
            as_rendered = as_rendered && is_as_rendered(map, &look, export->group.recipe);
        }
        g_array_append_val(looks, look);
    }
    g_autofree char *recipe = as_rendered ? tn_recipe_to_text(export->group.recipe, " ") : NULL;
    request.recipe = recipe;

    Reader reader = {.export = export,
                     .looks = looks,
                     .colors = tn_colors_for(map_at(export, 0)->layer, TN_TO_SRGB)};
    TnJob job = tn_job_with_progress();
    bool done = tn_material_export_reader(&request, read_map, &reader, export->y_axis, &job, error);
    tn_colors_clear(&reader.colors);
    if (!done)
        return false;

    g_autoptr(GString) notes = g_string_new(NULL);
    add_notes(notes, export, choices);
    if (notes->len > 0)
        g_string_prepend(g_string_prepend_c(notes, ' '), _("The files are written."));
    tn_tell(notes);
    return true;
}
