#include "core/inputs/input-store.h"

#include "core/recipe/model/layers.h"

#include <glib/gi18n-lib.h>

enum { ALPHA = 3 };

struct TnInputLoader {
    TnPictureChannel channel;
    int width, height;
    uint16_t *values;
    uint16_t max_value, max_alpha;
    size_t opaque_pixels;
};

bool tn_input_loader_begin(TnInputLoader *loader, int width, int height, GError **error)
{
    loader->width = width;
    loader->height = height;
    loader->values = g_try_malloc0_n((size_t)width * height, sizeof *loader->values);
    return loader->values || tn_refuse(error, _("There is not enough memory."));
}

/* What is transparent counts as black, so white strokes on an empty layer work as a mask. */
static uint16_t value_of(const uint16_t rgba[4], TnPictureChannel channel)
{
    if (channel == TN_PICTURE_ALPHA)
        return rgba[ALPHA];
    /* Rec. 709's weights. */
    double value = channel == TN_PICTURE_GRAY
                       ? 0.2126 * rgba[0] + 0.7152 * rgba[1] + 0.0722 * rgba[2]
                       : rgba[channel - TN_PICTURE_RED];
    return (uint16_t)(value * rgba[ALPHA] / G_MAXUINT16 + 0.5);
}

void tn_input_loader_put(TnInputLoader *loader, const uint16_t *rgba, int count, int x, int y,
                         int step_x, int step_y)
{
    for (int i = 0; i < count; i++, rgba += 4, x += step_x, y += step_y) {
        if (rgba[ALPHA] == 0)
            continue;
        uint16_t value = value_of(rgba, loader->channel);
        loader->values[(size_t)y * loader->width + x] = value;
        loader->max_value = MAX(loader->max_value, value);
        loader->max_alpha = MAX(loader->max_alpha, rgba[ALPHA]);
        loader->opaque_pixels += rgba[ALPHA] == G_MAXUINT16;
    }
}

bool tn_picture_is_named(const char *name, const char *picture)
{
    g_autofree char *own = g_strdup(name);
    return g_ascii_strcasecmp(g_strdelimit(g_strstrip(own), " _", '-'), picture) == 0;
}

char **tn_input_pictures(const TnSettings *settings)
{
    char **pictures = g_new0(char *, settings->layer_count + 1), **next = pictures;
    for (int i = 0; i < settings->layer_count; i++) {
        const TnLayer *layer = &settings->layers[i];
        if (tn_layer_is_input(layer) &&
            !g_strv_contains((const char *const *)pictures, layer->picture))
            *next++ = g_strdup(layer->picture);
    }
    return pictures;
}

static bool check_layer(const TnInputSource *source, const TnLayer *layer, GError **error)
{
    if (source->check)
        return source->check(source->data, layer, error);
    return tn_refuse(error,
                     _("The layer [%s] is painted by hand, and there is no image to read it from."),
                     layer->name);
}

bool tn_inputs_check(const TnInputSource *source, const TnSettings *settings, GError **error)
{
    for (int i = 0; i < settings->layer_count; i++) {
        const TnLayer *layer = &settings->layers[i];
        if (tn_layer_is_input(layer) && !check_layer(source, layer, error))
            return false;
    }
    return true;
}

static void free_stored(void *stored)
{
    g_free((void *)((TnStoredInput *)stored)->input.values);
    g_free(stored);
}

TnInputs *tn_inputs_new(const TnInputSource *source)
{
    TnInputs *inputs = g_atomic_rc_box_new(TnInputs);
    *inputs =
        (TnInputs){*source, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_stored)};
    return inputs;
}

TnInputs *tn_inputs_ref(TnInputs *inputs)
{
    return g_atomic_rc_box_acquire(inputs);
}

static void clear_inputs(void *inputs)
{
    g_hash_table_unref(((TnInputs *)inputs)->stored);
}

void tn_inputs_unref(TnInputs *inputs)
{
    g_atomic_rc_box_release_full(inputs, clear_inputs);
}

static const TnStoredInput *input_of(TnInputs *inputs, const TnLayer *layer, GError **error)
{
    g_autofree char *key = g_strdup_printf("%s:%d", layer->picture, layer->picture_channel);
    TnStoredInput *stored = g_hash_table_lookup(inputs->stored, key);
    const TnInputSource *source = &inputs->source;
    if (stored || !check_layer(source, layer, error))
        return stored;

    TnInputLoader loader = {.channel = layer->picture_channel};
    if (!source->load(source->data, layer->picture, &loader, error)) {
        g_free(loader.values);
        return NULL;
    }
    stored = g_new(TnStoredInput, 1);
    *stored = (TnStoredInput){
        .input = {.width = loader.width, .height = loader.height, .values = loader.values},
        .misses_shape = loader.max_value < loader.max_alpha / 8 &&
                        loader.opaque_pixels < (size_t)loader.width * loader.height};
    g_hash_table_insert(inputs->stored, g_steal_pointer(&key), stored);
    return stored;
}

bool tn_inputs_bind(TnInputs *inputs, TnSettings *settings, GError **error)
{
    for (int i = 0; i < settings->layer_count; i++) {
        TnLayer *layer = &settings->layers[i];
        if (!tn_layer_is_input(layer))
            continue;
        const TnStoredInput *stored = input_of(inputs, layer, error);
        if (!stored)
            return false;
        layer->noise.input = &stored->input;
    }
    return true;
}

bool tn_inputs_misses_shape(TnInputs *inputs, const TnLayer *layer)
{
    const TnStoredInput *stored = input_of(inputs, layer, NULL);
    return stored && stored->misses_shape;
}

char **tn_inputs_warnings(TnInputs *inputs, const TnSettings *settings)
{
    char **warnings = g_new0(char *, settings->layer_count + 1), **next = warnings;
    for (int i = 0; i < settings->layer_count; i++) {
        const TnLayer *layer = &settings->layers[i];
        if (tn_layer_is_input(layer) && tn_inputs_misses_shape(inputs, layer))
            *next++ = g_strdup_printf(
                _("The picture that [%s] reads is dark on a transparent ground, so it does next to "
                  "nothing. Paint with white, or read its shape with picture-channel=alpha."),
                layer->name);
    }
    return warnings;
}
