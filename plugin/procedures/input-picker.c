#include "plugin/procedures/input-picker.h"

#include "plugin/document/image-layers.h"
#include "plugin/document/input-links.h"
#include "plugin/document/paint-channels.h"
#include "plugin/pixels/tile-hashes.h"

static void clear_candidate(void *candidate)
{
    g_free(((TnInputCandidate *)candidate)->name);
}

static GArray *list(void *data)
{
    g_autoptr(TnItems) items = tn_input_candidates(((TnCallContext *)data)->image);
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(TnInputCandidate));
    g_array_set_clear_func(candidates, clear_candidate);
    for (guint i = 0; i < items->len; i++) {
        TnItem item = tn_item_at(items, i);
        TnInputCandidate candidate = {tn_item_id(item), gimp_item_get_name(item),
                                      !gimp_item_is_layer(item)};
        g_array_append_val(candidates, candidate);
    }
    return candidates;
}

static char *pick(void *data, int id)
{
    TnImage image = ((TnCallContext *)data)->image;
    g_autoptr(TnItems) items = tn_input_candidates(image);
    for (guint i = 0; i < items->len; i++) {
        TnItem item = tn_item_at(items, i);
        if (tn_item_id(item) != id)
            continue;
        char *picture = tn_picture_name_for(item);
        if (tn_find_input(image, picture) != item)
            tn_link_input(item, picture);
        tn_select_for_painting(item);
        return picture;
    }
    return NULL;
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
    TnMadeChannel made = {channel, tn_tile_hashes_of(channel)};
    g_array_append_val(context->made_channels, made);
    return true;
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
        return (TnInputPicker){0};
    return (TnInputPicker){list, pick, name_of, add_channel, follow, context};
}

void tn_remove_unused_channels(TnCallContext *context)
{
    if (context->made_channels->len == 0 || !gimp_image_is_valid(context->image))
        return;
    g_autoptr(TnItems) channels = tn_image_channels(context->image);
    for (guint i = 0; i < context->made_channels->len; i++) {
        const TnMadeChannel *made = &g_array_index(context->made_channels, TnMadeChannel, i);
        if (!tn_items_contain(channels, made->channel))
            continue;
        g_autoptr(GArray) hashes = tn_tile_hashes_of(made->channel);
        if (tn_tile_hashes_equal(hashes, made->hashes))
            gimp_image_remove_channel(context->image, made->channel);
    }
    gimp_displays_flush();
}
