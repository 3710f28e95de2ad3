#include "core/noise/settings.h"

#include "core/noise/lattice.h"

int tn_output_channels(TnOutput output)
{
    switch (output) {
    case TN_OUTPUT_RGBA:
        return 4;
    case TN_OUTPUT_VECTOR:
    case TN_OUTPUT_GRADIENT:
    case TN_OUTPUT_NORMAL:
    case TN_OUTPUT_CELL_COLOR:
    case TN_OUTPUT_CELL_UV:
        return 3;
    default:
        return 1;
    }
}

bool tn_output_is_color(TnOutput output)
{
    return output == TN_OUTPUT_GRADIENT || output == TN_OUTPUT_CELL_COLOR;
}

bool tn_output_is_packed(TnOutput output)
{
    return output == TN_OUTPUT_RGBA || output == TN_OUTPUT_DENSITY;
}

bool tn_output_is_cell_map(TnOutput output)
{
    return output == TN_OUTPUT_CELL_COLOR || output == TN_OUTPUT_CELL_UV ||
           output == TN_OUTPUT_MORTAR || output == TN_OUTPUT_CELL_ID;
}

bool tn_settings_use_range(const TnSettings *settings, TnRange range)
{
    if (!tn_output_is_packed(settings->output))
        return !tn_output_is_cell_map(settings->output) && settings->noise.range == range;
    for (int channel = 0; channel < TN_MAX_CHANNELS; channel++)
        if (settings->pack[channel].range == range)
            return true;
    return false;
}

bool tn_noise_has_cells(const TnNoise *noise)
{
    if (noise->type == TN_TYPE_BILLOW || noise->type == TN_TYPE_RIDGED)
        return noise->basis == TN_BASIS_WORLEY;
    return noise->type == TN_TYPE_WORLEY || noise->type == TN_TYPE_PERLIN_WORLEY;
}

uint32_t tn_channel_seed(uint32_t seed, int channel)
{
    return channel == 0 ? seed : tn_derive_seed(seed, TN_STREAM_CHANNEL, channel);
}

float tn_density(const float rgba[4])
{
    /* The weights of the Buto fog shader, which add up to 1. */
    return 0.53f * rgba[0] + 0.27f * rgba[1] + 0.13f * rgba[2] + 0.07f * rgba[3];
}
