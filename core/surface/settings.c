/* The life of a TnSettings, and what can be told from it without rendering. */
#include "core/surface/settings.h"

#include "core/noise/lattice.h"
#include "core/noise/sources/table.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* It lies before the settings, so that their own bytes can be copied and compared. */
typedef union {
    atomic_int references;
    max_align_t alignment;
} Header;

static Header *header_of(const TnSettings *settings)
{
    return (Header *)settings - 1;
}

static size_t size_for(int layer_count)
{
    return sizeof(TnSettings) + layer_count * sizeof(TnLayer);
}

TnSettings *tn_settings_new(int layer_count)
{
    Header *header = calloc(1, sizeof *header + size_for(layer_count));
    if (!header)
        return NULL;
    atomic_init(&header->references, 1);
    TnSettings *settings = (TnSettings *)(header + 1);
    settings->layer_count = layer_count;
    return settings;
}

TnSettings *tn_settings_copy(const TnSettings *settings)
{
    TnSettings *copy = tn_settings_new(settings->layer_count);
    return copy ? memcpy(copy, settings, size_for(settings->layer_count)) : NULL;
}

const TnSettings *tn_settings_ref(const TnSettings *settings)
{
    atomic_fetch_add(&header_of(settings)->references, 1);
    return settings;
}

void tn_settings_unref(const TnSettings *settings)
{
    if (settings && atomic_fetch_sub(&header_of(settings)->references, 1) == 1)
        free(header_of(settings));
}

bool tn_settings_equal(const TnSettings *a, const TnSettings *b)
{
    /* Padding is compared too. It starts as zero, and at worst equal settings seem to differ. */
    return a->layer_count == b->layer_count &&
           memcmp((const char *)a, (const char *)b, size_for(a->layer_count)) == 0;
}

uint32_t tn_channel_seed(uint32_t seed, int channel)
{
    return channel == 0 ? seed : tn_derive_seed(seed, TN_STREAM_CHANNEL, channel);
}

bool tn_layer_has_cells(const TnLayer *layer)
{
    return tn_layer_has_noise(layer) && tn_noise_has_cells(&layer->noise);
}

/* True if the layer is no group, and its height reaches the picture's. */
static bool shapes_surface(const TnSettings *settings, int index)
{
    const TnLayer *layer = &settings->layers[index];
    if (tn_layer_is_group(layer))
        return false;
    while (layer->enabled && layer->height.set && layer->group != TN_NO_GROUP)
        layer = &settings->layers[layer->group];
    return layer->enabled && layer->height.set;
}

int tn_settings_main_layer(const TnSettings *settings)
{
    for (int i = 0; i < settings->layer_count; i++)
        if (shapes_surface(settings, i))
            return i;
    return 0;
}

int tn_settings_cell_layer(const TnSettings *settings)
{
    /* One layer that is wrapped in groups is still the only one. */
    int groups = 0;
    for (int i = 0; i < settings->layer_count; i++) {
        if (shapes_surface(settings, i) && tn_layer_has_cells(&settings->layers[i]))
            return i;
        groups += tn_layer_is_group(&settings->layers[i]);
    }
    return settings->layer_count - groups == 1 ? 0 : -1;
}

double tn_settings_relief_beneath(const TnSettings *settings, int index)
{
    int group = settings->layers[index].group;
    return group == TN_NO_GROUP ? settings->relief : settings->layers[group].inner_relief;
}
