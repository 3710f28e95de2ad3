#include "core/export/channel-pack.h"

TnPack tn_map_as_pack(const TnMap *map)
{
    if (map->output == TN_OUTPUT_PACK)
        return map->pack;
    TnPack pack = {.count = tn_map_channels(map)};
    for (int c = 0; c < pack.count; c++)
        pack.channels[c] = (TnPackedChannel){.output = map->output, .channel = c};
    return pack;
}
