#include "plugin/render/transaction.h"

#include "plugin/document/checks.h"
#include "plugin/document/image-inputs.h"
#include "plugin/document/image-layers.h"
#include "plugin/document/input-links.h"
#include "plugin/document/material-group.h"
#include "plugin/document/paint-channels.h"
#include "plugin/document/parasites.h"
#include "plugin/edits/kept-work.h"
#include "plugin/host/progress.h"
#include "plugin/pixels/tile-hashes.h"
#include "plugin/render/paint-targets.h"

#include <glib/gi18n-lib.h>

typedef struct {
    TnItem drawable;
    TnTargetAge age;
    TnRecipe *recipe;
    /* Its drawable is a stand-in if the target is to gain alpha: a shadow has alpha only if its
     * layer has, and the layer may not gain it before the end. */
    TnPaintTarget painted;
    bool is_color;
} Target;

struct TnTransaction {
    TnRenderOptions options;
    GArray *targets;
    bool selected; /* the image has a selection */
    GeglRectangle area;
    TnAudit *audit; /* NULL unless it is an update */
    TnHasPaintOnData has_paint;
    const void *has_paint_data;
    TnOrientation orientation;
    TnTransfer data_transfer;
    GArray *kept;    /* of TnKeptWork */
    char **pictures; /* that the recipe reads */
    GBytes *inputs;  /* as they were read */
    GString *notes;
    bool committed;
};

TnTransaction *tn_transaction_new(const TnRenderOptions *options)
{
    TnTransaction *transaction = g_new0(TnTransaction, 1);
    transaction->options = *options;
    transaction->targets = g_array_sized_new(FALSE, FALSE, sizeof(Target), 1);
    transaction->kept = g_array_new(FALSE, FALSE, sizeof(TnKeptWork));
    transaction->notes = g_string_new(NULL);
    transaction->selected = !gimp_selection_is_empty(options->image);
    return transaction;
}

void tn_transaction_free(TnTransaction *transaction)
{
    for (guint i = 0; i < transaction->targets->len; i++) {
        const Target *target = &g_array_index(transaction->targets, Target, i);
        if (target->painted.drawable != target->drawable)
            gimp_item_delete(target->painted.drawable);
        if (target->age == TN_TARGET_NEW && !transaction->committed)
            gimp_item_delete(target->drawable);
        tn_recipe_free(target->recipe);
        g_array_unref(target->painted.hashes);
    }
    for (guint i = 0; i < transaction->kept->len && !transaction->committed; i++)
        tn_kept_work_discard(&g_array_index(transaction->kept, TnKeptWork, i));
    g_array_unref(transaction->kept);
    g_strfreev(transaction->pictures);
    g_bytes_unref(transaction->inputs);
    g_string_free(transaction->notes, TRUE);
    g_array_unref(transaction->targets);
    g_free(transaction);
}

void tn_transaction_keep_edits(TnTransaction *transaction, TnAudit *audit,
                               TnHasPaintOnData has_paint, const void *data)
{
    transaction->audit = audit;
    transaction->has_paint = has_paint;
    transaction->has_paint_data = data;
}

void tn_transaction_add(TnTransaction *transaction, TnItem drawable, TnTargetAge age, int slice,
                        const TnRecipe *recipe)
{
    /* Only a merge can be undone, and only a merge heeds the selection. */
    bool shadow = age == TN_TARGET_OLD || (transaction->selected && !transaction->options.complete);
    Target target = {drawable, age, tn_recipe_copy(recipe),
                     .painted = {.drawable = drawable, .slice = slice, .shadow = shadow}};
    target.painted.hashes =
        tn_tile_hashes_new(gimp_drawable_get_width(drawable), gimp_drawable_get_height(drawable));
    g_array_append_val(transaction->targets, target);
}

static Target *target_at(const TnTransaction *transaction, guint index)
{
    return &g_array_index(transaction->targets, Target, index);
}

static bool check_targets(TnTransaction *transaction, GError **error)
{
    for (guint i = 0; i < transaction->targets->len; i++) {
        const Target *target = target_at(transaction, i);
        if (target->age != TN_TARGET_OLD)
            continue;
        if (!tn_check_writable(transaction->options.image, target->drawable, error) ||
            (!transaction->options.complete &&
             !tn_check_selected(target->drawable, &transaction->area, error)))
            return false;
    }
    return tn_check_image(transaction->options.image, error);
}

static bool make_room_for_alpha(TnImage image, Target *target, GError **error)
{
    TnItem layer = target->drawable;
    if (gimp_layer_get_lock_alpha(layer)) {
        g_autofree char *name = gimp_item_get_name(layer);
        return tn_refuse(error, _("The output has four channels, and in \"%s\" alpha is locked."),
                         name);
    }
    if (!gimp_drawable_has_alpha(layer)) {
        target->painted.shadow = false;
        GeglRectangle bounds = tn_drawable_bounds(layer);
        target->painted.drawable = tn_layer_new(image, "", &bounds);
    }
    return true;
}

/* The targets differ only in their maps, so the first one's settings give them all. */
static TnSettings *resolve_maps(TnTransaction *transaction, TnPaintPass *pass, GError **error)
{
    g_autoptr(TnSettings) settings = NULL;
    pass->options.map_count = (int)transaction->targets->len;
    for (int i = pass->options.map_count - 1; i >= 0; i--) {
        Target *target = target_at(transaction, i);
        tn_settings_unref(settings);
        settings = tn_recipe_resolve(target->recipe, transaction->options.destination, error);
        if (!settings)
            return NULL;
        pass->options.maps[i] = settings->map;
        target->painted.map = i;
    }
    return g_steal_pointer(&settings);
}

/* What the audit has not read yet, the render reads for it. */
static void share_old_hashes(const TnAudit *audit, TnPaintTarget *painted)
{
    TnAudited *audited = tn_audited(audit, painted->drawable);
    if (!audited)
        return;
    painted->finds_old_hashes = !audited->hashes && !audit->has_run;
    if (painted->finds_old_hashes)
        audited->hashes = g_array_copy(painted->hashes);
    painted->old_hashes = audited->hashes;
}

static bool paint_targets(TnTransaction *transaction, const TnPaintPass *pass, GError **error)
{
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(TnPaintTarget));
    for (guint i = 0; i < transaction->targets->len; i++) {
        Target *target = target_at(transaction, i);
        const TnMap *map = &pass->options.maps[target->painted.map];
        target->is_color = tn_map_kind(map->output)->is_color;
        if (target->age == TN_TARGET_OLD && target->painted.shadow && tn_map_channels(map) == 4 &&
            !make_room_for_alpha(transaction->options.image, target, error))
            return false;
        if (transaction->audit && target->painted.shadow && transaction->options.complete)
            share_old_hashes(transaction->audit, &target->painted);
        g_array_append_val(targets, target->painted);
    }
    return tn_paint(pass, (TnPaintTarget *)targets->data, (int)targets->len, error);
}

static bool paint_with_inputs(TnTransaction *transaction, TnSettings *settings,
                              const TnPaintPass *pass, GError **error)
{
    const TnRenderOptions *options = &transaction->options;
    options->inputs->orientation = pass->orientation;
    options->inputs->tile = options->input_image == options->image
                                ? tn_drawable_bounds(target_at(transaction, 0)->drawable)
                                : (GeglRectangle){0};
    g_autoptr(TnInputs) inputs = tn_image_inputs_load(options->inputs);
    if (!tn_inputs_bind(inputs, settings, error))
        return false;
    g_auto(GStrv) warnings = tn_inputs_warnings(inputs, settings);
    g_string_truncate(transaction->notes, 0);
    for (char **warning = warnings; *warning; warning++)
        tn_add_sentence(transaction->notes, "%s", *warning);
    g_strfreev(transaction->pictures);
    g_bytes_unref(transaction->inputs);
    transaction->pictures = tn_input_pictures(settings);
    transaction->inputs = tn_inputs_save(inputs);
    return paint_targets(transaction, pass, error);
}

static void prepare_kept_work(TnTransaction *transaction, const TnPaintPass *pass)
{
    const TnAudit *audit = transaction->audit;
    TnKeepFor purpose = audit->owner == TN_NONE            ? TN_KEEP_FOR_SLICE
                        : gimp_item_is_group(audit->owner) ? TN_KEEP_FOR_MAP
                                                           : TN_KEEP_FOR_DRAWABLE;
    for (guint i = 0; i < transaction->targets->len; i++) {
        const Target *target = target_at(transaction, i);
        const TnEdits *edits = tn_audit_edits(audit, target->drawable);
        if (edits->kind == TN_EDITS_NONE)
            continue;
        TnKeptWork kept =
            tn_kept_work_prepare(target->drawable, edits, purpose, &target->painted,
                                 tn_map_channels(&pass->options.maps[target->painted.map]));
        g_array_append_val(transaction->kept, kept);
    }
}

/* Lays the pass as the audit says. Returns whether that is news. */
static bool follow_audit(TnTransaction *transaction, TnPaintPass *pass)
{
    const TnAudit *audit = transaction->audit;
    TnTransfer stored = tn_storage_of(target_at(transaction, 0)->drawable).transfer;
    bool converts = audit->data_transfer != stored &&
                    transaction->has_paint(audit, transaction->has_paint_data);
    TnTransfer transfer = converts ? audit->data_transfer : TN_TRANSFER_STORED;
    bool is_news = pass->orientation != audit->orientation || pass->data_transfer != transfer;
    pass->orientation = transaction->orientation = audit->orientation;
    pass->data_transfer = transaction->data_transfer = transfer;
    return is_news;
}

/* Reading the old pixels keeps GIMP busy, and rendering the other processors. So both are done at
 * once, and only if the audit then finds a turn or a conversion is the render repeated. */
static bool paint_and_audit(TnTransaction *transaction, TnSettings *settings, TnPaintPass *pass,
                            GError **error)
{
    TnAudit *audit = transaction->audit;
    if (tn_audit_predict(audit)) {
        follow_audit(transaction, pass);
        if (!paint_with_inputs(transaction, settings, pass, error) ||
            !check_targets(transaction, error))
            return false;
        tn_audit_run(audit);
        if (!follow_audit(transaction, pass))
            return true;
    } else {
        tn_audit_run(audit);
        follow_audit(transaction, pass);
    }
    return paint_with_inputs(transaction, settings, pass, error);
}

bool tn_transaction_paint(TnTransaction *transaction, const TnRecipe *stack, GError **error)
{
    TnPaintPass pass = {.options.map_count = 1, .depth = transaction->options.depth};
    if (!check_targets(transaction, error))
        return false;
    g_autoptr(TnSettings) settings =
        stack ? tn_recipe_resolve(stack, transaction->options.destination, error)
              : resolve_maps(transaction, &pass, error);
    if (!settings)
        return false;
    pass.settings = settings;
    pass.options.maps[0] = settings->map;
    pass.area = transaction->area;

    bool painted = transaction->audit ? paint_and_audit(transaction, settings, &pass, error)
                                      : paint_with_inputs(transaction, settings, &pass, error);
    /* The image is in use meanwhile: a layer may have been locked or deleted by the end. */
    if (!painted || !check_targets(transaction, error))
        return false;
    transaction->area = pass.area;
    if (transaction->audit)
        prepare_kept_work(transaction, &pass);
    return true;
}

static void attach_record(const TnTransaction *transaction, const Target *target)
{
    TnPlacement placement = tn_placement_of(target->drawable);
    placement.orientation = transaction->orientation;
    if (transaction->data_transfer != TN_TRANSFER_STORED)
        placement.data = transaction->data_transfer;
    tn_attach_recipe(transaction->options.image, target->drawable, target->recipe);
    tn_render_record_attach(target->drawable, &placement, target->is_color, target->painted.hashes);
}

/* Before anything is inserted that may have an input's name. A new stack's inputs lie in another
 * image, which is left alone. */
static void link_inputs(const TnTransaction *transaction)
{
    const TnRenderOptions *options = &transaction->options;
    for (char **picture = transaction->pictures; *picture && options->input_image == options->image;
         picture++) {
        TnItem input = tn_find_input(options->image, *picture);
        if (input != TN_NONE)
            tn_link_input(input, *picture);
    }
}

void tn_transaction_begin_commit(TnTransaction *transaction)
{
    TnImage image = transaction->options.image;
    transaction->committed = true;
    /* Before they are inserted, since GIMP 3.2 complains when it redoes attaching a parasite. */
    for (guint i = 0; i < transaction->targets->len; i++) {
        if (target_at(transaction, i)->age == TN_TARGET_NEW)
            attach_record(transaction, target_at(transaction, i));
    }
    gimp_image_undo_group_start(image);
    link_inputs(transaction);
    if (transaction->kept->len == 0)
        return;
    g_autoptr(TnItems) active = tn_image_active_items(image);
    for (guint i = 0; i < transaction->kept->len; i++)
        tn_kept_work_insert(&g_array_index(transaction->kept, TnKeptWork, i));
    tn_image_set_active_items(image, active);
}

static void add_alpha(const Target *target, GeglRectangle area)
{
    gimp_layer_add_alpha(target->drawable);
    g_autoptr(GeglBuffer) from = tn_storage_open(target->painted.drawable, false);
    g_autoptr(GeglBuffer) to = tn_storage_open(target->drawable, true);
    if (area.width == 0)
        area = *gegl_buffer_get_extent(from);
    tn_storage_copy(from, &area, to, area.x, area.y);
}

static bool commit_target(const TnTransaction *transaction, const Target *target, GError **error)
{
    TnItem drawable = target->drawable;
    const GArray *old_hashes = target->painted.old_hashes;
    if (old_hashes && tn_tile_hashes_equal(old_hashes, target->painted.hashes))
        return true;
    bool stood_in = target->painted.drawable != drawable;
    if (stood_in)
        add_alpha(target, transaction->area);
    if (stood_in || target->painted.shadow) {
        if (!gimp_drawable_merge_shadow(drawable, TRUE))
            return tn_pass_on_failure(error);
        gimp_drawable_free_shadow(drawable);
    }
    gimp_drawable_update(drawable, 0, 0, gimp_drawable_get_width(drawable),
                         gimp_drawable_get_height(drawable));
    return true;
}

static bool commit_targets(const TnTransaction *transaction, GError **error)
{
    for (guint i = 0; i < transaction->targets->len; i++) {
        if (!commit_target(transaction, target_at(transaction, i), error))
            return false;
    }
    return true;
}

/* A merge spares the image's inactive components, which in a new layer would stay black. */
static bool commit_all_components(const TnTransaction *transaction, GError **error)
{
    TnImage image = transaction->options.image;
    bool gray = gimp_image_get_base_type(image) == GIMP_GRAY;
    GimpChannelType components[] = {GIMP_CHANNEL_ALPHA, gray ? GIMP_CHANNEL_GRAY : GIMP_CHANNEL_RED,
                                    GIMP_CHANNEL_GREEN, GIMP_CHANNEL_BLUE};
    int count = gray ? 2 : 4;
    bool active[G_N_ELEMENTS(components)];
    for (int i = 0; i < count; i++) {
        active[i] = gimp_image_get_component_active(image, components[i]);
        if (!active[i])
            gimp_image_set_component_active(image, components[i], TRUE);
    }
    bool done = commit_targets(transaction, error);
    for (int i = 0; i < count; i++) {
        if (!active[i])
            gimp_image_set_component_active(image, components[i], FALSE);
    }
    return done;
}

static bool commit_past_selection(const TnTransaction *transaction, GError **error)
{
    TnImage image = transaction->options.image;
    g_autoptr(TnItems) active = tn_image_active_items(image);
    TnItem saved = gimp_selection_save(image);
    gimp_selection_none(image);
    bool done = commit_all_components(transaction, error);
    gimp_context_push();
    gimp_context_set_feather(FALSE);
    gimp_image_select_item(image, GIMP_CHANNEL_OP_REPLACE, saved);
    gimp_context_pop();
    gimp_image_remove_channel(image, saved);
    tn_image_set_active_items(image, active);
    return done;
}

static void attach_records(const TnTransaction *transaction, TnItem owner)
{
    const TnRenderOptions *options = &transaction->options;
    for (guint i = 0; i < transaction->targets->len; i++) {
        const Target *target = target_at(transaction, i);
        /* What the user renders into one map of a material counts as their paint on it. */
        if (target->drawable == owner && tn_lies_as_map(owner))
            return;
        if (target->age != TN_TARGET_NEW)
            attach_record(transaction, target);
    }
    tn_attach_inputs(options->image, owner, transaction->inputs);
}

bool tn_transaction_end_commit(TnTransaction *transaction, TnItem owner, const char *notes,
                               GError **error)
{
    bool done = false;
    if (transaction->options.complete && !gimp_selection_is_empty(transaction->options.image))
        done = commit_past_selection(transaction, error);
    else if (transaction->options.complete || target_at(transaction, 0)->age != TN_TARGET_OLD)
        done = commit_all_components(transaction, error);
    else
        done = commit_targets(transaction, error);
    if (done) {
        attach_records(transaction, owner);
        if (transaction->options.hides_tints && transaction->options.input_image != TN_NONE)
            tn_hide_tints(transaction->options.input_image);
    }
    gimp_image_undo_group_end(transaction->options.image);
    gimp_displays_flush();

    tn_kept_work_describe((TnKeptWork *)transaction->kept->data, (int)transaction->kept->len,
                          transaction->notes);
    if (notes && *notes)
        tn_add_sentence(transaction->notes, "%s", notes);
    tn_tell(transaction->notes);
    return done;
}
