/* Renders a recipe small, for tests that look at its pixels. */
#ifndef TN_TESTS_RECIPE_PICTURE_H
#define TN_TESTS_RECIPE_PICTURE_H

#include "core/parallel/parallel-render.h"
#include "core/recipe/recipe.h"

/* The floats of the frame's last slice, or NULL if the recipe's settings conflict. */
static inline GArray *render_picture(const TnRecipe *recipe, const TnFrame *frame)
{
    const TnJob job = {.threads = 1};
    g_autoptr(TnSettings) settings =
        tn_recipe_resolve(recipe, (TnDestination){.stack = frame->depth > 0}, NULL);
    if (!settings)
        return NULL;

    const int row = frame->width * tn_map_channels(&settings->map);
    GArray *values =
        g_array_set_size(g_array_new(FALSE, FALSE, sizeof(float)), row * frame->height);
    const TnBox box = {0, 0, frame->width, frame->height, MAX(frame->depth - 1, 0)};
    const TnPixels pixels = {values->data, row * sizeof(float), TN_SAMPLE_FLOAT};
    g_autoptr(TnPlan) plan = tn_parallel_plan(settings, frame, NULL, &job, NULL);
    g_assert_true(plan && tn_render(plan, &box, &pixels, NULL));
    return values;
}

#endif
