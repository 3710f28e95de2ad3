/* The preview's pictures, against the core's render of each map alone. */
#include "core/preview/view-list.h"
#include "tests/preview/requests.h"

enum { SIDE = 48 };

static const TnFrame SQUARE = {.width = SIDE, .height = SIDE};
static const TnViewport ROOM = {SIDE, SIDE, 1, false};

static void test_any_view_is_a_box_of_the_tile(void)
{
    static const char *const RECIPES[] = {"type=perlin", "range=full", "output=rgba tile=false",
                                          LAYERED, LAYERED "output=normal antialias=2"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int run = 0; run < 60; run++) {
        TnFrame tile = {.width = g_rand_int_range(random, 1, 150),
                        .height = g_rand_int_range(random, 1, 150),
                        .depth = run % 2 * 3};
        TnViewport viewport = {g_rand_int_range(random, 3, 120), g_rand_int_range(random, 3, 120),
                               g_rand_int_range(random, 1, 4), g_rand_boolean(random)};
        TnViewRequest view_request = {.show = run % 5 == 2 ? TN_SHOW_CHANNEL + 2 : TN_SHOW_RESULT};
        g_auto(TnRenderRequest) request =
            make_request(RECIPES[run % 5], view_request, tile, run % 2 * 2, viewport);
        g_autoptr(TnRenderResult) result = render_request(&request);
        assert_shows(result->map, &request, RECIPES[run % 5]);

        TnLayout layout = tn_layout(&tile, &viewport);
        g_assert_cmpint(layout.width, <=, viewport.width);
        g_assert_cmpint(layout.height, <=, viewport.height);
        g_autoptr(TnRenderResult) draft =
            tn_render_result_new_draft(&request, 8, NULL, &(TnJob){0});
        g_assert_cmpint(MAX(draft->map->width, draft->map->height), <=, 8);
    }
}

static void test_actual_size_looks_where_tiles_meet(void)
{
    g_auto(TnRenderRequest) request =
        make_request("", (TnViewRequest){.show = TN_SHOW_RESULT},
                     (TnFrame){.width = 1000, .height = 600}, 0, (TnViewport){200, 100, 2, true});
    TnBox expected = {900, 550, 200, 100, 0};
    g_assert_cmpmem(&request.box, sizeof request.box, &expected, sizeof expected);
}

static void test_every_map_is_offered_and_shown(void)
{
    g_autoptr(TnRecipe) recipe = parse(LAYERED);
    g_autoptr(TnSettings) resolved = tn_recipe_resolve(recipe, (TnDestination){0}, NULL);
    TnViewList views = tn_view_list(recipe, resolved, true, false);
    int maps = 0;
    for (int output = 0; output < TN_OUTPUT_COUNT; output++) {
        g_autofree char *text = g_strdup_printf(LAYERED "output=%s", tn_map_kind(output)->name);
        g_autoptr(TnRecipe) alone = tn_recipe_parse(text, -1, NULL);
        g_autoptr(TnSettings) settings =
            alone ? tn_recipe_resolve(alone, (TnDestination){0}, NULL) : NULL;
        bool exists = output != TN_OUTPUT_PACK && settings;
        g_assert_cmpint(tn_view_list_has(&views, TN_SHOW_MAP + output), ==, exists);
        if (!exists)
            continue;
        g_auto(TnRenderRequest) request = make_square_request(LAYERED, TN_SHOW_MAP + output, SIDE);
        g_autoptr(TnRenderResult) result = render_request(&request);
        assert_shows(result->map, &request, text);
        maps++;
    }
    g_assert_cmpint(maps, >=, 11);
}

static void test_every_view_on_views_can_be_shown(void)
{
    static const char *const RECIPES[] = {
        "",          "type=perlin output=normal", "output=rgba", "output=density",
        "type=curl", "type=curl output=vector",   "range=raw",   "type=perlin output=mortar",
        (LAYERED)};
    for (size_t i = 0; i < G_N_ELEMENTS(RECIPES); i++) {
        g_autoptr(TnRecipe) recipe = parse(RECIPES[i]);
        g_autoptr(TnSettings) resolved = tn_recipe_resolve(recipe, (TnDestination){0}, NULL);
        TnViewList views = tn_view_list(recipe, resolved, false, true);
        for (int entry = 0; entry < views.count; entry++) {
            g_auto(TnRenderRequest) request =
                make_square_request(RECIPES[i], views.shows[entry], SIDE);
            g_autoptr(TnRenderResult) draft =
                tn_render_result_new_draft(&request, 8, NULL, &(TnJob){0});
            g_assert_nonnull(draft);
        }
    }
}

static void assert_holds(const guint8 *bytes, int stride, const char *output)
{
    g_autofree char *text = g_strdup_printf(LAYERED "output=%s", output);
    size_t channels = 0;
    g_autofree guint8 *map = render_tile(text, &SQUARE, 0, &channels);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
        g_assert_cmpmem(bytes + i * stride, channels, map + i * channels, channels);
}

static void test_a_material_is_its_maps_with_green_up(void)
{
    static const char *const PACKED[TN_TEXTURE_PACKS][2] = {
        {"color", "metallic"}, {"normal", "roughness"}, {"emission", "occlusion"}};
    g_auto(TnRenderRequest) request =
        make_square_request(LAYERED "y-axis=down output=mortar", TN_SHOW_LIT, SIDE);
    g_autoptr(TnRenderResult) result = render_request(&request);
    for (int pack = 0; pack < TN_TEXTURE_PACKS; pack++) {
        const guint8 *bytes = (const guint8 *)result->material->packs[pack];
        assert_holds(bytes, 4, PACKED[pack][0]);
        assert_holds(bytes + 3, 4, PACKED[pack][1]);
    }
    assert_holds(result->material->heights, 1, "height");
}

static void test_a_layer_and_its_mask_are_seen_alone(void)
{
    const char *text =
        "[base] type=billow gradient=0:#000 [stain] type=perlin variation=0 mask=-base";
    g_auto(TnRenderRequest) layer =
        make_request(text, (TnViewRequest){.show = TN_SHOW_LAYER, .layer = 1}, SQUARE, 0, ROOM);
    g_autoptr(TnRenderResult) value = render_request(&layer);
    assert_shows(value->map, &layer, "type=perlin");

    g_auto(TnRenderRequest) mask =
        make_request(text, (TnViewRequest){.show = TN_SHOW_MASK, .layer = 1}, SQUARE, 0, ROOM);
    g_autoptr(TnRenderResult) share = render_request(&mask);
    assert_shows(share->map, &mask, "type=billow invert=true");

    g_auto(TnRenderRequest) over = make_request(
        text, (TnViewRequest){.show = TN_SHOW_TINTED_MASK, .layer = 1}, SQUARE, 0, ROOM);
    g_autoptr(TnRenderResult) tinted = render_request(&over);
    const guint8 *color = (const guint8 *)tinted->material->packs[TN_PACK_COLOR_METALLIC];
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
        g_assert_cmpfloat_with_epsilon(color[4 * i], 0.55 * (share->map->pixels[i] & 255), 1);
}

static void test_a_cloud_is_the_stacks_density(void)
{
    TnFrame stack = {.width = 20, .height = 12, .depth = 7};
    g_auto(TnRenderRequest) request =
        make_request("output=rgba", (TnViewRequest){.show = TN_SHOW_CLOUD}, stack, 3, ROOM);
    g_autoptr(TnRenderResult) result = render_request(&request);
    g_assert_cmpint(result->volume->depth, ==, 7);
    for (int slice = 0; slice < 7; slice++) {
        size_t channels = 0;
        g_autofree guint8 *density = render_tile("output=density", &stack, slice, &channels);
        g_assert_cmpmem(result->volume->densities + slice * 240, 240, density, 240);
    }

    stack = (TnFrame){.width = 1024, .height = 256, .depth = 512};
    tn_render_request_fit(&request, &stack, 0, &ROOM);
    g_assert_cmpint(request.frame.width, ==, 4 * request.frame.height);
    g_assert_cmpint(request.frame.width, ==, 2 * request.frame.depth);
    g_assert_cmpint(request.frame.width, <=, 128);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/view/box-of-the-tile", test_any_view_is_a_box_of_the_tile);
    g_test_add_func("/view/where-tiles-meet", test_actual_size_looks_where_tiles_meet);
    g_test_add_func("/show/every-map", test_every_map_is_offered_and_shown);
    g_test_add_func("/show/every-view", test_every_view_on_views_can_be_shown);
    g_test_add_func("/show/material", test_a_material_is_its_maps_with_green_up);
    g_test_add_func("/show/layer-and-mask", test_a_layer_and_its_mask_are_seen_alone);
    g_test_add_func("/show/cloud", test_a_cloud_is_the_stacks_density);
    return g_test_run();
}
