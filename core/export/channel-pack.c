#include "core/export/channel-pack.h"

#include "core/parallel/thread-pool.h"

TnPack tn_map_as_pack(const TnMap *map)
{
    if (map->output == TN_OUTPUT_PACK)
        return map->pack;
    TnPack pack = {.count = tn_map_channels(map)};
    for (int c = 0; c < pack.count; c++)
        pack.channels[c] = (TnPackedChannel){.output = map->output, .channel = c};
    return pack;
}

/* In floats and with ties upwards, as the core does it: the usual roughness of 0.7 is a tie. */
static void store(void *row, size_t index, TnSample sample, float value)
{
    float clipped = value > 0 ? MIN(value, 1) : 0;
    if (sample == TN_SAMPLE_FLOAT)
        ((float *)row)[index] = value;
    else if (sample == TN_SAMPLE_U8)
        ((guint8 *)row)[index] = (guint8)(clipped * G_MAXUINT8 + 0.5f);
    else
        ((guint16 *)row)[index] = (guint16)(clipped * G_MAXUINT16 + 0.5f);
}

/* Both sides are a channel of interleaved pixels. With a step of 0, `from` is one value for all. */
static void copy_channel(const float *from, int from_step, bool inverted, const TnBox *box,
                         const TnPixels *to, int to_channel, int to_step)
{
    for (int y = 0; y < box->height; y++) {
        void *row = (guint8 *)to->data + y * to->stride;
        for (int x = 0; x < box->width; x++, from += from_step)
            store(row, (size_t)x * to_step + to_channel, to->sample, inverted ? 1 - *from : *from);
    }
}

/* Reads the plain map into `plain`, if any file wants it, and hands its channels out. */
static bool hand_out(const TnChannelPack *packer, TnOutput output, const TnBox *box, float *plain,
                     const TnPixels *pixels, GError **error)
{
    static const float zero = 0;
    int step = tn_map_kind(output)->channels;
    TnPixels memory = {plain, sizeof(float) * box->width * step, TN_SAMPLE_FLOAT};
    bool is_read = false;
    for (int i = 0; i < packer->map_count; i++) {
        TnPack pack = tn_map_as_pack(&packer->maps[i]);
        int channels = pack.count;
        for (int c = 0; c < channels; c++) {
            TnPackedChannel channel = pack.channels[c];
            if (channel.output != output)
                continue;
            if (channel.blank) {
                copy_channel(&zero, 0, channel.inverted, box, &pixels[i], c, channels);
                continue;
            }
            if (!is_read && !packer->reader(output, box, &memory, packer->reader_data, error))
                return false;
            is_read = true;
            copy_channel(plain + channel.channel, step, channel.inverted, box, &pixels[i], c,
                         channels);
        }
    }
    return true;
}

bool tn_channel_pack_read(const TnBox *box, const TnPixels *pixels, void *packer, GError **error)
{
    float *plain = g_try_new(float, (size_t)3 * box->width * box->height);
    if (!plain)
        return tn_fail_for_memory(error);
    bool ok = true;
    for (int output = 0; ok && output < tn_output_count(); output++)
        ok = hand_out(packer, output, box, plain, pixels, error);
    g_free(plain);
    return ok;
}
