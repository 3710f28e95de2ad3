#include "plugin/document/paint-channels.h"

#include "plugin/document/checks.h"
#include "plugin/document/parasites.h"
#include "plugin/pixels/storage.h"

#define TINTED "tilenoise-tinted"

enum { TINT = 0xff3000 };

bool tn_is_paint_channel(TnItem item)
{
    g_autofree char *mark = tn_attached_text(item, TINTED);
    return mark != NULL;
}

TnItem tn_paint_channel_add(TnImage image, const char *name, GError **error)
{
    if (!tn_check_image(image, error))
        return TN_NONE;
    tn_start_gegl();
    TnItem channel = tn_channel_new(image, name, TINT);
    /* So that the color shows where the strokes are, and not everywhere else. */
    gimp_channel_set_show_masked(channel, FALSE);
    tn_attach_text(channel, TINTED, "true");

    gimp_image_undo_group_start(image);
    bool added = gimp_image_insert_channel(image, channel, TN_NONE, 0) || tn_pass_on_failure(error);
    if (added && !gimp_selection_is_empty(image))
        gimp_channel_combine_masks(channel, (TnItem)gimp_image_get_selection(image),
                                   GIMP_CHANNEL_OP_ADD, 0, 0);
    gimp_image_undo_group_end(image);
    gimp_displays_flush();
    return added ? channel : TN_NONE;
}

void tn_select_for_painting(TnItem item)
{
    if (tn_is_paint_channel(item))
        gimp_item_set_visible(item, TRUE);
    g_autoptr(TnItems) items = tn_items_new();
    tn_image_set_active_items(gimp_item_get_image(item), g_array_append_val(items, item));
    gimp_displays_flush();
}

void tn_hide_tints(TnImage image)
{
    g_autoptr(TnItems) channels = tn_image_channels(image);
    for (guint i = 0; i < channels->len; i++) {
        TnItem channel = tn_item_at(channels, i);
        if (gimp_item_get_visible(channel) && tn_is_paint_channel(channel))
            gimp_item_set_visible(channel, FALSE);
    }
}
