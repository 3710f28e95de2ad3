/* Keeps the latest resolved settings alive, so that tests need not free them. */
#ifndef TN_TESTS_KEPT_SETTINGS_H
#define TN_TESTS_KEPT_SETTINGS_H

#include "core/recipe/recipe.h"

/* The text must be sound. The result lasts until 64 more have been made. */
static inline TnSettings *kept_settings(const char *text, TnDestination destination)
{
    static TnSettings *kept[64];
    static size_t made;
    g_autoptr(GError) error = NULL;
    g_autoptr(TnRecipe) recipe = tn_recipe_parse(text, -1, &error);
    TnSettings **place = &kept[made++ % G_N_ELEMENTS(kept)];

    tn_settings_unref(*place);
    *place = recipe ? tn_recipe_resolve(recipe, destination, &error) : NULL;
    if (!*place)
        g_error("%s: %s", text, error->message);
    return *place;
}

#endif
