/* All that differs between GIMP 2.10 and GIMP 3, apart from how procedures are registered.
 *
 * The plug-in is written to GIMP 3's names. The gimp-api.h of each GIMP's folder defines TnImage,
 * TnItem and TN_NONE, and supplies the names that its GIMP lacks. Its gimpN-calls.c has the calls
 * below, which take other arguments in each. */
#ifndef TN_GIMP_CALLS_H
#define TN_GIMP_CALLS_H

#include <gimp-api.h>
#include <stdbool.h>

/* The number that scripts know it by. */
int tn_image_id(TnImage image);
int tn_item_id(TnItem item);

/* TnItems, top first. */
typedef GArray TnItems;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnItems, g_array_unref)

static inline TnItem tn_item_at(const TnItems *items, guint index)
{
    return g_array_index(items, TnItem, index);
}

static inline TnItems *tn_items_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(TnItem));
}

TnItems *tn_image_layers(TnImage image);
TnItems *tn_image_channels(TnImage image);
TnItems *tn_item_children(TnItem group);

/* The layers or the channels that the user is working on. GIMP 2.10 has one at most. */
TnItems *tn_image_active_items(TnImage image);
void tn_image_set_active_items(TnImage image, const TnItems *items);

/* NULL unless the image came from a local file. */
char *tn_image_path(TnImage image);

/* Black, and not in the image yet. The color is the one it is shown in, as 0xRRGGBB. */
TnItem tn_channel_new(TnImage image, const char *name, guint32 color);

/* Whether live filters make the drawable look unlike its pixels. */
bool tn_has_live_filters(TnItem drawable);

/* Why GIMP's last procedure failed, or NULL if it did not. */
const char *tn_pdb_error(void);

#endif
