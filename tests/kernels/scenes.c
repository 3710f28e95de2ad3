/* Random blocks, and the comparison of every way to render one. */
#include "tests/kernels/scenes.h"

#include <math.h>
#include <string.h>

InstructionSet sets[4];
int set_count;

void find_sets(void)
{
    const char *const names[] = {"sixteen plain lanes", "generic", "AVX2", "AVX-512"};
    for (TnSimd simd = 0; simd < G_N_ELEMENTS(names); simd++) {
        sets[set_count].name = names[simd];
        sets[set_count].simd = simd;
        g_test_message("%s: %s", names[simd],
                       tn_simd_available(simd) ? "compared" : "not on this CPU");
        set_count += tn_simd_available(simd);
    }
}

typedef enum { STILL, SHIFTED, WAVY, STEPPED, GRAINY, GATHERED, MOTIONS } Motion;

/* Outside the window a plane may hold anything. */
static void displace(Scene *scene, Motion motion, GRand *random)
{
    TnBlock *block = &scene->block;
    block->shifted = motion == SHIFTED;
    block->gathered = motion == GATHERED;
    block->displacement = motion > SHIFTED ? scene->displacement : NULL;
    for (int a = 0; a < TN_AXES; a++) {
        double size = g_rand_double_range(random, 0, 12) / block->window.raster[TN_X];
        double phase = g_rand_double_range(random, 0, 7), step = g_rand_double_range(random, -1, 1);
        block->shift[a] = (float)step;
        memset(&scene->displacement[a], a ? 0xff : 0x7b, sizeof(TnPlane));
        for (int y = 0; y < block->window.height; y++)
            for (int x = 0; x < block->window.width; x++) {
                double tiles = size * sin(phase + x * 0.07 - y * 0.05 * a);
                tiles += motion == STEPPED && 3 * x + 2 * y > 110 ? step : 0;
                tiles += motion == GRAINY ? g_rand_double_range(random, -size, size) : 0;
                scene->displacement[a].at[y][x] = (float)tiles;
            }
    }
}

void start_scene(Scene *scene, GRand *random)
{
    TnNoise noise = noise_of(scene->recipe);
    int width = (int)(noise.frequency * exp2(g_rand_double_range(random, 0, 7.5))) + 8;
    TnFrame frame = {.width = width, .height = g_rand_boolean(random) ? width : width * 2 / 3};
    frame.draft = true;
    g_assert_true(tn_field_init(&scene->field, &noise, &frame, NULL));
    scene->lattice = scene->field.fractals->octaves->lattice;
    TnBlock *block = &scene->block;
    *block = (TnBlock){
        .window = {.raster = {frame.width, frame.height}},
        .dimensions = scene->field.basis.space.dimensions,
        .skew = scene->field.basis.space.dimensions == 3 ? floor(noise.skew) : 0,
        .pixel = 1.0f / (float)width,
    };
    block->window.x = g_rand_int_range(random, -9, width);
    block->window.y = g_rand_int_range(random, -9, width);
    block->window.width = g_rand_int_range(random, 0, 5) ? g_rand_int_range(random, 1, 41) : 64;
    block->window.height = g_rand_int_range(random, 0, 5) ? g_rand_int_range(random, 1, 41) : 64;
    for (int a = 0; a < TN_AXES; a++)
        block->origin[a] = g_rand_double(random) * (noise.tile ? 1 : -5000);
    displace(scene, (Motion)MAX(g_rand_int_range(random, -1, MOTIONS), 0), random);
}

static void expect_same_row(const Scene *scene, const float *row, const float *wanted,
                            const char *how)
{
    if (memcmp(row, wanted, (size_t)scene->block.window.width * sizeof(float)) != 0)
        g_error("%s, map %d, slope %d: other bits with %s", scene->recipe, scene->map,
                scene->slope_axis, how);
}

void draw_every_way(Draw render, Scene *scene, int planes, TnScratch *scratch, GRand *random)
{
    const TnWindow *window = &scene->block.window;
    static TnPlane out[TN_LOCAL_PLANES];
    for (int i = 0; i < set_count; i++) {
        memset(out, 0xff, sizeof out);
        render(sets[i].simd, scene, scratch, out);
        if (i == 0)
            memcpy(scene->drawn, out, sizeof scene->drawn);
        for (int p = 0; p < planes; p++)
            for (int y = 0; y < window->height; y++)
                expect_same_row(scene, out[p].at[y], scene->drawn[p].at[y], sets[i].name);
    }
    /* The row's displacement is always a plane, though the block's may be a shift. */
    static Scene row;
    row = *scene;
    row.block.window.height = 1;
    row.block.shifted = false;
    row.block.displacement =
        scene->block.displacement || scene->block.shifted ? row.displacement : NULL;
    for (int y = g_rand_int_range(random, 0, 3); y < window->height; y += 3) {
        row.block.window.y = window->y + y;
        for (int a = 0; a < TN_AXES; a++)
            for (int x = 0; x < TN_BLOCK_SIDE; x++)
                row.displacement[a].at[0][x] =
                    scene->block.shifted ? scene->block.shift[a] : scene->displacement[a].at[y][x];
        render(sets[set_count - 1].simd, &row, scratch, out);
        for (int p = 0; p < planes; p++)
            expect_same_row(scene, out[p].at[0], scene->drawn[p].at[y], "one row");
    }
}

bool expect_near(const Scene *scene, double found, double wanted, double tolerance)
{
    if (!isnan(wanted) && !(fabs(found - wanted) <= tolerance))
        g_error("%s, map %d, slope %d: %.7f, but plainly %.7f", scene->recipe, scene->map,
                scene->slope_axis, found, wanted);
    return !isnan(wanted);
}
