#include "core/inputs/input-store.h"

#include "core/recipe/model/layers.h"
#include "core/surface/plan/dependencies.h"

#include <glib/gi18n-lib.h>
#include <string.h>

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
        if (tn_layer_reads_picture(layer) &&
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
        if (tn_layer_reads_picture(layer) && !check_layer(source, layer, error))
            return false;
    }
    return true;
}

static GHashTable *new_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, tn_stored_picture_unref);
}

TnInputs *tn_inputs_new(const TnInputSource *source)
{
    TnInputs *inputs = g_atomic_rc_box_new(TnInputs);
    *inputs = (TnInputs){*source, new_table(), new_table()};
    return inputs;
}

static void share_picture(void *key, void *stored, void *table)
{
    g_hash_table_insert(table, g_strdup(key), g_atomic_rc_box_acquire(stored));
}

TnInputs *tn_inputs_renew(const TnInputs *old)
{
    TnInputs *inputs = tn_inputs_new(&old->source);
    g_hash_table_foreach(g_hash_table_size(old->stored) > 0 ? old->stored : old->earlier,
                         share_picture, inputs->earlier);
    return inputs;
}

TnInputs *tn_inputs_ref(TnInputs *inputs)
{
    return g_atomic_rc_box_acquire(inputs);
}

static void clear_inputs(void *inputs)
{
    g_hash_table_unref(((TnInputs *)inputs)->stored);
    g_hash_table_unref(((TnInputs *)inputs)->earlier);
}

void tn_inputs_unref(TnInputs *inputs)
{
    g_atomic_rc_box_release_full(inputs, clear_inputs);
}

static bool have_same_pixels(const TnStoredPicture *one, const TnStoredPicture *other)
{
    bool same = one->variants->len == other->variants->len && one->is_8_bit == other->is_8_bit &&
                one->max_alpha == other->max_alpha && one->is_opaque == other->is_opaque;
    for (guint i = 0; same && i < one->variants->len; i++) {
        const TnPicture *a = tn_stored_variant(one, i), *b = tn_stored_variant(other, i);
        same = a->width == b->width && a->height == b->height &&
               memcmp(a->values, b->values,
                      a->plane_count * tn_picture_area(a) * sizeof *a->values) == 0;
    }
    return same;
}

static char *key_of(const TnLayer *layer, int how)
{
    return g_strdup_printf("%s:%d", layer->picture, how);
}

/* A picture that is held in color serves for each of its channels. */
static TnStoredPicture *picture_of(TnInputs *inputs, const TnLayer *layer, int how, GError **error)
{
    g_autofree char *key = key_of(layer, how), *in_color = key_of(layer, MAX(how, TN_LOAD_RGBA));
    TnStoredPicture *stored = g_hash_table_lookup(inputs->stored, in_color);
    stored = stored ? stored : g_hash_table_lookup(inputs->stored, key);
    if (stored || !check_layer(&inputs->source, layer, error))
        return stored;

    stored = tn_stored_picture_load(&inputs->source, layer, how, error);
    if (!stored)
        return NULL;
    TnStoredPicture *earlier = g_hash_table_lookup(inputs->earlier, key);
    if (earlier && have_same_pixels(earlier, stored)) {
        tn_stored_picture_unref(stored);
        stored = g_atomic_rc_box_acquire(earlier);
    }
    g_hash_table_remove(inputs->earlier, key);
    g_hash_table_insert(inputs->stored, g_steal_pointer(&key), stored);
    return stored;
}

static bool stamps_picture(const TnLayer *layer)
{
    return layer->noise.type != TN_TYPE_INPUT;
}

/* One channel takes a quarter of the memory, so a mask is loaded as that alone. */
static int how_to_load(const TnSettings *settings, const TnLayer *layer)
{
    if (stamps_picture(layer))
        return TN_LOAD_VARIANTS;
    for (const TnLayer *other = settings->layers; other < settings->layers + settings->layer_count;
         other++)
        if (tn_layer_reads_picture(other) && !stamps_picture(other) &&
            g_str_equal(other->picture, layer->picture) &&
            (other->seamless || tn_layer_has_picture_colors(other) ||
             other->picture_channel != layer->picture_channel))
            return TN_LOAD_RGBA;
    return layer->picture_channel;
}

static bool makes_height(const TnSettings *settings, int index)
{
    for (int i = index; i < settings->layer_count; i++) {
        const TnLayer *layer = &settings->layers[i];
        if (tn_span_varies(layer->height) &&
            (i == index || (layer->source.kind == TN_SIGNAL_VALUE && layer->source.layer == index)))
            return true;
    }
    return false;
}

/* False if memory runs out. */
static bool bind_channels(TnInputs *inputs, TnStoredPicture *stored, TnSettings *settings,
                          int index)
{
    static const TnPictureChannel rgba[] = {TN_PICTURE_RED, TN_PICTURE_GREEN, TN_PICTURE_BLUE,
                                            TN_PICTURE_ALPHA};
    TnLayer *layer = &settings->layers[index];
    TnNoise *noise = &layer->noise;
    const bool has_colors = tn_layer_has_picture_colors(layer);
    /* A painted mask is seldom shown small, and release 1.1 reduced it without mipmaps. */
    TnChannelWish wish = {layer->picture_channel, layer->seamless, makes_height(settings, index),
                          has_colors || layer->seamless || noise->picture_repeat > 0 ||
                              noise->in_cell};
    bool bound = (noise->input = tn_stored_channel(stored, wish, &inputs->source)) != NULL;
    wish.is_height = false;
    for (int c = 0; bound && has_colors && c < TN_RGBA; c++) {
        wish.channel = rgba[c];
        bound = (noise->colors[c] = tn_stored_channel(stored, wish, &inputs->source)) != NULL;
    }
    return bound;
}

bool tn_inputs_bind(TnInputs *inputs, TnSettings *settings, GError **error)
{
    for (int i = 0; i < settings->layer_count; i++) {
        TnLayer *layer = &settings->layers[i];
        if (!tn_layer_reads_picture(layer))
            continue;
        TnStoredPicture *stored = picture_of(inputs, layer, how_to_load(settings, layer), error);
        if (!stored)
            return false;
        if (stamps_picture(layer))
            layer->noise.picture_stamp = tn_stored_stamp(stored, layer->picture_channel);
        if (stamps_picture(layer) ? !layer->noise.picture_stamp
                                  : !bind_channels(inputs, stored, settings, i))
            return tn_refuse(error, _("There is not enough memory."));
    }
    return true;
}

bool tn_inputs_misses_shape(TnInputs *inputs, const TnLayer *layer)
{
    if (stamps_picture(layer) || tn_layer_has_picture_colors(layer))
        return false;
    TnStoredPicture *stored = picture_of(inputs, layer, layer->picture_channel, NULL);
    if (!stored || stored->is_opaque || stored->max_alpha == 0)
        return false;
    const TnInput *input = tn_stored_channel(
        stored, (TnChannelWish){.channel = layer->picture_channel}, &inputs->source);
    for (size_t i = 0; input && i < (size_t)input->width * input->height; i++)
        if (input->values[i] >= stored->max_alpha / 8)
            return false;
    return true;
}

char **tn_inputs_warnings(TnInputs *inputs, const TnSettings *settings)
{
    char **warnings = g_new0(char *, settings->layer_count + 1), **next = warnings;
    for (int i = 0; i < settings->layer_count; i++) {
        const TnLayer *layer = &settings->layers[i];
        if (tn_layer_reads_picture(layer) && tn_inputs_misses_shape(inputs, layer))
            *next++ = g_strdup_printf(
                _("The picture that [%s] reads is dark on a transparent ground, so it does next to "
                  "nothing. Paint with white, or read its shape with picture-channel=alpha."),
                layer->name);
    }
    return warnings;
}
