#include "core/recipe/resolve/fill.h"

#include "core/noise/sources/table.h"
#include "core/recipe/model/layers.h"
#include "core/recipe/resolve/tint.h"
#include "core/surface/filters/filter.h"

#include <string.h>

/* Choices are written into the core's enums as ints. */
G_STATIC_ASSERT(sizeof(TnType) == sizeof(int));

/* A picture that starts with a material is as deep as that material. */
static double default_relief(const TnRecipe *recipe)
{
    for (int i = 0; i < recipe->count; i++) {
        const TnSpan *height = tn_compound_in_force(recipe, i, TN_SETTING(HEIGHT));
        const TnSlot *enabled = tn_slot(recipe, i, TN_SETTING(ENABLED));
        if (!height->set || (enabled->is_set && !enabled->number) ||
            tn_recipe_layer_depth(recipe, i) > 0)
            continue;
        const TnSlot *relief = tn_slot(recipe, i, TN_SETTING(MATERIAL_RELIEF));
        const TnSlot *scale = tn_slot(recipe, i, TN_SETTING(MATERIAL_SCALE));
        if (!tn_recipe_layer_is_group(recipe, i))
            break;
        return MIN((relief->is_set ? relief->number : TN_SETTING(RELIEF)->default_number) /
                       (scale->is_set ? scale->number : 1),
                   TN_SETTING(RELIEF)->max);
    }
    return TN_SETTING(RELIEF)->default_number;
}

/* `noise` holds the section's settings from the rows above this one. */
static double number_given(const TnRecipe *recipe, int section, const TnSetting *setting,
                           const TnNoise *noise)
{
    const int holder = tn_section_in_force(recipe, section, setting);
    const TnSlot *slot = tn_slot(recipe, holder, setting);

    if (!slot->is_set && setting->group_default && tn_recipe_layer_is_group(recipe, holder))
        return *(const double *)setting->group_default;
    if (!slot->is_set && setting == TN_SETTING(RELIEF))
        return default_relief(recipe);
    if (!slot->is_set && setting->derive)
        return setting->derive(
            &(TnContext){noise, tn_section_layer_name(recipe, section), recipe->is_plain});

    const double value = slot->is_set ? slot->number : setting->default_number;
    if (!tn_section_is_channel(section) || holder == section)
        return value;
    /* Each of four noises has its own seed, and is twice as fine as the one before. */
    const int channel = section - TN_NOISE_OF_CHANNEL(0);
    if (setting == TN_SETTING(SEED))
        return tn_channel_seed((uint32_t)value, channel);
    if (setting == TN_SETTING(FREQUENCY) || setting == TN_SETTING(FREQUENCY_Z))
        return value * (1 << channel);
    return value;
}

const void *tn_layer_default(const TnRecipe *recipe, int section, const TnSetting *setting)
{
    if (!setting->base_default && !setting->group_default)
        return NULL;
    if (tn_recipe_layer_is_group(recipe, section))
        return setting->group_default;
    return strcmp(tn_section_layer_name(recipe, section), TN_BASE_LAYER) == 0
               ? setting->base_default
               : NULL;
}

const void *tn_compound_in_force(const TnRecipe *recipe, int section, const TnSetting *setting)
{
    static const TnCompound none;
    const TnSlot *slot = tn_slot(recipe, tn_section_in_force(recipe, section, setting), setting);
    const void *value = slot->is_set ? slot->compound : tn_layer_default(recipe, section, setting);

    return value ? value : setting->compound_default ? setting->compound_default : &none;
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
    TN_EACH_SETTING (setting) {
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

/* For a setting whose default reads no other. */
static double number_of(const TnRecipe *recipe, int section, const TnSetting *setting)
{
    return number_given(recipe, section, setting, NULL);
}

/* Scaling stops at the setting's limits, or where the value already lies past them. */
static double scaled(double value, double factor, const TnSetting *limits)
{
    if (factor == 1)
        return value;
    return CLAMP(value * factor, MIN(limits->min, value), MAX(limits->max, value));
}

static void scale_layer(TnLayer *layer, double scale, double scale_z)
{
    TnNoise *noise = &layer->noise;

    noise->scale = scale;
    noise->frequency = scaled(noise->frequency, scale, TN_SETTING(FREQUENCY));
    noise->frequency_z = scaled(noise->frequency_z, scale * scale_z, TN_SETTING(FREQUENCY_Z));
    noise->warp_frequency = scaled(noise->warp_frequency, scale, TN_SETTING(FREQUENCY));
    layer->warp_x = scaled(layer->warp_x, 1 / scale, TN_SETTING(WARP_X));
    layer->warp_y = scaled(layer->warp_y, 1 / scale, TN_SETTING(WARP_Y));
    layer->reach = MIN(layer->reach / scale, TN_SETTING(REACH)->max);
    for (TnFilterSettings *filter = layer->filters; filter < layer->filters + TN_FILTER_COUNT;
         filter++)
        filter->amount = CLAMP(filter->amount / scale, -TN_MAX_FILTER_AMOUNT, TN_MAX_FILTER_AMOUNT);
}

int tn_section_of_layer(const TnRecipe *recipe, const TnSettings *settings, int layer)
{
    return recipe->is_plain && tn_has_four_noises(settings) ? TN_NOISE_OF_CHANNEL(layer) : layer;
}

static void fill_in_cell(TnLayer *layer)
{
    if (layer->in_cell.kind == TN_SIGNAL_NONE)
        return;
    layer->in_cell.kind = TN_SIGNAL_LOCAL;
    layer->noise.in_cell = tn_layer_has_noise(layer) && tn_source(layer->noise.type)->fits_in_cells;
}

void tn_fill_layer(const TnRecipe *recipe, int section, TnLayer *layer)
{
    const bool is_channel = tn_section_is_channel(section);

    g_strlcpy(layer->name, tn_section(recipe, section)->name, sizeof layer->name);
    fill_home(recipe, section, TN_HOME_NOISE, &layer->noise, &layer->noise);
    fill_home(recipe, section, TN_HOME_LAYER, layer, &layer->noise);
    if (!*layer->picture)
        g_strlcpy(layer->picture, is_channel ? layer->name : tn_section_layer_name(recipe, section),
                  sizeof layer->picture);
    if (layer->color_by.kind == TN_SIGNAL_NONE) {
        layer->color_by.kind = TN_SIGNAL_VALUE;
        layer->color_by.layer = is_channel ? section - TN_NOISE_OF_CHANNEL(0) : section;
    }
    tn_tint_layer(tn_compound_in_force(recipe, section, TN_SETTING(TINT)), layer);

    const uint32_t variation = (uint32_t)number_of(recipe, section, TN_SETTING(VARIATION));
    if (!is_channel)
        layer->noise.seed += variation;
    else if (!tn_slot(recipe, section, TN_SETTING(SEED))->is_set)
        layer->noise.seed = tn_channel_seed(
            (uint32_t)number_of(recipe, TN_WHOLE_RECIPE, TN_SETTING(SEED)) + variation,
            section - TN_NOISE_OF_CHANNEL(0));
    if (tn_recipe_layer_is_group(recipe, section))
        layer->inner_count = tn_recipe_inner_count(recipe, section);
    fill_in_cell(layer);
}

/* What a group, or the whole picture, hands down to its layers. */
typedef struct {
    double scale, scale_z;
    uint32_t seed;
} Inherited;

static Inherited inherited_from(const TnRecipe *recipe, int group, Inherited outer)
{
    return (Inherited){outer.scale * number_of(recipe, group, TN_SETTING(MATERIAL_SCALE)),
                       outer.scale_z * number_of(recipe, group, TN_SETTING(MATERIAL_SCALE_Z)),
                       outer.seed + (uint32_t)number_of(recipe, group, TN_SETTING(MATERIAL_SEED)) +
                           (uint32_t)number_of(recipe, group, TN_SETTING(VARIATION))};
}

/* A group's tint recolors its layers, but for those that only lighten or darken others. */
static void apply_group_tints(const TnRecipe *recipe, const TnSettings *settings, TnLayer *layer)
{
    for (int group = layer->group; group != TN_NO_GROUP && layer->color_blend == TN_COLOR_NORMAL;
         group = settings->layers[group].group)
        tn_tint_layer(tn_compound_in_force(recipe, group, TN_SETTING(TINT)), layer);
}

static void fill_layers(const TnRecipe *recipe, Inherited whole, TnSettings *settings)
{
    Inherited inherited[TN_MAX_RECIPE_LAYERS] = {[TN_NO_GROUP] = whole};

    /* From the top, so that each group comes before its layers. */
    for (int i = settings->layer_count - 1; i >= 0; i--) {
        TnLayer *layer = &settings->layers[i];
        tn_fill_layer(recipe, tn_section_of_layer(recipe, settings, i), layer);
        const Inherited outer = inherited[layer->group];
        layer->noise.seed += outer.seed;
        scale_layer(layer, outer.scale, outer.scale_z);
        apply_group_tints(recipe, settings, layer);
        if (!tn_layer_is_group(layer))
            continue;
        inherited[i] = inherited_from(recipe, i, outer);
        layer->inner_relief =
            number_of(recipe, i, TN_SETTING(MATERIAL_RELIEF)) / inherited[i].scale;
        for (int inner = i - layer->inner_count; inner < i; inner++)
            settings->layers[inner].group = i;
    }
}

TnSettings *tn_fill_settings(const TnRecipe *recipe, TnDestination destination)
{
    const bool falls_back =
        destination.gray && !tn_slot(recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT))->is_set;
    const TnOutput output =
        falls_back ? TN_OUTPUT_HEIGHT
                   : (TnOutput)tn_number_in_force(recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT));
    const unsigned needs = tn_map_kind(output)->needs;
    const Inherited whole = {number_of(recipe, TN_WHOLE_RECIPE, TN_SETTING(SCALE)),
                             number_of(recipe, TN_WHOLE_RECIPE, TN_SETTING(SCALE_Z)), 0};
    TnSettings *settings = tn_settings_new(
        recipe->is_plain && needs & TN_NEEDS_FOUR_NOISES ? TN_MAX_CHANNELS : recipe->count);

    if (!settings)
        g_error("Out of memory");
    fill_home(recipe, TN_WHOLE_RECIPE, TN_HOME_SETTINGS, settings, &(TnNoise){0});
    settings->map.output = output;
    settings->relief /= whole.scale;
    fill_layers(recipe, whole, settings);
    for (TnLayer *layer = settings->layers; layer < settings->layers + settings->layer_count;
         layer++) {
        if (needs & (TN_NEEDS_FOUR_NOISES | TN_NEEDS_CURL)) {
            /* These show bare noises, and there is no surface to read. */
            memset(&layer->source, 0, sizeof layer->source);
            memset(&layer->warp_by, 0, sizeof layer->warp_by);
        }
        /* Raw values and vectors have no tone for filters to come before. */
        for (int i = 0;
             (layer->noise.range == TN_RANGE_RAW || needs & TN_NEEDS_CURL) && i < TN_FILTER_COUNT;
             i++)
            layer->filters[i].amount = 0;
        if (destination.stack)
            layer->noise.dimensions = 3;
    }
    return settings;
}
