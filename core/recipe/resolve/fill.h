/* From what was set to what is in force: defaults, four noises, variation and scale. Nothing is
 * checked here. Private to core/recipe. */
#ifndef TN_FILL_H
#define TN_FILL_H

#include "core/recipe/model/store.h"
#include "core/surface/maps.h"

/* `section` is one that tn_section_for() gave. These are as the artist sees them, unscaled. */
double tn_number_in_force(const TnRecipe *recipe, int section, const TnSetting *setting);
const void *tn_compound_in_force(const TnRecipe *recipe, int section, const TnSetting *setting);

void tn_fill_settings(const TnRecipe *recipe, TnDestination destination, TnSettings *settings);

/* The section that one of the settings' layers came from. */
int tn_section_of_layer(const TnRecipe *recipe, const TnSettings *settings, int layer);

static inline bool tn_has_four_noises(const TnSettings *settings)
{
    return tn_map_needs(&settings->map) & TN_NEEDS_FOUR_NOISES;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnSettings, g_free)

#endif
