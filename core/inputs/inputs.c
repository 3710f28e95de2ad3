#include "core/inputs/inputs.h"

#include "core/recipe/model/layers.h"

#include <glib/gi18n-lib.h>

struct TnInputs {
    TnInputSource paintings;
    GHashTable *by_name; /* of TnInputs that own their values */
};

bool tn_painting_is_named(const char *painting, const char *name)
{
    g_autofree char *own = g_strdup(painting);
    return g_ascii_strcasecmp(g_strdelimit(g_strstrip(own), " ", '-'), name) == 0;
}

bool tn_painting_serves(const char *painting, const TnLayer *layer)
{
    return tn_layer_is_input(layer) && tn_painting_is_named(painting, layer->name);
}

static bool measure(const TnInputSource *paintings, const char *name, TnInput *input,
                    GError **error)
{
    if (!paintings->measure)
        return tn_refuse(error,
                         _("The layer [%s] is painted by hand, and there is no image to read it "
                           "from."),
                         name);
    if (!paintings->measure(paintings->data, name, &input->width, &input->height))
        return tn_refuse(error,
                         _("The layer [%s] is painted by hand, and the image has no channel or "
                           "layer named \"%s\"."),
                         name, name);
    if (MAX(input->width, input->height) > TN_MAX_INPUT_SIDE)
        return tn_refuse(error,
                         _("\"%s\" has %d × %d pixels, but an input may have %d each way at most."),
                         name, input->width, input->height, TN_MAX_INPUT_SIDE);
    return true;
}

bool tn_inputs_check(const TnInputSource *paintings, const TnSettings *settings, GError **error)
{
    for (int i = 0; i < settings->layer_count; i++) {
        const TnLayer *layer = &settings->layers[i];
        if (tn_layer_is_input(layer) && !measure(paintings, layer->name, &(TnInput){0}, error))
            return false;
    }
    return true;
}

static void free_input(void *input)
{
    g_free((void *)((TnInput *)input)->values);
    g_free(input);
}

TnInputs *tn_inputs_new(const TnInputSource *paintings)
{
    TnInputs *inputs = g_atomic_rc_box_new(TnInputs);
    *inputs =
        (TnInputs){*paintings, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_input)};
    return inputs;
}

TnInputs *tn_inputs_ref(TnInputs *inputs)
{
    return g_atomic_rc_box_acquire(inputs);
}

static void clear_inputs(void *inputs)
{
    g_hash_table_unref(((TnInputs *)inputs)->by_name);
}

void tn_inputs_unref(TnInputs *inputs)
{
    g_atomic_rc_box_release_full(inputs, clear_inputs);
}

static const TnInput *input_named(TnInputs *inputs, const char *name, GError **error)
{
    TnInput *kept = g_hash_table_lookup(inputs->by_name, name);
    const TnInputSource *paintings = &inputs->paintings;
    TnInput input = {0};
    if (kept || !measure(paintings, name, &input, error))
        return kept;

    uint16_t *values = g_malloc0_n((size_t)input.width * input.height, sizeof *values);
    paintings->read(paintings->data, name, input.width, input.height, values);
    input.values = values;
    kept = g_memdup2(&input, sizeof input);
    g_hash_table_insert(inputs->by_name, g_strdup(name), kept);
    return kept;
}

bool tn_inputs_bind(TnInputs *inputs, TnSettings *settings, GError **error)
{
    for (int i = 0; i < settings->layer_count; i++) {
        TnLayer *layer = &settings->layers[i];
        if (!tn_layer_is_input(layer))
            continue;
        layer->noise.input = input_named(inputs, layer->name, error);
        if (!layer->noise.input)
            return false;
    }
    return true;
}
