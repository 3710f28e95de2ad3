#include "core/recipe/schema/tabs.h"

#include <glib/gi18n-lib.h>

static const TnTabInfo TABS[TN_TAB_COUNT] = {
    {TN_CATEGORY_MAIN, "tab-noise", N_("Noise"), N_("The kind of noise, and its size and detail")},
    {TN_CATEGORY_PATTERN, "tab-shape", N_("Shape"), N_("What is particular to this kind of noise")},
    {TN_CATEGORY_SPACE, "tab-space", N_("Space"), N_("Stretch, turn and bend the noise")},
    {TN_CATEGORY_TONE, "tab-tone", N_("Tone"), N_("Contrast, curve and bands")},
    {TN_CATEGORY_COLOR, "tab-color", N_("Color"), N_("The colors that the noise takes")},
    {TN_CATEGORY_SURFACE, "tab-surface", N_("Surface"), N_("Height, roughness, metal and glow")},
    {TN_CATEGORY_MASK, "tab-mask", N_("Mask"), N_("Where the layer acts")},
    {TN_CATEGORY_FILTERS, "tab-filters", N_("Filters"), N_("Grow, bevel, chip, drip and blur")},
    {TN_CATEGORY_OUTPUT, "tab-output", N_("Output"), NULL},
};

const TnTabInfo *tn_tab(TnTab tab)
{
    return &TABS[tab];
}

TnTab tn_setting_tab(const TnSetting *setting)
{
    if (setting->scope == TN_SCOPE_PICTURE && setting->category != TN_CATEGORY_MAIN)
        return TN_TAB_OUTPUT;
    for (TnTab tab = 0; tab < TN_TAB_COUNT; tab++)
        if (TABS[tab].category == setting->category)
            return tab;
    return TN_TAB_SHAPE;
}
