/* Looks at any map as a pack of channels. */
#ifndef TN_CHANNEL_PACK_H
#define TN_CHANNEL_PACK_H

#include "core/surface/maps.h"

/* A pack with the same channels as the map. */
TnPack tn_map_as_pack(const TnMap *map);

#endif
