#include "plugin/edits/audit.h"

#include "plugin/document/image-inputs.h"
#include "plugin/edits/scale-replay.h"
#include "plugin/edits/turn-vote.h"
#include "plugin/pixels/scratch-image.h"
#include "plugin/pixels/tile-hashes.h"
#include "plugin/render/paint-targets.h"

#include <math.h>

/* Some drawable must match its reference this well for any difference to be taken for a stroke. A
 * scaling that was guessed wrongly leaves differences that look like small strokes. */
static const double MAX_MISMATCH = 0.25, MAX_SCALED_MISMATCH = 0.05;

enum { MAX_VOTERS = 12 };

typedef struct {
    TnAudited *audited;
    TnRenderRecord record;
    const GArray *hashes; /* of its pixels now, if they can be held against the record's */
    bool is_touched;
    TnMap map;
    TnItem reference;   /* TN_NONE if it is untouched */
    TnItem extremes[2]; /* the same with every input black, and white; if the inputs are unknown */
    bool has_pattern, is_compared;
} Entry;

typedef struct {
    TnAudit *audit;
    TnImage image, scratch;
    Entry *entries;
    int count;
    bool has_record;
    TnPlacement then, now;
    bool is_local;      /* too few tiles have changed for anything but strokes */
    GeglRectangle area; /* of those tiles */
    bool inputs_are_known;
    TnOrientation turn;
    bool is_scaled;
} Inquiry;

TnAudit tn_audit_new(const TnRecipe *recipe, TnItem owner, int depth)
{
    return (TnAudit){recipe, owner, depth, g_array_new(FALSE, FALSE, sizeof(TnAudited)),
                     .is_recognized = true};
}

void tn_audit_add(TnAudit *audit, TnItem drawable, int role, int slice)
{
    TnAudited audited = {.drawable = drawable, .role = role, .slice = slice};
    g_array_append_val(audit->drawables, audited);
}

TnMap tn_map_of_role(const TnSettings *settings, int role)
{
    bool by_cell = role == TN_OUTPUT_COLOR && settings->map.output == TN_OUTPUT_CELL_COLOR;
    return role == TN_OWN_OUTPUT || by_cell ? settings->map : (TnMap){.output = role};
}

static bool same_size(const TnPlacement *one, const TnPlacement *other)
{
    return one->width == other->width && one->height == other->height;
}

static bool same_numbers(const TnPlacement *one, const TnPlacement *other)
{
    return one->number_type == other->number_type && one->stored == other->stored;
}

static bool can_compare_hashes(const TnRenderRecord *record, const TnPlacement *now)
{
    return record->hashes && same_size(&record->placement, now) &&
           same_numbers(&record->placement, now);
}

bool tn_audit_predict(TnAudit *audit)
{
    if (audit->drawables->len == 0)
        return false;
    TnItem first = g_array_index(audit->drawables, TnAudited, 0).drawable;
    g_auto(TnRenderRecord) record = tn_render_record_of(first);
    TnPlacement now = tn_placement_of(first);
    if (!can_compare_hashes(&record, &now))
        return false;
    audit->orientation = record.placement.orientation;
    audit->data_transfer = record.placement.data;

    g_autoptr(GeglBuffer) buffer = tn_storage_open(first, false);
    GeglRectangle corner = {0};
    tn_next_tile(gegl_buffer_get_extent(buffer), &corner);
    return tn_stored_tile_hash(buffer, &corner) == g_array_index(record.hashes, guint64, 0);
}

static void hash(Inquiry *inquiry, Entry *entry)
{
    const TnPlacement *now = &inquiry->now;
    entry->is_touched = true;
    if (!can_compare_hashes(&entry->record, now)) {
        inquiry->is_local = false;
        return;
    }
    if (!entry->audited->hashes)
        entry->audited->hashes = tn_tile_hashes_of(entry->audited->drawable);
    entry->hashes = entry->audited->hashes;
    guint changed = 0;
    for (GeglRectangle tile = {0};
         tn_next_tile(GEGL_RECTANGLE(0, 0, now->width, now->height), &tile);) {
        guint index = tn_tile_index(now->width, &tile);
        if (g_array_index(entry->hashes, guint64, index) !=
            g_array_index(entry->record.hashes, guint64, index)) {
            changed++;
            gegl_rectangle_bounding_box(&inquiry->area, &inquiry->area, &tile);
        }
    }
    entry->is_touched = changed > 0;
    inquiry->is_local &= 2 * changed < entry->hashes->len;
}

/* Returns whether any drawable has been touched. */
static bool read_records(Inquiry *inquiry)
{
    bool any = false;
    for (int i = 0; i < inquiry->count; i++) {
        Entry *entry = &inquiry->entries[i];
        entry->audited = &g_array_index(inquiry->audit->drawables, TnAudited, i);
        entry->record = tn_render_record_of(entry->audited->drawable);
        entry->reference = TN_NONE;
        if (entry->record.hashes && !inquiry->has_record)
            inquiry->then = entry->record.placement;
        inquiry->has_record |= entry->record.hashes != NULL;
        hash(inquiry, entry);
        any |= entry->is_touched;
    }
    return any;
}

/* `extreme` is an index of the entries' extremes, or -1 for their references. */
static bool paint_references(Inquiry *inquiry, const TnSettings *settings, int extreme)
{
    const TnPlacement *then = &inquiry->then;
    TnPaintPass pass = {.settings = settings,
                        .depth = inquiry->audit->depth,
                        .area = inquiry->is_local ? inquiry->area : (GeglRectangle){0},
                        .orientation = then->orientation,
                        .data_transfer = then->data};
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(TnPaintTarget));
    for (Entry *entry = inquiry->entries; entry < inquiry->entries + inquiry->count; entry++) {
        entry->map = tn_map_of_role(settings, entry->audited->role);
        if (!entry->is_touched)
            continue;
        if (pass.depth == 0 || pass.options.map_count == 0)
            pass.options.maps[pass.options.map_count++] = entry->map;
        TnItem *layer = extreme < 0 ? &entry->reference : &entry->extremes[extreme];
        *layer = tn_scratch_layer_new(inquiry->scratch, then->width, then->height);
        TnPaintTarget target = {
            .drawable = *layer, .map = pass.options.map_count - 1, .slice = entry->audited->slice};
        g_array_append_val(targets, target);
    }
    return tn_paint(&pass, (TnPaintTarget *)targets->data, (int)targets->len, NULL);
}

static bool paint_extremes(Inquiry *inquiry, TnSettings *settings)
{
    static const uint16_t levels[] = {0, G_MAXUINT16};
    static const TnInput flat[] = {{.width = 1, .height = 1, .values = &levels[0]},
                                   {.width = 1, .height = 1, .values = &levels[1]}};
    for (int extreme = 0; extreme < 2; extreme++) {
        for (int i = 0; i < settings->layer_count; i++) {
            if (settings->layers[i].noise.input)
                settings->layers[i].noise.input = &flat[extreme];
        }
        if (!paint_references(inquiry, settings, extreme))
            return false;
    }
    return true;
}

static bool make_references(Inquiry *inquiry)
{
    const TnAudit *audit = inquiry->audit;
    TnItem first = inquiry->entries[0].audited->drawable;
    TnDestination destination = {.gray = !gimp_drawable_is_rgb(first), .stack = audit->depth > 0};
    g_autoptr(TnSettings) settings = tn_recipe_resolve(audit->recipe, destination, NULL);
    if (!settings)
        return false;

    TnImageInputs present = {inquiry->image, tn_drawable_bounds(first),
                             .orientation =
                                 tn_orientation_then(inquiry->then.orientation, inquiry->turn)};
    TnInputSource source = tn_image_input_source(&present);
    g_autoptr(TnInputs) inputs = tn_attached_inputs(inquiry->image, audit->owner);
    g_auto(GStrv) pictures = tn_input_pictures(settings);
    inquiry->inputs_are_known = inputs || !pictures[0];
    if (!inputs)
        inputs = tn_inputs_new(&source);
    if (!tn_inputs_bind(inputs, settings, NULL))
        return false;

    const TnPlacement *then = &inquiry->then;
    inquiry->scratch = tn_scratch_image_new(inquiry->image, destination.gray ? GIMP_GRAY : GIMP_RGB,
                                            then->number_type, then->stored, 1, 1);
    return paint_references(inquiry, settings, -1) &&
           (inquiry->inputs_are_known || paint_extremes(inquiry, settings));
}

static bool is_color(const Entry *entry)
{
    return tn_map_kind(entry->map.output)->is_color;
}

/* An untouched drawable is its own reference. */
static TnItem reference_of(const Entry *entry)
{
    return entry->reference != TN_NONE ? entry->reference : entry->audited->drawable;
}

static bool find_turn(Inquiry *inquiry)
{
    TnTurnVote vote = {.transfer = inquiry->then.data};
    int step = (inquiry->count + MAX_VOTERS - 1) / MAX_VOTERS;
    for (int i = 0; i < inquiry->count; i += step) {
        Entry *entry = &inquiry->entries[i];
        entry->has_pattern =
            tn_turn_vote_add(&vote, entry->audited->drawable, reference_of(entry), is_color(entry));
    }
    TnOrientation turn = TN_UPRIGHT;
    TnTransfer transfer = inquiry->then.data;
    if (!tn_turn_vote_result(&vote, &turn, &transfer))
        return same_size(&inquiry->then, &inquiry->now);
    inquiry->turn = turn;
    inquiry->audit->data_transfer = transfer;
    return true;
}

static TnComparison comparison_for(const Inquiry *inquiry, const Entry *entry)
{
    const TnPlacement *then = &inquiry->then, *now = &inquiry->now;
    TnTransfer data = inquiry->audit->data_transfer;
    bool in_place = inquiry->turn == TN_UPRIGHT && !inquiry->is_scaled;
    bool as_stored = same_numbers(then, now) && data == then->data;
    return (TnComparison){.drawable = entry->audited->drawable,
                          .reference = reference_of(entry),
                          .transfer = is_color(entry) ? TN_TRANSFER_SRGB : data,
                          .reference_transfer = is_color(entry) ? TN_TRANSFER_SRGB : then->data,
                          .turn = inquiry->turn,
                          .alpha_is_data = tn_map_channels(&entry->map) == 4,
                          .may_be_exact = as_stored && !inquiry->is_scaled,
                          .converted =
                              !as_stored || (inquiry->is_scaled && now->stored != TN_TRANSFER_SRGB),
                          .hashes = in_place ? entry->hashes : NULL,
                          .reference_hashes = entry->record.hashes};
}

/* Where the inputs of that time are unknown, a difference that one of them could have made may be
 * a stroke on that input since. It must not be taken for a stroke here. */
static bool may_come_from_inputs(const Inquiry *inquiry, const Entry *entry)
{
    const TnEdits *edits = &entry->audited->edits;
    if (inquiry->inputs_are_known || edits->kind == TN_EDITS_NONE)
        return false;
    TnComparison comparison = comparison_for(inquiry, entry);
    return edits->kind == TN_EDITS_ALL_OVER || inquiry->is_scaled || !entry->is_touched ||
           tn_share_between(&comparison, &edits->painted, entry->extremes) > 0.5;
}

static bool can_trust_edits(const Inquiry *inquiry)
{
    for (const Entry *entry = inquiry->entries; entry < inquiry->entries + inquiry->count;
         entry++) {
        /* Few paint on normals, and a scaling that was not replayed exactly seems to have. */
        bool is_suspect = inquiry->is_scaled && entry->audited->role == TN_OUTPUT_NORMAL &&
                          entry->audited->edits.painted.count > 0;
        if (is_suspect || may_come_from_inputs(inquiry, entry))
            return false;
    }
    return true;
}

/* Returns the least mismatch of a drawable that has a pattern, or 0 if none has. */
static double compare_all(const Inquiry *inquiry)
{
    double least = INFINITY;
    TnScaleReplay replay = {0};
    for (Entry *entry = inquiry->entries; entry < inquiry->entries + inquiry->count; entry++) {
        TnComparison comparison = comparison_for(inquiry, entry);
        TnDifference difference = {0};
        if (inquiry->is_scaled)
            difference = tn_compare_scaled(&replay, &comparison);
        else if (entry->is_touched || inquiry->turn != TN_UPRIGHT)
            difference = tn_compare(&comparison);
        entry->audited->edits = difference.edits;
        entry->is_compared = true;
        if (entry->has_pattern)
            least =
                MIN(least, difference.edits.kind == TN_EDITS_ALL_OVER ? 1 : difference.mismatch);
    }
    return isinf(least) ? 0 : least;
}

static bool recognize(Inquiry *inquiry)
{
    if (!make_references(inquiry) || (!inquiry->is_local && !find_turn(inquiry)))
        return false;
    /* The present inputs stood in, and they have been turned too. */
    if (!inquiry->inputs_are_known && inquiry->turn != TN_UPRIGHT) {
        gimp_image_delete(inquiry->scratch);
        inquiry->scratch = TN_NONE;
        if (!make_references(inquiry))
            return false;
    }
    TnPlacement turned = inquiry->then;
    tn_orient_size(inquiry->turn, &turned.width, &turned.height);
    inquiry->is_scaled = !same_size(&turned, &inquiry->now);
    for (int i = 0; inquiry->is_scaled && i < inquiry->count; i++) {
        if (!inquiry->entries[i].is_touched)
            return false;
    }

    double mismatch = compare_all(inquiry);
    TnAudit *audit = inquiry->audit;
    double limit = inquiry->is_scaled   ? MAX_SCALED_MISMATCH
                   : inquiry->count > 1 ? MAX_MISMATCH
                                        : 0.9;
    if (mismatch > limit || !can_trust_edits(inquiry))
        return false;
    double stretch =
        (double)turned.width * inquiry->now.height / turned.height / inquiry->now.width;
    audit->orientation = tn_orientation_then(inquiry->then.orientation, inquiry->turn);
    audit->is_stretched = fabs(stretch - 1) > 0.02;
    audit->is_resampled = inquiry->is_scaled || inquiry->turn != TN_UPRIGHT ||
                          !same_numbers(&inquiry->then, &inquiry->now);
    return true;
}

static void give_up(const Inquiry *inquiry)
{
    inquiry->audit->is_recognized = false;
    inquiry->audit->data_transfer = inquiry->then.data;
    for (Entry *entry = inquiry->entries; entry < inquiry->entries + inquiry->count; entry++) {
        TnEdits *edits = &entry->audited->edits;
        /* One that matched its reference holds no work. */
        bool matched = entry->is_compared && edits->kind == TN_EDITS_NONE;
        tn_pixel_set_clear(&edits->painted);
        *edits =
            (TnEdits){.kind = entry->is_touched && !matched ? TN_EDITS_ALL_OVER : TN_EDITS_NONE};
    }
}

void tn_audit_run(TnAudit *audit)
{
    audit->has_run = true;
    if (audit->drawables->len == 0)
        return;
    TnItem first = g_array_index(audit->drawables, TnAudited, 0).drawable;
    Inquiry inquiry = {.audit = audit,
                       .image = gimp_item_get_image(first),
                       .scratch = TN_NONE,
                       .entries = g_new0(Entry, audit->drawables->len),
                       .count = (int)audit->drawables->len,
                       .now = tn_placement_of(first),
                       .is_local = true};
    inquiry.then = inquiry.now;
    bool is_touched = read_records(&inquiry);
    audit->orientation = inquiry.then.orientation;
    audit->data_transfer = inquiry.then.data;
    if (is_touched && !recognize(&inquiry))
        give_up(&inquiry);

    if (inquiry.scratch != TN_NONE)
        gimp_image_delete(inquiry.scratch);
    for (int i = 0; i < inquiry.count; i++)
        tn_render_record_clear(&inquiry.entries[i].record);
    g_free(inquiry.entries);
}

TnAudited *tn_audited(const TnAudit *audit, TnItem drawable)
{
    for (guint i = 0; audit && i < audit->drawables->len; i++) {
        if (g_array_index(audit->drawables, TnAudited, i).drawable == drawable)
            return &g_array_index(audit->drawables, TnAudited, i);
    }
    return NULL;
}

const TnEdits *tn_audit_edits(const TnAudit *audit, TnItem drawable)
{
    static const TnEdits none = {0};
    const TnAudited *audited = tn_audited(audit, drawable);
    return audited ? &audited->edits : &none;
}

bool tn_audit_has_edits(const TnAudit *audit)
{
    for (guint i = 0; i < audit->drawables->len; i++) {
        if (g_array_index(audit->drawables, TnAudited, i).edits.kind != TN_EDITS_NONE)
            return true;
    }
    return false;
}

void tn_audit_clear(TnAudit *audit)
{
    for (guint i = 0; audit->drawables && i < audit->drawables->len; i++) {
        TnAudited *audited = &g_array_index(audit->drawables, TnAudited, i);
        tn_pixel_set_clear(&audited->edits.painted);
        g_clear_pointer(&audited->hashes, g_array_unref);
    }
    g_clear_pointer(&audit->drawables, g_array_unref);
}
