/* Renders a recipe small, for tests that look at its pixels. */
#ifndef TN_TESTS_RECIPE_PICTURE_H
#define TN_TESTS_RECIPE_PICTURE_H

#include "core/inputs/inputs.h"
#include "core/parallel/parallel-render.h"
#include "core/recipe/recipe.h"

static inline bool has_picture(void *data G_GNUC_UNUSED, const TnLayer *layer G_GNUC_UNUSED,
                               GError **error G_GNUC_UNUSED)
{
    return true;
}

/* Speckles with 8 bits, which depend on the picture's name. */
static inline bool load_picture(void *data G_GNUC_UNUSED, const char *name, TnInputLoader *loader,
                                GError **error)
{
    enum { WIDTH = 24, HEIGHT = 21 };
    uint32_t bits = g_str_hash(name);
    bool begun = tn_input_loader_begin(loader, WIDTH, HEIGHT, error);
    for (int i = 0; begun && i < WIDTH * HEIGHT; i++) {
        uint16_t rgba[TN_RGBA];
        bits = bits * 1664525 + 1013904223;
        for (int c = 0; c < TN_RGBA; c++)
            rgba[c] = (bits >> 8 * c & 0xff) * 257;
        tn_input_loader_put(loader, rgba, 1, i % WIDTH, i / WIDTH, 1, 0);
    }
    return begun;
}

/* The floats of the frame's last slice, or NULL if the recipe's settings conflict. */
static inline GArray *render_picture(const TnRecipe *recipe, const TnFrame *frame)
{
    const TnJob job = {.threads = 1};
    g_autoptr(TnSettings) settings =
        tn_recipe_resolve(recipe, (TnDestination){.stack = frame->depth > 0}, NULL);
    if (!settings)
        return NULL;

    g_autoptr(TnInputs) inputs =
        tn_inputs_new(&(TnInputSource){.check = has_picture, .load = load_picture});
    g_assert_true(tn_inputs_bind(inputs, settings, NULL));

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
