/* The tables of maps and of surface channels, made from map-list.h. */
#include "core/surface/channels/channel.h"

#define DECLARE_MAP(output, name, file) extern const TnMapKind tn_map_##name;
#define DECLARE_CHANNEL(output, channel, name) extern const TnSurfaceChannel tn_channel_##name;
TN_EACH_MAP(DECLARE_MAP, DECLARE_CHANNEL)

#define MAP(output, name, file) &tn_map_##name,
#define MAP_OF_CHANNEL(output, channel, name) &tn_channel_##name.map,
#define CHANNEL(output, channel, name) &tn_channel_##name,
#define OUTPUT_OF_CHANNEL(output, channel, name) output,

static const TnMapKind *const maps[] = {TN_EACH_MAP(MAP, MAP_OF_CHANNEL)};
static const TnSurfaceChannel *const channels[] = {TN_EACH_SURFACE_CHANNEL(CHANNEL)};
static const TnOutput channel_outputs[] = {TN_EACH_SURFACE_CHANNEL(OUTPUT_OF_CHANNEL)};

const TnMapKind *tn_map_kind(TnOutput output)
{
    return maps[output];
}

const TnSurfaceChannel *tn_surface_channel(int channel)
{
    return channels[channel];
}

TnOutput tn_surface_channel_output(int channel)
{
    return channel_outputs[channel];
}

int tn_map_channels(const TnMap *map)
{
    return map->output == TN_OUTPUT_PACK ? map->pack.count : maps[map->output]->channels;
}

unsigned tn_map_needs(const TnMap *map)
{
    unsigned needs = maps[map->output]->needs;
    for (int c = 0; map->output == TN_OUTPUT_PACK && c < map->pack.count; c++) {
        const TnPackedChannel *channel = &map->pack.channels[c];
        if (!channel->blank)
            needs |=
                tn_packed_channel_is_map(channel) ? maps[channel->output]->needs : TN_NEEDS_SIGNALS;
    }
    return needs;
}
