/* The channels of output=pack: metallic,occlusion,0,-roughness. A map of three channels fills
 * three, unless :r, :g or :b picks one. A layer's signal, such as rock:mask, fills one. */
#include "core/recipe/error.h"
#include "core/recipe/syntax/kinds.h"
#include "core/surface/maps.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { COLOR_CHANNELS = 3 };

static const char letters[COLOR_CHANNELS + 1] = "rgb";

static int find_map(const char *name)
{
    for (int output = 0; output < TN_OUTPUT_COUNT; output++) {
        const TnMapKind *kind = tn_map_kind(output);
        if (kind->channels > 0 && !(kind->needs & (TN_NEEDS_FOUR_NOISES | TN_NEEDS_CURL)) &&
            (tn_same_term(name, kind->name) || (kind->alias && tn_same_term(name, kind->alias))))
            return output;
    }
    return -1;
}

/* Counts on past the end, for the message. */
static void add_channel(TnPack *pack, const TnPackedChannel *channel)
{
    if (pack->count++ >= TN_MAX_CHANNELS)
        return;
    /* Field by field, so that its padding stays zero. */
    TnPackedChannel *added = &pack->channels[pack->count - 1];
    added->blank = channel->blank;
    added->output = channel->output;
    added->channel = channel->channel;
    added->inverted = channel->inverted;
    added->signal.kind = channel->signal.kind;
    added->signal.layer = channel->signal.layer;
}

/* What is wrong with an unknown name is left to the list of what is allowed. */
static bool read_signal(const TnReading *reading, const char *text, bool inverted, TnPack *pack)
{
    TnReading quiet = *reading;
    TnCompound value = {0};

    quiet.error = NULL;
    if (!reading->reader || *text == '-' || !tn_signal_read(&quiet, text, &value) ||
        !tn_signal_names_layer(value.signals[0]))
        return false;
    add_channel(pack, &(TnPackedChannel){.inverted = inverted, .signal = value.signals[0]});
    return true;
}

static bool read_item(const TnReading *reading, const char *text, TnPack *pack)
{
    if (strcmp(text, "0") == 0 || strcmp(text, "1") == 0) {
        add_channel(pack, &(TnPackedChannel){.blank = true, .inverted = *text == '1'});
        return true;
    }

    const bool inverted = *text == '-';
    g_auto(GStrv) parts = g_strsplit(text + inverted, ":", 2);
    const int output = parts[0] ? find_map(parts[0]) : -1;
    const int channels = output < 0 ? 0 : tn_map_kind(output)->channels;
    const int before = pack->count;
    for (int i = 0; i < MIN(channels, COLOR_CHANNELS); i++)
        if (!parts[1] || tn_same_word(parts[1], (char[]){letters[i], '\0'}))
            add_channel(pack,
                        &(TnPackedChannel){.output = output, .channel = i, .inverted = inverted});
    return pack->count > before || read_signal(reading, text + inverted, inverted, pack);
}

bool tn_pack_read(const TnReading *reading, const char *text, TnCompound *value)
{
    g_auto(GStrv) items = g_strsplit(text, ",", -1);

    for (char **item = items; *item; item++)
        if (!read_item(reading, g_strstrip(*item), &value->pack))
            return false;
    if (value->pack.count >= COLOR_CHANNELS && value->pack.count <= TN_MAX_CHANNELS)
        return true;
    g_autofree char *shown = tn_excerpt(text);
    return tn_refuse(reading->error,
                     _("%s cannot be \"%s\": it must fill 3 or 4 channels, not %d. A color or a "
                       "normal fills 3."),
                     reading->shown_key, shown, value->pack.count);
}

static bool holds_whole_map(const TnPack *pack, int first)
{
    const TnPackedChannel *run = &pack->channels[first];

    for (int i = 0; i < tn_map_kind(run->output)->channels; i++)
        if (first + i >= pack->count || !tn_packed_channel_is_map(&run[i]) ||
            run[i].output != run->output || run[i].channel != i || run[i].inverted != run->inverted)
            return false;
    return true;
}

void tn_pack_write(GString *text, const void *value, const TnReader *reader)
{
    const TnPack *pack = value;

    for (int i = 0; i < pack->count; i++) {
        const TnPackedChannel *channel = &pack->channels[i];
        const TnMapKind *kind = tn_map_kind(channel->output);

        g_string_append(text, i > 0 ? "," : "");
        if (channel->blank) {
            g_string_append_c(text, channel->inverted ? '1' : '0');
            continue;
        }
        g_string_append(text, channel->inverted ? "-" : "");
        if (!tn_packed_channel_is_map(channel)) {
            tn_signal_write(text, &channel->signal, reader);
            continue;
        }
        g_string_append(text, kind->alias ? kind->alias : kind->name);
        if (holds_whole_map(pack, i))
            i += kind->channels - 1;
        else
            g_string_append_printf(text, ":%c", letters[channel->channel]);
    }
}
