/* The kernels of patterns and terrain against their plain versions, on seeded random blocks. */
#include "core/noise/sources/common.h"
#include "tests/kernels/scenes.h"

#include <math.h>
#include <string.h>

/* What a kernel's planes plainly hold at a place in the lattice, which is in the block's column x.
 */
typedef void (*Plain)(const Scene *scene, const double at[TN_AXES], int x, double *out);

/* A kernel works in floats, so on a steep slope or at a jump it may give any value that is plainly
 * found this many cells away. */
static const double DRIFT = 6e-5;

static void check_scene(Scene *scene, Draw render, Plain plain, int planes, GRand *random)
{
    TnScratch *scratch = tn_scratch_new();
    draw_every_way(render, scene, planes, scratch, random);
    g_assert_true(tn_scratch_free(scratch));
    for (int sample = 0; sample < 8; sample++) {
        int x = g_rand_int_range(random, 0, scene->block.window.width);
        int y = g_rand_int_range(random, 0, scene->block.window.height);
        double at[TN_AXES], near[5][TN_LOCAL_PLANES];
        plain_position(&scene->lattice, &scene->block, x, y, at);
        plain(scene, at, x, near[0]);
        for (int p = 0, known = 1; p < planes; p++) {
            double found = scene->drawn[p].at[y][x], min = near[0][p], max = min;
            for (int i = 1; i < 5 && !(fabs(found - near[0][p]) < 1e-4); i++) {
                const double moved[TN_AXES] = {at[0] + (i % 2 ? DRIFT : -DRIFT),
                                               at[1] + (i > 2 ? DRIFT : -DRIFT), at[2]};
                if (i == known)
                    plain(scene, moved, x, near[known++]);
                min = fmin(min, near[i][p]);
                max = fmax(max, near[i][p]);
            }
            g_assert_false(isnan(min));
            expect_near(scene, found, CLAMP(found, min, max), 2e-4);
        }
    }
}

/* A word such as "a|b|c" in `choices` is one of those, picked at random. */
static void make_scene(Scene *scene, const char *choices, GRand *random)
{
    g_autofree char *all = g_strconcat("frequency=2|frequency=5|frequency=8|frequency=21 "
                                       "angle=0|angle=0|tile=false|angle=37|angle=-90|angle=45 ",
                                       choices, NULL);
    g_auto(GStrv) words = g_strsplit(all, " ", -1);
    g_snprintf(scene->recipe, sizeof scene->recipe, "seed=%u", g_rand_int(random));
    for (char **word = words; *word; word++) {
        g_strlcat(scene->recipe, " ", sizeof scene->recipe);
        g_strlcat(scene->recipe, pick_word(random, g_strdelimit(*word, "|", ' ')),
                  sizeof scene->recipe);
    }
    start_scene(scene, random);
    static const TnCellMap MAPS[] = {TN_MAP_COMBINE, TN_MAP_COMBINE, TN_MAP_COMBINE, TN_MAP_MORTAR,
                                     TN_MAP_ID,      TN_MAP_PLACE,   TN_MAP_EDGE,    TN_MAP_LOCAL};
    scene->map = MAPS[g_rand_int_range(random, 0, G_N_ELEMENTS(MAPS))];
    scene->slope_axis = TN_NO_SLOPE;
}

static void take_map(const Scene *scene, PlainMaps maps, double *out)
{
    const double *const planes[] = {
        [TN_MAP_COMBINE] = &maps.height, [TN_MAP_MORTAR] = &maps.mortar,
        [TN_MAP_ID] = &maps.place[2],    [TN_MAP_PLACE] = maps.place,
        [TN_MAP_EDGE] = &maps.edge,      [TN_MAP_LOCAL] = maps.local,
    };
    memcpy(out, planes[scene->map], tn_cell_map_planes(scene->map) * sizeof *out);
}

static TnPattern pattern_of(const Scene *scene)
{
    const TnNoise *noise = &scene->field.noise;
    TnPattern pattern = tn_pattern_of(&scene->field, 0, &scene->block);
    if (noise->type == TN_TYPE_WEAVE)
        pattern.repeat = (int)scene->field.cells_in_one;
    if (noise->type == TN_TYPE_TILES &&
        (noise->bond == TN_BOND_HERRINGBONE || noise->bond == TN_BOND_BASKET)) {
        pattern.repeat = 2 * (int)lround(1 / noise->stretch);
        pattern.in_squares = scene->field.cells_in_one < 2;
    }
    if (noise->type == TN_TYPE_WAVES && noise->seed % 4 == 0)
        pattern.pixel = 0;
    return pattern;
}

static void draw_pattern(TnSimd simd, const Scene *scene, TnScratch *scratch, TnPlane *out)
{
    (void)scratch;
    const TnNoise *noise = &scene->field.noise;
    const TnPattern pattern = pattern_of(scene);
    (noise->type == TN_TYPE_TILES    ? KERNELS(tn_tiles_kernels, simd)
     : noise->type == TN_TYPE_WAVES  ? KERNELS(tn_waves_kernels, simd)
     : noise->weave == TN_WEAVE_KNIT ? KERNELS(tn_knit_kernels, simd)
                                     : KERNELS(tn_weave_kernels, simd))
        ->render(&pattern, &scene->block, scene->map, out);
}

static void plain_pattern(const Scene *scene, const double at[TN_AXES], int x, double *out)
{
    (void)x;
    const TnNoise *noise = &scene->field.noise;
    const TnPattern pattern = pattern_of(scene);
    take_map(scene,
             (noise->type == TN_TYPE_TILES    ? plain_tiles
              : noise->type == TN_TYPE_WAVES  ? plain_waves
              : noise->weave == TN_WEAVE_KNIT ? plain_knit
                                              : plain_weave)(&pattern, at),
             out);
}

static void test_pattern(const void *choices)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    static Scene scene;
    for (int i = 0; i < case_count(250); i++) {
        make_scene(&scene, choices, random);
        if (scene.field.noise.type == TN_TYPE_WAVES)
            scene.map = TN_MAP_COMBINE;
        check_scene(&scene, draw_pattern, plain_pattern, tn_cell_map_planes(scene.map), random);
    }
}

#define STAMPS                                                                                     \
    "stamp=dome|stamp=disc|stamp=cone|stamp=stroke|stamp=leaf|stamp=leaf|stamp=rock|stamp=rock|"   \
    "stamp=box|stamp=polygon|stamp=star|stamp=ring stamp-size=0.3|stamp-size=0.8|stamp-size=1.3 "  \
    "stamp-length=0.7|stamp-length=1.3|stamp-length=2.5 stamp-angle=0|stamp-angle=33 "             \
    "stamp-bend=0|stamp-bend=0|stamp-bend=1|stamp-bend=-0.3 angle-variation=0|angle-variation=1 "  \
    "outline-variation=0|outline-variation=1 stamp-sides=3|stamp-sides=6|stamp-sides=7 "           \
    "stamp-inner=0.3|stamp-inner=0.9 bevel=0|bevel=0.1|bevel=1 roundness=0|roundness=0.4|"         \
    "roundness=1 tilt=0|tilt=0.7 height-variation=0.3|height-variation=1 fill=1|fill=0.8 "

static float swell(void *data, double x, double y)
{
    (void)data;
    return (float)(0.5 + 0.5 * sin(x + 2 * y));
}

static void draw_scatter(TnSimd simd, const Scene *scene, TnScratch *scratch, TnPlane *out)
{
    KERNELS(tn_scatter_kernels, simd)
        ->render(&(TnStamps){pattern_of(scene), 0.8f, 0.9f}, 1, &scene->block, scene->map, scratch,
                 out);
}

static void plain_scattered(const Scene *scene, const double at[TN_AXES], int x, double *out)
{
    (void)x;
    take_map(scene, plain_scatter(&(TnStamps){pattern_of(scene), 0.8f, 0.9f}, &scene->block, at),
             out);
}

static void test_scatter(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(12);
    static Scene scene;
    for (int i = 0; i < case_count(200); i++) {
        make_scene(&scene,
                   "type=scatter " STAMPS "points=grid|points=poisson|points=hex|points=relaxed "
                   "size-variation=0|size-variation=0.6 stretch=1|stretch=1|stretch=0.6 "
                   "stamp-alternate=false|stamp-alternate=false|stamp-alternate=true",
                   random);
        scene.block.fill_by.read = i % 4 == 0 ? swell : NULL;
        scene.block.angle_by.read = i % 5 == 0 ? swell : NULL;
        check_scene(&scene, draw_scatter, plain_scattered, tn_cell_map_planes(scene.map), random);
    }
}

enum { SHAPE, RAMP, PICTURE };

static int box_subject(const Scene *scene)
{
    const TnType type = scene->field.noise.type;
    return type == TN_TYPE_SHAPE ? SHAPE : type == TN_TYPE_RAMP ? RAMP : PICTURE;
}

static TnPattern box_of(const Scene *scene, TnLattice *lattice)
{
    const TnNoise *noise = &scene->field.noise;
    TnPattern pattern = tn_box_pattern(&scene->field, &scene->block, lattice);
    pattern.direction[TN_X] = (float)sin(noise->angle * G_PI / 180);
    pattern.direction[TN_Y] = (float)cos(noise->angle * G_PI / 180);
    for (int a = 0; a < 2 && noise->ramp == TN_RAMP_LINEAR && !scene->block.host_cells; a++)
        pattern.direction[a] = roundf(pattern.direction[a]);
    return pattern;
}

static void draw_box(TnSimd simd, const Scene *scene, TnScratch *scratch, TnPlane *out)
{
    TnLattice lattice;
    const TnPattern pattern = box_of(scene, &lattice);
    const TnShapeKernels *kernels = KERNELS(tn_shape_kernels, simd);
    if (box_subject(scene) == PICTURE)
        kernels->place_picture(&pattern, &scene->block, 0.7f, out);
    else if (box_subject(scene) == SHAPE)
        kernels->shape(&pattern, &scene->block, scene->map, scratch, out);
    else
        kernels->ramp(&pattern, &scene->block, scene->map, out);
}

static void plain_box(const Scene *scene, const double at[TN_AXES], int x, double *out)
{
    TnLattice lattice;
    const TnPattern pattern = box_of(scene, &lattice);
    double local[TN_LOCAL_PLANES], *host = scene->block.host_cells ? local : NULL;
    for (int p = 0; host && p < TN_LOCAL_PLANES; p++)
        host[p] = scene->block.host_cells[p].at[0][x];
    if (box_subject(scene) == PICTURE)
        plain_place_picture(&pattern, host, 0.7f, out);
    else
        take_map(scene,
                 (box_subject(scene) == SHAPE ? plain_shape : plain_ramp)(&pattern, at, host), out);
}

/* Each column of the block is in a cell of its own. */
static void put_in_cells(Scene *scene, GRand *random)
{
    static TnPlane cells[TN_LOCAL_PLANES];
    for (int x = 0; x < TN_BLOCK_SIDE; x++) {
        double local[TN_LOCAL_PLANES];
        for (int a = 0; a < 2; a++) {
            local[TN_LOCAL_HALF + a] = g_rand_double_range(random, 0.1, 0.4);
            local[TN_LOCAL_X + a] = g_rand_double_range(random, -1, 1) * local[TN_LOCAL_HALF + a];
        }
        local[TN_LOCAL_UNIT] = 2 * fmin(local[TN_LOCAL_HALF], local[TN_LOCAL_HALF + 1]);
        local[TN_LOCAL_ID] = (g_rand_int(random) >> 8) * 0x1p-24;
        for (int p = 0; p < TN_LOCAL_PLANES; p++)
            for (int y = 0; y < TN_BLOCK_SIDE; y++)
                cells[p].at[y][x] = (float)local[p];
    }
    scene->block.host_cells = cells;
    scene->block.displacement = NULL;
    scene->block.shifted = false;
    scene->field.noise.anchor = (TnAnchor)g_rand_int_range(random, 0, TN_ANCHOR_ENDS + 1);
}

static void test_shapes_and_ramps(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(13);
    static Scene scene;
    for (int i = 0; i < case_count(400); i++) {
        make_scene(&scene,
                   "type=shape|type=shape|type=shape|type=ramp|type=ramp|type=input " STAMPS
                   "ramp=linear|ramp=radial|ramp=angular scale=1|scale=2 shift-x=0|shift-x=0.1",
                   random);
        box_of(&scene, &scene.lattice);
        for (int a = 0; !scene.field.noise.tile && a < 2; a++)
            scene.block.origin[a] = g_rand_double_range(random, -0.5, 0.5);
        if (i % 3 == 0 || box_subject(&scene) == PICTURE)
            put_in_cells(&scene, random);
        if (box_subject(&scene) != SHAPE)
            scene.map = box_subject(&scene) == RAMP ? TN_MAP_COMBINE : TN_MAP_PLACE;
        check_scene(&scene, draw_box, plain_box, tn_cell_map_planes(scene.map), random);
    }
}

static void draw_isotropic(TnSimd simd, const Scene *scene, TnScratch *scratch, TnPlane *out)
{
    (void)scratch;
    KERNELS(tn_isotropic_kernels, simd)->render(&scene->lattice, &scene->block, out);
}

static void draw_sloped(TnSimd simd, const Scene *scene, TnScratch *scratch, TnPlane *out)
{
    (void)scratch;
    KERNELS(tn_isotropic_kernels, simd)->render_sloped(&scene->lattice, &scene->block, out);
}

static void plain_ripples(const Scene *scene, const double at[TN_AXES], int x, double *out)
{
    (void)x;
    plain_isotropic(&scene->lattice, scene->block.dimensions, at, out);
}

/* A terrain that changes from column to column. */
static float terrain_at(int plane, int x)
{
    return (float)sin(1 + x * (0.7 + plane));
}

static TnGullies gullies_of(const Scene *scene)
{
    return (TnGullies){&scene->lattice, .depth = 0.3f, .pull = 0.4f};
}

static void draw_gullies(TnSimd simd, const Scene *scene, TnScratch *scratch, TnPlane *out)
{
    (void)scratch;
    const TnGullies gullies = gullies_of(scene);
    for (int p = 0; p < 3; p++)
        for (int y = 0; y < scene->block.window.height; y++)
            for (int x = 0; x < TN_BLOCK_SIDE; x++)
                out[p].at[y][x] = terrain_at(p, x);
    KERNELS(tn_gullies_kernels, simd)->prepare(&scene->block.window, out);
    KERNELS(tn_gullies_kernels, simd)->carve(&gullies, &scene->block, out);
}

static void plain_gullies(const Scene *scene, const double at[TN_AXES], int x, double *out)
{
    const TnGullies gullies = gullies_of(scene);
    for (int p = 0; p < 3; p++)
        out[p] = terrain_at(p, x);
    plain_prepare_terrain(out);
    plain_carve(&gullies, at, out);
}

static void test_terrain(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(14);
    static Scene scene;
    for (int i = 0; i < case_count(100); i++) {
        make_scene(&scene, "type=isotropic octaves=1 dimensions=2|dimensions=3 skew=0|skew=1",
                   random);
        check_scene(&scene, draw_isotropic, plain_ripples, 1, random);
        if (scene.block.dimensions == 3)
            continue;
        check_scene(&scene, draw_sloped, plain_ripples, 3, random);
        scene.lattice = tn_perlin_lattice(&scene.field.basis.space, 7, TN_STREAM_PERLIN, 1);
        check_scene(&scene, draw_gullies, plain_gullies, TN_TERRAIN_PLANES, random);
    }
}

static void draw_polar(TnSimd simd, const Scene *scene, TnScratch *scratch, TnPlane *out)
{
    (void)scratch;
    KERNELS(tn_polar_kernels, simd)
        ->place(&scene->block.window, scene->field.basis.space.aspect, out);
}

/* The lattice is one cell for each pixel. */
static void plain_polar(const Scene *scene, const double at[TN_AXES], int x, double *out)
{
    (void)x;
    const int *sides = scene->block.window.raster;
    const double right = at[0] - sides[0] / 2.0, down = at[1] - sides[1] / 2.0;
    out[0] = fmod(atan2(-right, -down) / (2 * G_PI) + 1, 1);
    out[1] = 2 * hypot(right, down) / MIN(sides[0], sides[1]);
}

static void test_polar(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(15);
    static Scene scene;
    for (int i = 0; i < case_count(60); i++) {
        make_scene(&scene, "type=waves", random);
        scene.block = (TnBlock){.window = scene.block.window, .dimensions = 2};
        const int *sides = scene.block.window.raster;
        scene.lattice = (TnLattice){.axis = {{.count = sides[0]}, {.count = sides[1]}}};
        check_scene(&scene, draw_polar, plain_polar, 2, random);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    find_sets();
    g_test_add_data_func(
        "/patterns/tiles",
        "type=tiles bond=stack|bond=running|bond=random|bond=herringbone|"
        "bond=herringbone|bond=basket|bond=ashlar stretch=0.5|stretch=0.2 "
        "length-variation=0|length-variation=1 gap=0|gap=0.05 bevel=0.001|bevel=0.1 "
        "roundness=0|roundness=0.7 tilt=0|tilt=1 height-variation=0.5",
        test_pattern);
    g_test_add_data_func("/patterns/threads",
                         "type=weave weave=plain|weave=twill|weave=satin|weave=knit|weave=knit "
                         "stretch=1|stretch=0.7 gap=0.02|gap=0.1 size-variation=0|size-variation=1 "
                         "height-variation=1",
                         test_pattern);
    g_test_add_data_func("/patterns/waves",
                         "type=waves profile=sine|profile=triangle|profile=saw|profile=square",
                         test_pattern);
    g_test_add_func("/patterns/scatter", test_scatter);
    g_test_add_func("/patterns/shapes-and-ramps", test_shapes_and_ramps);
    g_test_add_func("/patterns/terrain", test_terrain);
    g_test_add_func("/patterns/polar", test_polar);
    return g_test_run();
}
