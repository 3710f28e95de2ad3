#include "plugin/procedures/input-picker.h"

#include "plugin/document/added-layers.h"
#include "plugin/document/image-layers.h"
#include "plugin/document/input-links.h"
#include "plugin/document/paint-channels.h"
#include "plugin/document/parasites.h"
#include "plugin/document/saved-pictures.h"
#include "plugin/host/resources.h"
#include "plugin/pixels/tile-hashes.h"
#include "plugin/procedures/input-previews.h"

#include <glib/gi18n-lib.h>

static void clear_candidate(void *candidate)
{
    g_free(((TnInputCandidate *)candidate)->name);
}

static bool lies_in(TnItem item, TnItem group)
{
    while (item != TN_NONE && item != group)
        item = gimp_item_get_parent(item);
    return item != TN_NONE;
}

static void list_items(const TnCallContext *context, unsigned kinds, GArray *candidates)
{
    g_autoptr(TnItems) items = tn_input_candidates(context->image);
    TnItem active = tn_items_contain(items, context->drawable) ? context->drawable : TN_NONE;
    TnItem material = tn_is_material(&context->owner) ? context->owner.item : TN_NONE;
    for (guint i = 0; i < items->len; i++) {
        TnItem item = tn_item_at(items, i);
        TnInputKind kind = gimp_item_is_layer(item)     ? TN_INPUT_LAYER
                           : gimp_item_is_channel(item) ? TN_INPUT_CHANNEL
                                                        : TN_INPUT_PATH;
        if (!(kinds & kind))
            continue;
        TnInputCandidate candidate = {kind,
                                      tn_item_id(item),
                                      gimp_item_get_name(item),
                                      .is_active = item == active,
                                      .holds_active = lies_in(active, item),
                                      .is_result = lies_in(material, item) ||
                                                   (lies_in(item, material) && tn_has_recipe(item)),
                                      .is_for_painting =
                                          kind == TN_INPUT_CHANNEL && tn_is_paint_channel(item)};
        g_array_append_val(candidates, candidate);
    }
}

/* Takes the names. */
static void list_resources(TnInputKind kind, char **names, GArray *candidates)
{
    for (char **name = names; *name; name++)
        g_array_append_vals(candidates, &(TnInputCandidate){.kind = kind, .name = *name}, 1);
    g_free((void *)names);
}

static GArray *list(void *data, unsigned kinds)
{
    const TnCallContext *context = data;
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(TnInputCandidate));
    g_array_set_clear_func(candidates, clear_candidate);
    if (context->image != TN_NONE)
        list_items(context, kinds, candidates);
    if (context->image != TN_NONE && kinds & TN_INPUT_BRUSH)
        list_resources(TN_INPUT_BRUSH, tn_brush_names(), candidates);
    if (kinds & TN_INPUT_PALETTE)
        list_resources(TN_INPUT_PALETTE, tn_palette_names(), candidates);
    return candidates;
}

static GdkPixbuf *thumbnail(void *data, const TnInputCandidate *candidate)
{
    return tn_candidate_thumbnail(((TnCallContext *)data)->image, candidate);
}

static GByteArray *sample(void *data, const TnInputCandidate *candidate, bool on_canvas,
                          GError **error)
{
    return tn_candidate_sample(((TnCallContext *)data)->image, candidate, on_canvas, error);
}

/* Of the item's pixels, with those of its mask and of all that lies in it. */
static GArray *hashes_of(TnItem item)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(guint64));
    g_autoptr(TnItems) parts = tn_items_new();
    g_array_append_val(parts, item);
    for (guint i = 0; i < parts->len; i++) {
        TnItem part = tn_item_at(parts, i);
        TnItem mask = gimp_item_is_layer(part) ? gimp_layer_get_mask(part) : TN_NONE;
        g_array_append_vals(parts, &mask, mask != TN_NONE);
        bool is_group = gimp_item_is_group(part);
        g_autoptr(GArray) more = is_group ? tn_item_children(part) : tn_tile_hashes_of(part);
        g_array_append_vals(is_group ? parts : all, more->data, more->len);
    }
    return all;
}

static void note_made(GArray *made, TnItem item)
{
    g_array_append_vals(made, &(TnMadeItem){item, hashes_of(item)}, 1);
}

/* Whether it is still among the items, and the user has not painted on it. */
static bool is_untouched(const TnMadeItem *made, const TnItems *items)
{
    g_autoptr(GArray) hashes = tn_items_contain(items, made->item) ? hashes_of(made->item) : NULL;
    return hashes && tn_tile_hashes_equal(hashes, made->hashes);
}

/* As a layer, the brush goes with the XCF to computers that do not have it. */
static TnItem add_brush(TnCallContext *context, const char *name, GError **error)
{
    g_autoptr(GdkPixbuf) pixels = tn_brush_pixels(name);
    TnItem layer = pixels ? tn_add_hidden_pixels(context->image, name, pixels) : TN_NONE;
    if (layer == TN_NONE)
        tn_refuse(error, _("\"%s\" is no longer there."), name);
    else
        note_made(context->added_layers, layer);
    return layer;
}

static char *pick(void *data, const TnInputCandidate *candidate, GError **error)
{
    TnCallContext *context = data;
    TnItem item = candidate->kind == TN_INPUT_BRUSH
                      ? add_brush(context, candidate->name, error)
                      : tn_candidate_item(context->image, candidate, error);
    if (item == TN_NONE)
        return NULL;
    char *picture = tn_picture_name_for(item);
    if (tn_find_input(context->image, picture) != item)
        tn_link_input(item, picture);
    return picture;
}

static char *name_of(void *data, const char *picture)
{
    TnItem item = tn_find_input(((TnCallContext *)data)->image, picture);
    return item == TN_NONE ? NULL : gimp_item_get_name(item);
}

static bool add_channel(void *data, const char *name, GError **error)
{
    TnCallContext *context = data;
    TnItem channel = tn_paint_channel_add(context->image, name, error);
    if (channel == TN_NONE)
        return false;
    note_made(context->made_channels, channel);
    return true;
}

static void select_picture(void *data, const char *picture)
{
    TnItem item = tn_find_input(((TnCallContext *)data)->image, picture);
    if (item != TN_NONE && gimp_item_is_drawable(item))
        tn_select_for_painting(item);
}

static guint fingerprint(void *data, const char *picture)
{
    TnItem item = tn_find_input(((TnCallContext *)data)->image, picture);
    g_autoptr(GdkPixbuf) pixels = item == TN_NONE ? NULL : tn_item_thumbnail(item);
    g_autoptr(GBytes) bytes = pixels ? gdk_pixbuf_read_pixel_bytes(pixels) : NULL;
    return bytes ? g_bytes_hash(bytes) : 0;
}

static void show_backdrop(void *data, GdkPixbuf *material)
{
    const TnCallContext *context = data;
    if (!gimp_image_is_valid(context->image))
        return;
    GeglRectangle tile = tn_input_tile(&context->inputs);
    if (material)
        tn_backdrop_show(context->image, &tile, material);
    else
        tn_backdrop_remove(context->image);
}

static bool import(void *data, const TnSettings *settings, GError **error)
{
    TnCallContext *context = data;
    g_autoptr(TnItems) added = tn_items_new();
    bool done = tn_import_pictures(context->image, settings, added, error);
    for (guint i = 0; i < added->len; i++)
        note_made(context->added_layers, tn_item_at(added, i));
    return done;
}

static bool save(void *data, TnRecipe *recipe, const char *folder, GError **error)
{
    return tn_save_pictures(&((TnCallContext *)data)->inputs, recipe, folder, error);
}

static void follow(void *data, const TnRequest *request)
{
    TnCallContext *context = data;
    GeglRectangle *tile = &context->inputs.tile;
    *tile =
        tn_request_updates(request, &context->canvas) ? context->owner_bounds : (GeglRectangle){0};
    if (request->into == TN_INTO_DRAWABLE && !context->drawable_problem &&
        gimp_item_is_valid(context->drawable))
        *tile = tn_drawable_bounds(context->drawable);
}

TnInputPicker tn_input_picker_for(TnCallContext *context)
{
    if (context->image == TN_NONE)
        return (TnInputPicker){context, list, thumbnail, .sample = sample};
    return (TnInputPicker){context,     list,           thumbnail,   sample,        pick,   name_of,
                           add_channel, select_picture, fingerprint, show_backdrop, follow, import,
                           save};
}

void tn_remove_unused_channels(TnCallContext *context)
{
    if (context->made_channels->len == 0 || !gimp_image_is_valid(context->image))
        return;
    g_autoptr(TnItems) channels = tn_image_channels(context->image);
    for (guint i = 0; i < context->made_channels->len; i++) {
        const TnMadeItem *made = &g_array_index(context->made_channels, TnMadeItem, i);
        if (is_untouched(made, channels))
            gimp_image_remove_channel(context->image, made->item);
    }
    gimp_displays_flush();
}

void tn_remove_unused_layers(TnCallContext *context, const TnRecipe *kept)
{
    GArray *added = context->added_layers;
    if (added->len == 0 || !gimp_image_is_valid(context->image))
        return;
    g_autoptr(TnItems) layers = tn_all_layers(context->image);
    g_autoptr(TnItems) read = kept ? tn_inputs_of(context->image, kept) : tn_items_new();
    for (guint i = added->len; i-- > 0;) {
        const TnMadeItem *made = &g_array_index(added, TnMadeItem, i);
        if (tn_items_contain(read, made->item))
            continue;
        if (is_untouched(made, layers))
            gimp_image_remove_layer(context->image, made->item);
        g_array_remove_index(added, i);
    }
    gimp_displays_flush();
}
