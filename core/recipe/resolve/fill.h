/* From what was set to what is in force: defaults, four noises, variation and scale. Nothing is
 * checked here. Private to core/recipe. */
#ifndef TN_FILL_H
#define TN_FILL_H

#include "core/recipe/model/store.h"
#include "core/surface/maps.h"

/* `section` is one that tn_section_for() gave. These are as the artist sees them, unscaled. */
double tn_number_in_force(const TnRecipe *recipe, int section, const TnSetting *setting);
const void *tn_compound_in_force(const TnRecipe *recipe, int section, const TnSetting *setting);

/* A compound setting's default for the layer "base" or for a group; or NULL. */
const void *tn_layer_default(const TnRecipe *recipe, int section, const TnSetting *setting);

/* A zeroed layer gets the section's own settings, with no scale and nothing of its groups'. */
void tn_fill_layer(const TnRecipe *recipe, int section, TnLayer *layer);

TnSettings *tn_fill_settings(const TnRecipe *recipe, TnDestination destination);

static inline bool tn_has_four_noises(const TnSettings *settings)
{
    return tn_map_needs(&settings->map) & TN_NEEDS_FOUR_NOISES;
}

/* The section that one of the settings' layers came from. */
int tn_section_of_layer(const TnRecipe *recipe, const TnSettings *settings, int layer);

#endif
