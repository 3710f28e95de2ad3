#include "core/recipe/resolve/fill.h"

#include <string.h>

/* Choices are written into the core's enums as ints. */
G_STATIC_ASSERT(sizeof(TnType) == sizeof(int));

#define IS_FIELD(setting, field)                                                                   \
    ((setting)->home == TN_HOME_NOISE && (setting)->offset == offsetof(TnNoise, field))

static bool is_channel(const TnRecipe *recipe, int section)
{
    return !recipe->layered && section != TN_WHOLE_RECIPE;
}

/* `noise` holds the section's settings from the rows above this one. */
static double number_given(const TnRecipe *recipe, int section, const TnSetting *setting,
                           const TnNoise *noise)
{
    const TnSlot *own = tn_slot(recipe, section, setting);
    const TnSlot *whole = tn_slot(recipe, TN_WHOLE_RECIPE, setting);

    if (own->is_set)
        return own->number;
    if (!whole->is_set && setting->derive)
        return setting->derive(
            &(TnContext){noise, tn_section_layer_name(recipe, section), recipe->layered});

    const double value = whole->is_set ? whole->number : setting->fallback;
    if (!is_channel(recipe, section))
        return value;
    if (IS_FIELD(setting, seed))
        return tn_channel_seed((uint32_t)value, section);
    if (IS_FIELD(setting, frequency) || IS_FIELD(setting, frequency_z))
        return value * (1 << section);
    return value;
}

const void *tn_compound_in_force(const TnRecipe *recipe, int section, const TnSetting *setting)
{
    static const TnCompound none;
    const TnSlot *own = tn_slot(recipe, section, setting);
    const TnSlot *whole = tn_slot(recipe, TN_WHOLE_RECIPE, setting);

    if (own->is_set || whole->is_set)
        return own->is_set ? own->compound : whole->compound;
    if (setting->base_default && strcmp(tn_section_layer_name(recipe, section), TN_BASE_LAYER) == 0)
        return setting->base_default;
    return setting->compound_default ? setting->compound_default : &none;
}

static void store_number(const TnSetting *setting, void *field, double value)
{
    if (setting->kind == TN_KIND_NUMBER)
        *(double *)field = value;
    else if (setting->kind == TN_KIND_SEED)
        *(uint32_t *)field = (uint32_t)value;
    else if (setting->kind == TN_KIND_BOOLEAN)
        *(bool *)field = value != 0;
    else
        *(int *)field = (int)value;
}

/* Fills `owner` with the settings that have this home. */
static void fill_home(const TnRecipe *recipe, int section, TnHome home, void *owner,
                      const TnNoise *noise)
{
    TN_EACH_SETTING(setting)
    {
        if (setting->home != home)
            continue;
        void *field = (char *)owner + setting->offset;
        if (tn_setting_is_compound(setting))
            memcpy(field, tn_compound_in_force(recipe, section, setting),
                   tn_compound_size(setting->kind));
        else
            store_number(setting, field, number_given(recipe, section, setting, noise));
    }
}

double tn_number_in_force(const TnRecipe *recipe, int section, const TnSetting *setting)
{
    TnNoise noise = {0};

    if (setting->derive)
        fill_home(recipe, section, TN_HOME_NOISE, &noise, &noise);
    return number_given(recipe, section, setting, &noise);
}

static double number_of(const TnRecipe *recipe, int section, const char *key, const TnNoise *noise)
{
    return number_given(recipe, section, tn_setting_find(key), noise);
}

/* Scaling stops at the limits of the setting `key`, or where the value already lies past them. */
static double scaled(double value, double factor, const char *key)
{
    if (factor == 1)
        return value;
    const TnSetting *limits = tn_setting_find(key);
    return CLAMP(value * factor, MIN(limits->min, value), MAX(limits->max, value));
}

static void scale_layer(TnLayer *layer, double scale, double scale_z)
{
    TnNoise *noise = &layer->noise;

    noise->scale = scale;
    noise->frequency = scaled(noise->frequency, scale, "frequency");
    noise->frequency_z = scaled(noise->frequency_z, scale * scale_z, "frequency-z");
    noise->warp_frequency = scaled(noise->warp_frequency, scale, "frequency");
    layer->warp_x = scaled(layer->warp_x, 1 / scale, "warp-x");
    layer->warp_y = scaled(layer->warp_y, 1 / scale, "warp-y");
    layer->reach = MIN(layer->reach / scale, tn_setting_find("reach")->max);
}

int tn_section_of_layer(const TnRecipe *recipe, const TnSettings *settings, int layer)
{
    return recipe->layered || tn_has_four_noises(settings) ? layer : TN_WHOLE_RECIPE;
}

static void fill_layer(const TnRecipe *recipe, int section, int index, TnLayer *layer)
{
    const char *name = section == TN_WHOLE_RECIPE ? TN_BASE_LAYER : recipe->sections[section]->name;

    g_strlcpy(layer->name, name, sizeof layer->name);
    fill_home(recipe, section, TN_HOME_NOISE, &layer->noise, &layer->noise);
    fill_home(recipe, section, TN_HOME_LAYER, layer, &layer->noise);
    if (!*layer->picture)
        g_strlcpy(layer->picture, name, sizeof layer->picture);
    if (layer->color_by.kind == TN_SIGNAL_NONE) {
        layer->color_by.kind = TN_SIGNAL_VALUE;
        layer->color_by.layer = index;
    }

    const uint32_t variation = (uint32_t)number_of(recipe, section, "variation", &layer->noise);
    if (!is_channel(recipe, section))
        layer->noise.seed += variation;
    else if (!tn_slot(recipe, section, tn_setting_find("seed"))->is_set)
        layer->noise.seed = tn_channel_seed(
            (uint32_t)number_of(recipe, TN_WHOLE_RECIPE, "seed", NULL) + variation, section);
}

void tn_fill_settings(const TnRecipe *recipe, TnDestination destination, TnSettings *settings)
{
    const double scale = number_of(recipe, TN_WHOLE_RECIPE, "scale", NULL);
    const double scale_z = number_of(recipe, TN_WHOLE_RECIPE, "scale-z", NULL);
    TnNoise noise = {0};

    /* Padding too, so that callers may compare settings as bytes. */
    memset(settings, 0, sizeof *settings);
    fill_home(recipe, TN_WHOLE_RECIPE, TN_HOME_NOISE, &noise, &noise);
    fill_home(recipe, TN_WHOLE_RECIPE, TN_HOME_SETTINGS, settings, &noise);
    if (destination.gray && !tn_slot(recipe, TN_WHOLE_RECIPE, tn_setting_find("output"))->is_set)
        settings->map.output = TN_OUTPUT_HEIGHT;
    settings->relief /= scale;

    settings->layer_count = recipe->layered || tn_has_four_noises(settings) ? recipe->count : 1;
    for (int i = 0; i < settings->layer_count; i++) {
        TnLayer *layer = &settings->layers[i];
        fill_layer(recipe, tn_section_of_layer(recipe, settings, i), i, layer);
        scale_layer(layer, scale, scale_z);
        if (tn_map_needs(&settings->map) & (TN_NEEDS_FOUR_NOISES | TN_NEEDS_CURL)) {
            /* These show bare noises, and there is no surface to read. */
            memset(&layer->source, 0, sizeof layer->source);
            memset(&layer->warp_by, 0, sizeof layer->warp_by);
        }
        if (destination.stack)
            layer->noise.dimensions = 3;
    }
}
