#include "plugin/export/export-material.h"

#include "plugin/document/image-inputs.h"
#include "plugin/edits/audit.h"
#include "plugin/export/overlay-sampling.h"
#include "plugin/host/progress.h"
#include "plugin/render/oriented-render.h"

#include <glib/gi18n-lib.h>

enum { GREEN = 1 };

/* The work on one map other than the height. */
typedef struct {
    TnOutput role;
    TnMapOverlay overlay;
    TnOverlaySampler sampler;
} Paint;

typedef struct {
    const TnGroupExport *export;
    TnMaterialExport request;
    TnSettings *settings;
    TnPlanOptions options;
    TnYAxis image_y_axis, y_axis; /* of the group's normals, and of those that are rendered */
    TnAudit audit;
    TnHeightPaint height;
    Paint paints[TN_OUTPUT_COUNT];
    int paint_count;
    TnOrientedPlan plan;
    GString *notes;
} Writer;

static void clear_writer(Writer *writer)
{
    tn_oriented_plan_clear(&writer->plan);
    for (int i = 0; i < writer->paint_count; i++) {
        tn_overlay_sampler_close(&writer->paints[i].sampler);
        tn_map_overlay_clear(&writer->paints[i].overlay);
    }
    tn_height_paint_clear(&writer->height);
    tn_audit_clear(&writer->audit);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Writer, clear_writer)

static bool check_edits(const Writer *writer, const TnAudited *map, GError **error)
{
    g_autofree char *name = gimp_item_get_name(map->drawable);
    if (map->edits.is_erased)
        return tn_refuse_transparent_map(map->drawable, error);
    if (map->edits.kind != TN_EDITS_ALL_OVER)
        return true;
    if (map->role == TN_OUTPUT_NORMAL)
        return tn_refuse(error,
                         _("\"%s\" has been changed all over, so it no longer agrees with the "
                           "height. Use Update Tileable Noise, which keeps it as a hidden copy."),
                         name);
    tn_add_sentence(writer->notes,
                    _("\"%s\" has been changed all over, so it is exported as the image has it, "
                      "with no more detail or depth."),
                    name);
    return true;
}

static bool audit_maps(Writer *writer, GError **error)
{
    const TnGroupExport *export = writer->export;
    TnAudit *audit = &writer->audit;
    *audit = tn_audit_new(export->owner.recipe, export->owner.item, 0);
    for (guint i = 0; i < export->group.maps->len; i++) {
        const TnGroupMap *map = tn_group_map_at(&export->group, i);
        /* Normals show best how the group has been turned and scaled. */
        if (map->role == TN_OUTPUT_NORMAL || tn_role_is_exported(&writer->options, map->role))
            tn_audit_add(audit, map->layer, map->role, 0);
    }
    tn_audit_run(audit);

    g_autofree char *name = gimp_item_get_name(export->owner.item);
    if (!audit->is_recognized)
        return tn_refuse(error,
                         _("The maps of \"%s\" no longer match their recipe, so your strokes "
                           "cannot be told from the rest. That comes of a crop, a free rotation or "
                           "scaling twice, or of a change since an earlier release rendered them. "
                           "Use Update Tileable Noise, which keeps them as hidden copies."),
                         name);
    if (audit->is_stretched)
        tn_add_sentence(writer->notes, "%s",
                        _("The image has been stretched, and the pattern is fitted to its new "
                          "shape. Use Update Tileable Noise to see that."));
    for (guint i = 0; i < audit->drawables->len; i++) {
        if (!check_edits(writer, &g_array_index(audit->drawables, TnAudited, i), error))
            return false;
    }
    return true;
}

static bool find_overlay(const Writer *writer, const TnGroupMap *map, TnMapOverlay *overlay,
                         GError **error)
{
    const TnGroupExport *export = writer->export;
    const TnSettings *settings = writer->settings;
    g_autoptr(TnItems) above = tn_paint_over(export, map);
    bool has_other_size = writer->request.width != export->bounds.width ||
                          writer->request.height != export->bounds.height;
    /* The core lays the height's overlay over each sample, and not each pixel. */
    bool has_other_samples = settings->antialias > 1 || settings->edges != TN_EDGES_WRAP;
    TnMapWork work = {.map = map->layer,
                      .edits = tn_audit_edits(&writer->audit, map->layer),
                      .above = above,
                      .left_out = export->left_out,
                      .pass = {.settings = settings,
                               .options = {.map_count = 1,
                                           .maps = {tn_map_of_role(settings, map->role)},
                                           .overlay = writer->options.overlay},
                               .orientation = writer->audit.orientation,
                               .data_transfer = writer->audit.data_transfer},
                      .is_resampled =
                          has_other_size || (map->role == TN_OUTPUT_HEIGHT && has_other_samples)};
    return tn_map_overlay_init(overlay, &work, error);
}

static bool find_height_paint(Writer *writer, GError **error)
{
    TnMapOverlay overlay;
    const TnGroupMap *map = tn_group_map(&writer->export->group, TN_OUTPUT_HEIGHT);
    bool found = find_overlay(writer, map, &overlay, error);
    if (found && overlay.scratch != TN_NONE) {
        writer->height = tn_height_paint_new(&overlay, writer->audit.orientation);
        writer->options.overlay = (TnHeightOverlay){&writer->height.keep, &writer->height.paint};
    }
    tn_map_overlay_clear(&overlay);
    return found;
}

static bool find_paint(Writer *writer, GError **error)
{
    const TnMaterialGroup *group = &writer->export->group;
    if (tn_role_is_exported(&writer->options, TN_OUTPUT_HEIGHT) &&
        !find_height_paint(writer, error))
        return false;
    for (guint i = 0; i < group->maps->len; i++) {
        const TnGroupMap *map = tn_group_map_at(group, i);
        if (map->role == TN_OUTPUT_HEIGHT || !tn_role_is_exported(&writer->options, map->role))
            continue;
        Paint *paint = &writer->paints[writer->paint_count++];
        paint->role = map->role;
        if (!find_overlay(writer, map, &paint->overlay, error))
            return false;
        if (paint->overlay.scratch == TN_NONE)
            writer->paint_count--;
        else
            paint->sampler = tn_overlay_sampler_open(&paint->overlay, writer->request.width,
                                                     writer->request.height,
                                                     writer->settings->layers->noise.tile);
    }
    return true;
}

static float sample_at(const void *row, size_t index, TnSample sample)
{
    return sample == TN_SAMPLE_U8    ? (float)((const guint8 *)row)[index] / G_MAXUINT8
           : sample == TN_SAMPLE_U16 ? (float)((const guint16 *)row)[index] / G_MAXUINT16
                                     : ((const float *)row)[index];
}

/* `channel` says what the file's channel `index` of `count` holds. */
static void lay_over(const TnOverlayPixel *overlay, TnPackedChannel channel, const TnBox *box,
                     const TnPixels *pixels, int index, int count)
{
    for (int y = 0; y < box->height; y++) {
        const void *row = (const guint8 *)pixels->data + y * pixels->stride;
        for (int x = 0; x < box->width; x++, overlay++) {
            float cover = overlay->cover[channel.channel], paint = overlay->paint[channel.channel];
            if (cover == 0 && paint == 0)
                continue;
            float value = sample_at(row, (size_t)x * count + index, pixels->sample);
            value = (channel.inverted ? 1 - value : value) * (1 - cover) + paint;
            value = CLAMP(channel.inverted ? 1 - value : value, 0, 1);
            tn_store_row(&value, 1, 1, pixels, x * count + index, y);
        }
    }
}

static bool read_box(const TnBox *box, const TnPixels *pixels, void *data, GError **error)
{
    Writer *writer = data;
    if (!tn_oriented_render(box, pixels, &writer->plan, error))
        return false;
    for (const Paint *paint = writer->paints; paint < writer->paints + writer->paint_count;
         paint++) {
        g_autofree TnOverlayPixel *overlay = tn_overlay_sample(&paint->sampler, box);
        bool turns_green =
            tn_map_kind(paint->role)->is_directed && writer->y_axis != writer->image_y_axis;
        for (int i = 0; overlay && i < writer->options.map_count; i++) {
            TnPack pack = tn_map_as_pack(&writer->options.maps[i]);
            for (int c = 0; c < pack.count; c++) {
                TnPackedChannel channel = pack.channels[c];
                channel.inverted ^= turns_green && channel.channel == GREEN;
                if (!channel.blank && tn_map_role(channel.output) == paint->role)
                    lay_over(overlay, channel, box, &pixels[i], c, pack.count);
            }
        }
    }
    return true;
}

/* Relief is in widths of the tile, and a quarter turn gives an oblong tile another width. */
static TnRecipe *with_turned_relief(const Writer *writer)
{
    TnRecipe *recipe = tn_recipe_copy(writer->request.source);
    if (writer->audit.orientation & TN_TRANSPOSE)
        tn_recipe_set(recipe, TN_WHOLE_RECIPE, TN_SETTING(RELIEF),
                      writer->settings->relief * writer->request.height / writer->request.width,
                      NULL);
    return recipe;
}

static bool write_files(Writer *writer, GError **error)
{
    TnMaterialExport request = writer->request;
    TnOrientation orientation = writer->audit.orientation;
    bool is_the_recipe =
        orientation == TN_UPRIGHT && writer->paint_count == 0 && !writer->options.overlay.keep;
    g_autofree char *text = is_the_recipe ? tn_recipe_to_text(request.source, " ") : NULL;
    g_autoptr(TnRecipe) turned = with_turned_relief(writer);
    request.recipe = text;
    request.source = turned;

    TnJob job = tn_job_with_progress();
    TnFrame frame = {.width = request.width, .height = request.height};
    writer->settings->y_axis = writer->y_axis;
    writer->plan =
        tn_oriented_plan_new(writer->settings, frame, writer->options, orientation, &job, error);
    TnOrigin origin = writer->paint_count > 0 ? (TnOrigin){NULL, read_box, writer}
                                              : tn_oriented_origin(&writer->plan);
    return writer->plan.plan && tn_material_export_origin(&request, origin, &job, error);
}

bool tn_group_export_write(const TnGroupExport *export, const TnMaterialChoices *choices,
                           GError **error)
{
    g_autoptr(TnSettings) settings = NULL;
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(TnInputs) inputs = NULL;
    g_auto(Writer) writer = {.export = export, .notes = notes};
    if (!tn_material_files_request(&export->source, choices, &writer.request, error) ||
        !(settings = tn_recipe_resolve(export->owner.recipe, (TnDestination){0}, error)))
        return false;
    writer.settings = settings;
    writer.image_y_axis = settings->y_axis;
    if (!tn_material_export_maps(&writer.request, settings, &writer.options, error))
        return false;
    writer.y_axis = settings->y_axis;
    settings->y_axis = writer.image_y_axis;

    TnImageInputs image = {.image = export->image, .tile = export->bounds};
    TnInputSource source = tn_image_input_source(&image);
    if (!tn_inputs_check(&source, settings, error) ||
        !tn_material_export_probe(&writer.request, error) || !audit_maps(&writer, error))
        return false;
    image.orientation = writer.audit.orientation;
    inputs = tn_inputs_new(&source);
    g_autofree char *remarks = tn_material_files_remarks(&writer.request);
    if (!tn_inputs_bind(inputs, settings, error) || !find_paint(&writer, error) ||
        !write_files(&writer, error))
        return false;

    tn_group_export_add_notes(export, &writer.options, notes);
    g_auto(GStrv) warnings = tn_inputs_warnings(inputs, settings);
    for (char **warning = warnings; *warning; warning++)
        tn_add_sentence(notes, "%s", *warning);
    if (*remarks)
        tn_add_sentence(notes, "%s", remarks);
    if (notes->len > 0)
        g_string_prepend(g_string_prepend_c(notes, ' '), _("The files are written."));
    tn_tell(notes);
    return true;
}
