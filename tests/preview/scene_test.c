/* The lit views of made-up materials and volumes, against what optics and geometry demand. */
#include "core/preview/scene/cloud.h"
#include "core/preview/scene/flat.h"
#include "core/preview/scene/solids.h"

#include <string.h>

enum { SIDE = 96, MIDDLE = SIDE / 2, RED = 16, GREEN = 8, BLUE = 0 };

typedef struct {
    guint8 color[3], metallic, normal[3], roughness, emission[3], occlusion, height;
} Spot;

static const Spot MATTE = {{128, 128, 128}, 0, {128, 128, 255}, 255, {0}, 255, 128};
static const TnJob ALONE = {.threads = 1};

static void paint(TnTextures *material, int x, int y, Spot position)
{
    size_t at = (size_t)y * material->width + x;
    for (int pack = 0; pack < TN_TEXTURE_PACKS; pack++)
        memcpy(material->packs[pack] + at, (const guint8 *)&position + 4 * pack, 4);
    material->heights[at] = position.height;
}

static TnTextures *uniform(Spot position, int width, int height)
{
    TnTextures *material = tn_textures_new(width, height);
    for (int i = 0; i < width * height; i++)
        paint(material, i % width, i / width, position);
    return material;
}

static TnScene scene_of(TnSceneShape shape, TnLight light)
{
    return (TnScene){shape, SIDE, SIDE, 1, light, {0, shape == TN_SCENE_PLANE ? 0.5 : 0}, 0.5};
}

static TnFramebuffer *draw(TnTextures *material, TnScene scene)
{
    if (scene.shape == TN_SCENE_FLAT)
        return tn_draw_flat(material, scene.light, &ALONE);
    if (!material->level_count)
        tn_textures_make_levels(material);
    return tn_draw_solid(material, &scene, TN_QUALITY_PLAIN, &ALONE);
}

static int level(const TnFramebuffer *framebuffer, int x, int y, int shift)
{
    return (int)(framebuffer->pixels[y * framebuffer->width + x] >> shift & 255);
}

static int middle_of(Spot position, TnSceneShape shape, TnLight light, int shift)
{
    g_autoptr(TnTextures) material = uniform(position, SIDE, SIDE);
    g_autofree TnFramebuffer *seen = draw(material, scene_of(shape, light));
    return level(seen, MIDDLE, MIDDLE, shift);
}

static double linear(int byte)
{
    return pow((byte / 255.0 + 0.055) / 1.055, 2.4);
}

static void test_a_slope_is_bright_toward_the_light(void)
{
    for (TnSceneShape shape = TN_SCENE_FLAT; shape <= TN_SCENE_PLANE; shape++) {
        for (int side = 0; side < 4; side++) {
            int right = (side == 0) - (side == 1), up = (side == 2) - (side == 3);
            Spot slope = MATTE;
            slope.normal[0] = 128 + 76 * right;
            slope.normal[1] = 128 + 76 * up;
            slope.normal[2] = 230;
            int toward = middle_of(slope, shape, tn_light_at(0.7 * right, -0.7 * up), GREEN);
            int away = middle_of(slope, shape, tn_light_at(-0.7 * right, 0.7 * up), GREEN);
            g_assert_cmpint(toward, >, away + 30);
        }
    }
}

/* Lambert's law: what the sun adds, in linear light, goes with the cosine. */
static void test_matte_follows_the_cosine_and_keeps_its_color(void)
{
    double light[3];
    for (int i = 0; i < 3; i++) {
        double cosine = 0.9 - 0.3 * i;
        TnLight sun = {sqrt(1 - cosine * cosine), 0};
        light[i] = linear(middle_of(MATTE, TN_SCENE_FLAT, sun, GREEN));
    }
    g_assert_cmpfloat_with_epsilon((light[0] - light[1]) / (light[1] - light[2]), 1, 0.12);
    for (int shift = BLUE; shift <= RED; shift += 8)
        g_assert_cmpint(ABS(middle_of(MATTE, TN_SCENE_FLAT, TN_LIGHT_DEFAULT, shift) - 128), <, 12);
}

static void test_a_metal_has_no_diffuse_light_and_tints_its_highlight(void)
{
    Spot plastic = {{200, 40, 40}, 0, {128, 128, 255}, 0, {0}, 255, 128}, metal = plastic;
    metal.metallic = 255;
    const TnLight high = {0.65, 0}, low = {0.95, 0}, overhead = {0, 0};
    g_assert_cmpint(middle_of(plastic, TN_SCENE_FLAT, high, RED), >,
                    middle_of(plastic, TN_SCENE_FLAT, low, RED) + 30);
    g_assert_cmpint(
        ABS(middle_of(metal, TN_SCENE_FLAT, high, RED) - middle_of(metal, TN_SCENE_FLAT, low, RED)),
        <=, 2);

    plastic.color[2] = metal.color[2] = 0;
    g_assert_cmpint(middle_of(plastic, TN_SCENE_FLAT, overhead, BLUE), >, 240);
    g_assert_cmpint(middle_of(metal, TN_SCENE_FLAT, overhead, BLUE), <, 5);
}

static void test_roughness_spreads_the_highlight_and_the_horizon(void)
{
    int last_peak = 256, last_edge = 256;
    for (int roughness = 130; roughness < 256; roughness += 60) {
        Spot black = {{0}, 0, {128, 128, 255}, roughness, {0}, 255, 128};
        int peak = middle_of(black, TN_SCENE_FLAT, (TnLight){0, 0}, GREEN);
        g_assert_cmpint(peak, <, last_peak);
        last_peak = peak;
    }
    for (int roughness = 0; roughness < 256; roughness += 110) {
        Spot steel = {{200, 200, 200}, 255, {128, 128, 255}, roughness, {0}, 255, 128};
        g_autoptr(TnTextures) material = uniform(steel, 8, 8);
        g_autofree TnFramebuffer *ball =
            draw(material, scene_of(TN_SCENE_SPHERE, (TnLight){.97, 0}));
        int edge = level(ball, MIDDLE, MIDDLE - 5, GREEN) - level(ball, MIDDLE, MIDDLE + 5, GREEN);
        g_assert_cmpint(edge, >, 0);
        g_assert_cmpint(edge, <, last_edge);
        last_edge = edge;
    }
}

static void test_glow_needs_no_light_and_occlusion_takes_the_sky(void)
{
    const TnLight low = {0.97, 0};
    Spot ember = {{0}, 255, {128, 128, 255}, 255, {0, 150, 0}, 0, 128}, hollow = MATTE;
    hollow.occlusion = 0;
    for (TnSceneShape shape = TN_SCENE_FLAT; shape <= TN_SCENE_PLANE; shape++) {
        g_assert_cmpint(middle_of(ember, shape, low, GREEN), >=, 150);
        g_assert_cmpint(middle_of(ember, shape, low, RED), <, 8);
        g_assert_cmpint(middle_of(hollow, shape, low, GREEN), <,
                        middle_of(MATTE, shape, low, GREEN) - 25);
    }
}

/* A wall along the middle column, 8 pixels wide and a twentieth of the width high. */
static TnTextures *walled(void)
{
    Spot floor = MATTE, wall = MATTE;
    floor.height = 0;
    wall.height = 255;
    TnTextures *material = uniform(floor, SIDE, SIDE);
    material->relief = 0.05F;
    for (int i = 0; i < 8 * SIDE; i++)
        paint(material, MIDDLE - 4 + i % 8, i / 8, wall);
    return material;
}

static void test_a_wall_casts_a_shadow_of_its_height(void)
{
    g_autoptr(TnTextures) material = walled();
    /* At 45 degrees, the shadow is as long as the wall is high: 4.8 pixels. */
    g_autofree TnFramebuffer *seen = draw(material, scene_of(TN_SCENE_FLAT, (TnLight){-0.707, 0}));
    int open = level(seen, 10, 10, GREEN);
    g_assert_cmpint(level(seen, MIDDLE + 4 + 1, 10, GREEN), <, open - 30);
    g_assert_cmpint(level(seen, MIDDLE + 4 + 7, 10, GREEN), ==, open);
    g_assert_cmpint(level(seen, MIDDLE - 4 - 2, 10, GREEN), ==, open);

    for (TnSceneShape shape = TN_SCENE_SPHERE; shape <= TN_SCENE_PLANE; shape++) {
        g_autofree TnFramebuffer *solid = draw(material, scene_of(shape, (TnLight){-0.8, 0}));
        int foot = shape == TN_SCENE_SPHERE ? 7 : 3; /* the wall is seen larger on the sphere */
        g_assert_cmpint(level(solid, MIDDLE + foot, MIDDLE, GREEN), <,
                        level(solid, MIDDLE - 1 - foot, MIDDLE, GREEN) - 25);
    }
}

/* The mean column and row of what glows red. */
static void find_red(const TnFramebuffer *seen, double *x, double *y)
{
    double count = 0;
    *x = *y = 0;
    for (int row = 0; row < seen->height; row++) {
        for (int column = 0; column < seen->width; column++) {
            bool red = level(seen, column, row, RED) > level(seen, column, row, GREEN) + 60;
            count += red;
            *x += red * (column + 0.5);
            *y += red * (row + 0.5);
        }
    }
    g_assert_cmpfloat(count, >, 0);
    *x /= count;
    *y /= count;
}

static void test_a_globe_turns_as_it_is_dragged(void)
{
    Spot mark = MATTE;
    mark.emission[0] = 255;
    g_autoptr(TnTextures) material = uniform(MATTE, 72, 36);
    material->is_globe = true;
    for (int i = 0; i < 4; i++) /* 30 degrees east, 20 north */
        paint(material, 41 + i % 2, 13 + i / 2, mark);
    TnScene scene = scene_of(TN_SCENE_SPHERE, TN_LIGHT_DEFAULT);
    double x, y;
    g_autofree TnFramebuffer *unturned = draw(material, scene);
    find_red(unturned, &x, &y);
    g_assert_cmpfloat(x, >, MIDDLE + 15);
    g_assert_cmpfloat(y, <, MIDDLE - 10);

    scene.pose = (TnPose){-30 * G_PI / 180, 20 * G_PI / 180};
    g_autofree TnFramebuffer *turned = draw(material, scene);
    find_red(turned, &x, &y);
    g_assert_cmpfloat_with_epsilon(x, MIDDLE, 0.6);
    g_assert_cmpfloat_with_epsilon(y, MIDDLE, 0.6);
}

static void test_what_is_higher_is_seen_higher(void)
{
    double x, rows[2];
    for (int high = 0; high < 2; high++) {
        Spot ground = MATTE;
        ground.height = 255 * high;
        g_autoptr(TnTextures) material = uniform(ground, 32, 32);
        material->relief = 0.05F;
        ground.emission[0] = 255;
        for (int i = 0; i < 16; i++)
            paint(material, 14 + i % 4, 14 + i / 4, ground);
        TnScene scene = scene_of(TN_SCENE_PLANE, TN_LIGHT_DEFAULT);
        g_autofree TnFramebuffer *seen = draw(material, scene);
        /* Leave the mark of the middle tile. */
        for (int i = 0; i < SIDE * SIDE; i++)
            if (ABS(i % SIDE - MIDDLE) > 10 || ABS(i / SIDE - MIDDLE) > 10)
                seen->pixels[i] = 0;
        find_red(seen, &x, &rows[high]);
    }
    /* A width is 1.5 * 48 pixels there, and the eye looks down by half a radian. */
    g_assert_cmpfloat_with_epsilon(rows[0] - rows[1], 0.05 * 72 * cos(0.5), 0.7);
}

static void test_fine_checks_become_an_even_gray_in_the_distance(void)
{
    Spot white = MATTE, black = MATTE, half = MATTE;
    memset(white.color, 255, 3);
    memset(black.color, 0, 3);
    memset(half.color, 188, 3); /* half of white's light */
    g_autoptr(TnTextures) checks = uniform(white, 256, 128);
    for (int i = 0; i < 256 * 128; i++)
        if ((i + i / 256) % 2)
            paint(checks, i % 256, i / 256, black);
    g_autoptr(TnTextures) gray = uniform(half, 256, 128);
    TnScene scene = scene_of(TN_SCENE_PLANE, TN_LIGHT_DEFAULT);
    for (int turn = 0; turn < 3; turn++) {
        scene.pose.yaw = 0.01 * turn;
        g_autofree TnFramebuffer *seen = draw(checks, scene), *expected = draw(gray, scene);
        for (int i = 0; i < SIDE * MIDDLE; i++)
            g_assert_cmpint(ABS(level(seen, i, 0, GREEN) - level(expected, i, 0, GREEN)), <=, 9);
    }
}

static void test_any_size_and_pose_is_drawn_whole(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int run = 0; run < 120; run++) {
        int width = g_rand_int_range(random, 1, 70), height = g_rand_int_range(random, 1, 70);
        g_autoptr(TnTextures) material = uniform(MATTE, width, height);
        g_autofree TnDensityVolume *volume = tn_density_volume_new(width, 1 + run % 5, height);
        memset(volume->densities, 200, (size_t)width * volume->height * height);
        for (int i = 0; i < width * height; i++)
            material->heights[i] = g_rand_int(random);
        material->relief = (float)g_rand_double(random) * (run % 7 > 0);
        material->repeats = g_rand_boolean(random);
        TnSceneShape shape = run % TN_SCENE_SHAPES;
        TnScene scene = {shape,
                         g_rand_int_range(random, 1, 50),
                         g_rand_int_range(random, 1, 50),
                         1 + run % 3,
                         tn_light_at(run % 5 - 2, run % 3 - 1),
                         tn_pose_at(shape, run % 9 * G_PI / 4, g_rand_double_range(random, -3, 3)),
                         g_rand_double(random)};
        g_autofree TnFramebuffer *seen =
            shape == TN_SCENE_CLOUD ? tn_draw_cloud(volume, &scene, TN_QUALITY_COARSE, &ALONE)
                                    : draw(material, scene);
        for (int i = 0; i < seen->width * seen->height; i++) {
            g_assert_cmphex(seen->pixels[i] & TN_OPAQUE, ==, TN_OPAQUE);
            g_assert_cmpint(level(seen, i, 0, BLUE), >, 10); /* what is not a number is black */
        }
    }
}

enum { CUBE = 24 };

/* Densest at the given voxel. */
static TnDensityVolume *puff(double x, double y, double z, double radius)
{
    TnDensityVolume *volume = tn_density_volume_new(CUBE, CUBE, CUBE);
    guint8 *density = volume->densities;
    for (int k = 0; k < CUBE; k++)
        for (int j = 0; j < CUBE; j++)
            for (int i = 0; i < CUBE; i++)
                *density++ = (guint8)(255 * MAX(0, 1 - hypot(hypot(i - x, j - y), k - z) / radius));
    return volume;
}

/* Leaves red where the picture differs from the empty sky, and counts those pixels. */
static TnFramebuffer *mark_cloud(const TnDensityVolume *volume, TnScene scene, int *count)
{
    TnFramebuffer *seen = tn_draw_cloud(volume, &scene, TN_QUALITY_PLAIN, &ALONE);
    *count = 0;
    for (int y = 0; y < seen->height; y++) {
        guint32 *row = seen->pixels + y * seen->width, sky = row[0];
        for (int x = 0; x < seen->width; x++) {
            *count += row[x] != sky;
            row[x] = row[x] != sky ? 255 << RED : 0;
        }
    }
    return seen;
}

static void test_more_coverage_gives_more_cloud(void)
{
    g_autofree TnDensityVolume *volume = puff(11.5, 11.5, 11.5, 10);
    TnScene scene = scene_of(TN_SCENE_CLOUD, TN_LIGHT_DEFAULT);
    int last = -1, count = 0;
    for (int tenths = 0; tenths <= 10; tenths += 2) {
        scene.coverage = tenths / 10.0;
        g_free(mark_cloud(volume, scene, &count));
        g_assert_cmpint(count, >, last);
        g_assert_true(tenths > 0 || count == 0);
        last = count;
    }
}

static void test_a_cloud_stands_as_its_slices_do(void)
{
    /* In the picture's upper right, in an early slice. */
    g_autofree TnDensityVolume *volume = puff(16, 9, 7, 6);
    TnScene scene = scene_of(TN_SCENE_CLOUD, TN_LIGHT_DEFAULT);
    int count = 0;
    double x, y;
    g_autofree TnFramebuffer *front = mark_cloud(volume, scene, &count);
    find_red(front, &x, &y);
    g_assert_cmpfloat(x, >, front->width * 0.6);
    g_assert_cmpfloat(y, <, front->height * 0.45);

    scene.pose.yaw = -G_PI_2; /* the near side goes left */
    g_autofree TnFramebuffer *side = mark_cloud(volume, scene, &count);
    find_red(side, &x, &y);
    g_assert_cmpfloat(x, <, side->width * 0.4);
}

static void test_a_cloud_is_bright_toward_the_light(void)
{
    g_autofree TnDensityVolume *volume = puff(11.5, 11.5, 11.5, 14);
    for (int run = 0; run < 8; run++) {
        int right = run % 2 * 2 - 1;
        TnScene scene = scene_of(TN_SCENE_CLOUD, (TnLight){0.95 * right, 0});
        scene.pose.yaw = run * 0.9;
        g_autofree TnFramebuffer *seen = tn_draw_cloud(volume, &scene, TN_QUALITY_PLAIN, &ALONE);
        int middle = seen->width / 2, reach = right * seen->width / 6;
        g_assert_cmpint(level(seen, middle + reach, middle, RED), >,
                        level(seen, middle - reach, middle, RED) + 40);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shading/slope", test_a_slope_is_bright_toward_the_light);
    g_test_add_func("/shading/matte", test_matte_follows_the_cosine_and_keeps_its_color);
    g_test_add_func("/shading/metal", test_a_metal_has_no_diffuse_light_and_tints_its_highlight);
    g_test_add_func("/shading/roughness", test_roughness_spreads_the_highlight_and_the_horizon);
    g_test_add_func("/shading/glow", test_glow_needs_no_light_and_occlusion_takes_the_sky);
    g_test_add_func("/relief/shadow", test_a_wall_casts_a_shadow_of_its_height);
    g_test_add_func("/relief/parallax", test_what_is_higher_is_seen_higher);
    g_test_add_func("/solids/globe", test_a_globe_turns_as_it_is_dragged);
    g_test_add_func("/solids/distance", test_fine_checks_become_an_even_gray_in_the_distance);
    g_test_add_func("/scene/any-size", test_any_size_and_pose_is_drawn_whole);
    g_test_add_func("/cloud/coverage", test_more_coverage_gives_more_cloud);
    g_test_add_func("/cloud/way-up", test_a_cloud_stands_as_its_slices_do);
    g_test_add_func("/cloud/light", test_a_cloud_is_bright_toward_the_light);
    return g_test_run();
}
