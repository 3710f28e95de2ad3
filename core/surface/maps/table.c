#include "core/surface/maps.h"

#include "core/surface/maps/list.h"

extern const TnMapKind TN_MAP_NAMES;

static const TnMapKind *const table[] = {TN_MAP_ADDRESSES};

enum { COUNT = sizeof table / sizeof table[0] };
_Static_assert((int)COUNT <= TN_MAX_OUTPUTS, "raise TN_MAX_OUTPUTS");

int tn_output_count(void)
{
    return COUNT;
}

const TnMapKind *tn_map_kind(TnOutput output)
{
    return table[output];
}

int tn_map_channels(const TnMap *map)
{
    return map->output == TN_OUTPUT_PACK ? map->pack.count : table[map->output]->channels;
}

unsigned tn_map_needs(const TnMap *map)
{
    unsigned needs = table[map->output]->needs;
    for (int c = 0; map->output == TN_OUTPUT_PACK && c < map->pack.count; c++)
        if (!map->pack.channels[c].blank)
            needs |= table[map->pack.channels[c].output]->needs;
    return needs;
}
