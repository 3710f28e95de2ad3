#include "plugin/edits/kept-work.h"

#include "plugin/document/duplicates.h"
#include "plugin/document/image-layers.h"
#include "plugin/document/owner.h"
#include "plugin/host/progress.h"
#include "plugin/pixels/float-buffer.h"

#include <glib/gi18n-lib.h>

enum { MAX_NAMED = 4 };

void tn_copy_edits(const TnEdits *edits, TnItem from, const TnPaintTarget *to, TnTransfer transfer)
{
    g_auto(TnFloatBuffer) source = tn_float_buffer_open(from, false, transfer);
    g_auto(TnFloatBuffer) target = tn_float_buffer_open(to->drawable, to->shadow, transfer);
    g_autofree float *old = tn_float_tile_new(), *rgba = tn_float_tile_new();
    const GeglRectangle *area = edits->kind == TN_EDITS_ALL_OVER
                                    ? gegl_buffer_get_extent(source.buffer)
                                    : &edits->painted.bounds;
    for (GeglRectangle tile = {0}; tn_next_tile(area, &tile);) {
        tn_float_buffer_read(&source, &tile, old);
        tn_float_buffer_read(&target, &tile, rgba);
        for (int i = 0; i < tile.width * tile.height; i++) {
            if (tn_is_edited_at(edits, tile.x + i % tile.width, tile.y + i / tile.width))
                memcpy(rgba + 4 * (size_t)i, old + 4 * (size_t)i, 4 * sizeof *rgba);
        }
        tn_float_buffer_write(&target, &tile, rgba);
    }
}

static char *name_after(const char *pattern, TnItem item)
{
    g_autofree char *name = gimp_item_get_name(item);
    return g_strdup_printf(pattern, name);
}

/* A mask's copy is a channel, with the mask's pixels where they lie on the canvas. */
static TnItem channel_from(TnItem drawable)
{
    TnImage image = gimp_item_get_image(drawable);
    TnItem channel = tn_channel_new(image, "", 0x000000);
    GeglRectangle bounds = tn_drawable_bounds(drawable), canvas = tn_canvas_bounds(image), area;
    gegl_rectangle_intersect(&area, &bounds, &canvas);
    g_auto(TnFloatBuffer) from = tn_float_buffer_open(drawable, false, TN_TRANSFER_STORED);
    g_auto(TnFloatBuffer) to = tn_float_buffer_open(channel, false, TN_TRANSFER_STORED);
    g_autofree float *rgba = tn_float_tile_new();
    for (GeglRectangle tile = {0}; tn_next_tile(&area, &tile);) {
        tn_float_buffer_read(
            &from, GEGL_RECTANGLE(tile.x - bounds.x, tile.y - bounds.y, tile.width, tile.height),
            rgba);
        tn_float_buffer_write(&to, &tile, rgba);
    }
    return channel;
}

static TnItem hidden_copy_of(TnItem drawable)
{
    TnItem copy =
        gimp_item_is_layer(drawable) ? (TnItem)gimp_layer_copy(drawable) : channel_from(drawable);
    g_autofree char *name = name_after(_("%s before update"), drawable);
    gimp_item_set_name(copy, name);
    gimp_item_set_visible(copy, FALSE);
    tn_disown_duplicate(copy);
    return copy;
}

/* A map's own mask, mode and visibility only serve to look at it. */
static bool takes_a_layer(TnItem drawable, TnKeepFor purpose, int channels)
{
    return gimp_item_is_layer(drawable) && channels < 4 && !tn_has_live_filters(drawable) &&
           (purpose == TN_KEEP_FOR_MAP || tn_is_plain_layer(drawable)) &&
           (purpose != TN_KEEP_FOR_DRAWABLE ||
            (gimp_item_get_visible(drawable) && !tn_is_read_as_input(drawable)));
}

TnKeptWork tn_kept_work_prepare(TnItem drawable, const TnEdits *edits, TnKeepFor purpose,
                                const TnPaintTarget *painted, int channels)
{
    TnKeptWork kept = {drawable, purpose, TN_NONE, TN_NONE, TN_NONE, false};
    if (edits->kind == TN_EDITS_ALL_OVER) {
        kept.copy = hidden_copy_of(drawable);
        return kept;
    }
    if (edits->is_erased && gimp_layer_get_mask(drawable) == TN_NONE)
        kept.mask = gimp_layer_create_mask(drawable, GIMP_ADD_MASK_ALPHA);
    else if (edits->is_erased)
        kept.copy = hidden_copy_of(drawable);
    if (edits->painted.count == 0)
        return kept;

    kept.stays_in_place = !takes_a_layer(drawable, purpose, channels);
    if (!kept.stays_in_place) {
        g_autofree char *name = name_after(_("%s strokes"), drawable);
        GeglRectangle bounds = tn_drawable_bounds(drawable);
        kept.strokes = tn_layer_new(gimp_item_get_image(drawable), name, &bounds);
    }
    TnPaintTarget strokes = {.drawable = kept.strokes};
    tn_copy_edits(edits, drawable, kept.stays_in_place ? painted : &strokes, TN_TRANSFER_STORED);
    return kept;
}

/* Each layer at the top of a stack is a slice, and its name may hold a frame's timing. */
static void put_in_group(TnImage image, TnItem slice)
{
    g_autofree char *name = name_after(_("%s, painted"), slice);
    TnItem group = gimp_group_layer_new(image, name);
    gimp_item_set_visible(group, gimp_item_get_visible(slice));
    tn_insert_above(group, slice);
    gimp_image_reorder_item(image, slice, group, 0);
    gimp_item_set_visible(slice, TRUE);
}

static bool is_empty(const TnKeptWork *kept)
{
    return kept->strokes == TN_NONE && kept->mask == TN_NONE && kept->copy == TN_NONE;
}

void tn_kept_work_insert(const TnKeptWork *kept)
{
    if (is_empty(kept))
        return;
    TnItem drawable = kept->drawable;
    TnImage image = gimp_item_get_image(drawable);
    if (kept->purpose == TN_KEEP_FOR_SLICE && (TnItem)gimp_item_get_parent(drawable) == TN_NONE)
        put_in_group(image, drawable);
    if (kept->mask != TN_NONE) {
        gimp_layer_add_mask(drawable, kept->mask);
        gimp_layer_set_edit_mask(drawable, FALSE);
    }
    if (kept->strokes != TN_NONE)
        tn_insert_above(kept->strokes, drawable);
    if (kept->copy != TN_NONE && gimp_item_is_layer(kept->copy))
        tn_insert_above(kept->copy, drawable);
    else if (kept->copy != TN_NONE)
        gimp_image_insert_channel(image, kept->copy, TN_NONE, 0);
}

void tn_kept_work_discard(const TnKeptWork *kept)
{
    TnItem made[] = {kept->strokes, kept->mask, kept->copy};
    for (size_t i = 0; i < G_N_ELEMENTS(made); i++) {
        if (made[i] != TN_NONE)
            gimp_item_delete(made[i]);
    }
}

/* `sentence` takes the list of their names. */
static void name_items(GString *notes, const char *sentence, const TnItems *items)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < MIN(items->len, MAX_NAMED); i++) {
        g_autofree char *name = gimp_item_get_name(tn_item_at(items, i));
        g_string_append_printf(names, "%s\"%s\"", i > 0 ? ", " : "", name);
    }
    if (items->len > MAX_NAMED)
        g_string_append(names, ", …");
    if (items->len > 0)
        tn_add_sentence(notes, sentence, names->str);
}

void tn_kept_work_describe(const TnKeptWork *kept, int count, GString *notes)
{
    g_autoptr(TnItems) moved = tn_items_new(), staying = tn_items_new(), masked = tn_items_new(),
                       copies = tn_items_new();
    for (; count > 0; count--, kept++) {
        g_array_append_vals(moved, &kept->strokes, kept->strokes != TN_NONE);
        g_array_append_vals(staying, &kept->drawable, kept->stays_in_place);
        g_array_append_vals(masked, &kept->drawable, kept->mask != TN_NONE);
        g_array_append_vals(copies, &kept->copy, kept->copy != TN_NONE);
    }
    name_items(notes, _("Your strokes are now on a layer of their own: %s."), moved);
    name_items(notes, _("Your strokes were left where they are, in %s."), staying);
    name_items(notes, _("What was transparent is now hidden by a layer mask, in %s."), masked);
    name_items(notes, _("What had been changed all over is kept as a hidden copy: %s."), copies);
}
