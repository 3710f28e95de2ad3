/* Makes the pixels of a target's files from plain maps that somebody else holds. */
#ifndef TN_CHANNEL_PACK_H
#define TN_CHANNEL_PACK_H

#include "core/parallel/stream.h"

/* Fills `pixels` with a box of one plain map, as floats, with the map's own 1 or 3 channels. Colors
 * are sRGB numbers. Called on the caller's thread, once for each map of a box. */
typedef bool (*TnMapReader)(TnOutput map, const TnBox *box, const TnPixels *pixels, void *data,
                            GError **error);

typedef struct {
    TnMapReader reader;
    void *reader_data;
    const TnMap *maps; /* to be made */
    int map_count;
} TnChannelPack;

/* A pack with the same channels as the map. */
TnPack tn_map_as_pack(const TnMap *map);

/* A TnBoxReader, whose data is a TnChannelPack. */
bool tn_channel_pack_read(const TnBox *box, const TnPixels *pixels, void *packer, GError **error);

#endif
