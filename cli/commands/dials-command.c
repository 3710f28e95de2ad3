/* tilenoise dials: each dial of a recipe, and its value. */
#include "cli/arguments.h"
#include "cli/cli.h"
#include "core/recipe/model/dials.h"
#include "core/recipe/model/layers.h"

#include <stdio.h>

/* A group's dial is named as it is set: plaster.dial:wear. */
static void print_dials(const TnRecipe *recipe, int group)
{
    for (int i = 0; i < tn_recipe_dial_count(recipe, group); i++) {
        const TnDial *dial = tn_recipe_dial(recipe, group, i);
        g_autofree char *value = tn_dial_to_text(dial);
        g_autofree char *name =
            group == TN_WHOLE_RECIPE
                ? g_strdup(dial->name)
                : g_strconcat(tn_recipe_layer_name(recipe, group), ".dial:", dial->name, NULL);
        printf("%-20s %s\n", name, value);
    }
}

bool tn_cli_dials(const TnArguments *arguments, GError **error)
{
    g_autoptr(TnRecipe) recipe = tn_cli_read_recipe(arguments->words, error);

    for (int group = TN_WHOLE_RECIPE; recipe && group < tn_recipe_n_layers(recipe); group++)
        print_dials(recipe, group);
    return recipe != NULL;
}
