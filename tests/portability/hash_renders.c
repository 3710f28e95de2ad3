/* Prints "PATH CASE HASH" for seeded renders of every type, metric, layout, combination and output,
 * and of stacks of layers, on each instruction set that this CPU has. It needs core/noise and libc
 * alone, so it builds for any system, and test_portability.py compares what the builds print. */
#include "core/surface/plan.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* The first 7 types, 5 metrics and 13 combinations have no common factor, so each triple comes up
 * once. The layered cases have the other types. */
enum { PLAIN_CASES = 7 * 5 * 13, CASES = PLAIN_CASES + 90, MAX_SIDE = 72, INPUT_SIDE = 9 };

static uint32_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

static int pick(uint64_t *state, int least, int greatest)
{
    return least + (int)(next_random(state) % (uint32_t)(greatest - least + 1));
}

static double between(uint64_t *state, double least, double greatest)
{
    return least + (greatest - least) * (next_random(state) / 4294967296.0);
}

/* Mostly `usual`, since the usual value of a setting often has a fast path of its own. */
static double seldom(uint64_t *state, double usual, double least, double greatest)
{
    return pick(state, 0, 3) ? usual : between(state, least, greatest);
}

/* One statement for each draw: C leaves the order of an initializer's calls to the compiler. */
static void choose_space(TnNoise *noise, uint64_t *state)
{
    noise->frequency = between(state, 1, pick(state, 0, 3) ? 6 : 40);
    noise->frequency_z = between(state, 1, 6);
    noise->tile = pick(state, 0, 3) > 0;
    noise->pan_x = seldom(state, 0, -1000, 1000);
    noise->pan_y = seldom(state, 0, -3, 3);
    noise->dimensions = pick(state, 0, 2) ? 2 : 3;
    noise->z = between(state, -2, 2);
    noise->skew = seldom(state, 0, -2, 2);
    noise->warp = seldom(state, 0, 0, 2);
    noise->warp_frequency = between(state, 1, 8);
    noise->stretch = seldom(state, 1, 0.3, 3);
    noise->angle = seldom(state, 0, -180, 180);
}

static void choose_cells(TnNoise *noise, uint64_t *state)
{
    for (int i = 0; i < 4; i++)
        noise->coefficients[i] = between(state, -2, 2);
    noise->smoothness = between(state, 0, 1);
    noise->minkowski_p = between(state, 0.5, 8);
    noise->points = (TnPoints)pick(state, 0, TN_POINTS_RELAXED);
    noise->points_per_cell = between(state, 0.5, 4);
    noise->jitter = seldom(state, 1, 0, 1);
    noise->size_variation = seldom(state, 0, 0, 1);
    noise->gap = between(state, 0, 0.3);
    noise->bevel = between(state, 0, 0.5);
    noise->roundness = between(state, 0, 1);
    noise->height_variation = between(state, 0, 1);
    noise->tilt = between(state, 0, 1);
}

static void choose_tone(TnNoise *noise, uint64_t *state)
{
    noise->range = (TnRange)pick(state, 0, TN_RANGE_RAW);
    noise->black = seldom(state, 0, 0, 0.3);
    noise->white = seldom(state, 1, 0.7, 1);
    noise->gamma = seldom(state, 1, 0.3, 3);
    noise->bands = (int)seldom(state, 1, 2, 6);
    noise->band_shift = seldom(state, 0, 0, 1);
    noise->band_cycles = (int)seldom(state, 0, -3, 3);
    noise->invert = pick(state, 0, 1);
}

static TnNoise choose_noise(int number, uint64_t *state)
{
    TnNoise noise = {
        .type = (TnType)(number % (TN_TYPE_NONE + 1)),
        .metric = (TnMetric)(number % (TN_METRIC_MINKOWSKI + 1)),
        .combine = (TnCombine)(number % (TN_COMBINE_STONES + 1)),
    };
    noise.basis = (TnBasis)pick(state, 0, TN_BASIS_WORLEY);
    noise.seed = next_random(state);
    noise.octaves = pick(state, 1, 4);
    noise.lacunarity = seldom(state, 2, 0.5, 3);
    noise.gain = between(state, 0.3, 2);
    noise.offset = seldom(state, noise.type == TN_TYPE_RIDGED, -0.3, 1.3);
    noise.exponent = between(state, 0, 2);
    choose_space(&noise, state);
    choose_cells(&noise, state);
    choose_tone(&noise, state);
    return noise;
}

/* Makes a layer that is zero but for its noise and gradient act as a plain recipe's does. */
static void make_plain(TnLayer *layer)
{
    layer->enabled = true;
    layer->mask_high = layer->opacity = 1;
    layer->height = (TnSpan){.set = true, .from = 0, .to = 1};
    layer->color_by.kind = TN_SIGNAL_VALUE;
}

static TnSettings *choose_settings(int number, uint64_t *state)
{
    TnSettings *settings = tn_settings_new(TN_MAX_CHANNELS);
    settings->antialias = 1;
    for (int i = 0; i < TN_MAX_CHANNELS; i++) {
        settings->layers[i].noise = choose_noise(number + i, state);
        make_plain(&settings->layers[i]);
    }
    settings->layers[0].gradient =
        (TnGradient){3, {{0, {16, 32, 64}}, {0.6, {63, 160, 192}}, {1, {255, 250, 240}}}};
    settings->map.output = (TnOutput)pick(state, 0, TN_OUTPUT_CELL_ID);
    if (settings->map.output == TN_OUTPUT_VECTOR && settings->layers[0].noise.type != TN_TYPE_CURL)
        settings->map.output = TN_OUTPUT_HEIGHT;
    if (tn_map_needs(&settings->map) != TN_NEEDS_FOUR_NOISES)
        settings->layer_count = 1;
    settings->y_axis = (TnYAxis)pick(state, 0, TN_Y_DOWN);
    settings->relief = between(state, 0, 0.3);
    return settings;
}

static void choose_pattern(TnNoise *noise, int number, uint64_t *state)
{
    static uint16_t values[INPUT_SIDE * INPUT_SIDE];
    static const TnInput input = {INPUT_SIDE, INPUT_SIDE, values, NULL};
    for (int i = 0; i < INPUT_SIDE * INPUT_SIDE; i++)
        values[i] = (uint16_t)next_random(state);
    noise->type = (TnType)(TN_TYPE_TILES + number % (TN_TYPE_RAMP - TN_TYPE_TILES + 1));
    noise->input = &input;
    noise->bond = (TnBond)pick(state, 0, TN_BOND_ASHLAR);
    noise->length_variation = between(state, 0, 1);
    noise->stamp = (TnStamp)pick(state, 0, TN_STAMP_RING);
    noise->stamp_size = between(state, 0.3, 1.5);
    noise->stamp_length = between(state, 0.5, 2);
    noise->stamp_angle = between(state, -180, 180);
    noise->angle_variation = between(state, 0, 1);
    noise->fill = between(state, 0.5, 1);
    noise->profile = (TnProfile)pick(state, 0, TN_PROFILE_SQUARE);
    noise->weave = (TnWeave)pick(state, 0, TN_WEAVE_KNIT);
    noise->stamp_sides = pick(state, 3, 9);
    noise->stamp_inner = between(state, 0.2, 0.8);
    noise->stamp_bend = seldom(state, 0, -1, 1);
    noise->outline_variation = between(state, 0, 1);
    noise->ramp = (TnRampShape)pick(state, 0, TN_RAMP_ANGULAR);
    noise->shift_x = seldom(state, 0, -1, 1);
    noise->scroll_y = pick(state, -1, 1);
    noise->erosion = between(state, 0, 1);
}

/* Stones, a pattern that each of them shifts, and Perlin noise that the pattern warps. */
static TnSettings *choose_layers(int number, uint64_t *state)
{
    TnSettings *settings = tn_settings_new(3);
    settings->antialias = number % 6 ? 1 : 2;
    settings->relief = 0.1;
    for (int i = 0; i < settings->layer_count; i++) {
        TnLayer *layer = &settings->layers[i];
        layer->noise = choose_noise(0, state);
        layer->noise.range = number % 4 ? TN_RANGE_FIT : TN_RANGE_EVEN;
        make_plain(layer);
        layer->color_by.layer = i;
        layer->gradient = (TnGradient){2, {{0, {16, 90, 64}}, {1, {(uint8_t)(i * 99), 250, 24}}}};
        layer->channels[TN_SURFACE_ROUGHNESS].span = (TnSpan){true, 0.9, 0.2};
        layer->height_blend = (TnHeightBlend)(i ? pick(state, 0, TN_HEIGHT_MIN) : 0);
        layer->color_blend = (TnColorBlend)pick(state, 0, TN_COLOR_OVERLAY);
        layer->opacity = between(state, 0.3, 0.6);
        layer->softness = between(state, 0.01, 0.3);
        layer->reach = between(state, 0.02, 0.05);
    }
    TnLayer *stones = settings->layers, *pattern = stones + 1, *top = stones + 2;
    stones->noise.combine = TN_COMBINE_STONES;
    stones->noise.octaves = 1;
    choose_pattern(&pattern->noise, number, state);
    pattern->per_cell.kind = TN_SIGNAL_ID;
    top->noise.type = TN_TYPE_PERLIN;
    top->warp_by = (TnSignal){.kind = TN_SIGNAL_VALUE, .layer = 1};
    top->warp_x = between(state, -0.1, 0.1);
    top->warp_y = between(state, -0.1, 0.1);
    do
        top->mask[0].kind = (TnSignalKind)pick(state, TN_SIGNAL_VALUE, TN_SIGNAL_SLOPE);
    while (top->mask[0].kind == TN_SIGNAL_COLOR); /* which no mask may read */
    top->filters[number % TN_FILTER_COUNT] =
        (TnFilterSettings){seldom(state, 0, 0.01, 0.25), 1.5, {TN_SIGNAL_VALUE, 1, false}};
    static const TnOutput OUTPUTS[] = {TN_OUTPUT_HEIGHT, TN_OUTPUT_COLOR, TN_OUTPUT_NORMAL,
                                       TN_OUTPUT_ROUGHNESS};
    settings->map.output = OUTPUTS[pick(state, 0, 3)];
    settings->dither = pick(state, 0, 1);
    return settings;
}

static void require(bool succeeded)
{
    if (!succeeded) {
        fputs("out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
}

/* FNV-1a. */
static uint64_t hash_bytes(const void *data, size_t size)
{
    uint64_t hash = 14695981039346656037U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * 1099511628211U;
    return hash;
}

static uint64_t hash_case(int number, TnSimd simd)
{
    uint64_t state = hash_bytes(&number, sizeof number);
    TnSettings *settings =
        number < PLAIN_CASES ? choose_settings(number, &state) : choose_layers(number, &state);
    TnFrame frame = {.simd = simd, .draft = number % 8 != 0};
    frame.width = pick(&state, 16, MAX_SIDE);
    frame.height = pick(&state, 16, MAX_SIDE / 2);
    frame.depth = pick(&state, 0, 7) ? 0 : 3;
    TnBox box = {.width = frame.width, .height = frame.height, .slice = frame.depth / 2};

    TnPlan *plan = tn_plan_new(settings, &frame, NULL);
    require(plan != NULL);
    if (tn_plan_needs_extent(plan)) {
        TnExtent extent = tn_extent_empty();
        require(tn_measure(plan, &box, &extent, NULL));
        tn_plan_set_extent(plan, &extent);
    }

    static float samples[MAX_SIDE * MAX_SIDE * TN_MAX_CHANNELS];
    TnPixels pixels = {.data = samples, .sample = TN_SAMPLE_FLOAT};
    if (settings->layers[0].noise.range != TN_RANGE_RAW)
        pixels.sample = (TnSample)(TN_SAMPLE_U8 << pick(&state, 0, 2));
    pixels.stride = (size_t)box.width * tn_map_channels(&settings->map) * pixels.sample / 8;
    require(tn_render(plan, &box, &pixels, NULL));
    tn_plan_free(plan);
    tn_settings_unref(settings);
    return hash_bytes(samples, pixels.stride * box.height);
}

int main(void)
{
    static const char *const paths[] = {
        [TN_SIMD_GENERIC] = "generic",
        [TN_SIMD_AVX2] = "avx2",
        [TN_SIMD_AVX512] = "avx512",
    };
    for (TnSimd simd = TN_SIMD_GENERIC; simd <= TN_SIMD_AVX512; simd++) {
        for (int number = 0; number < CASES && tn_simd_available(simd); number++)
            printf("%s %d %016" PRIx64 "\n", paths[simd], number, hash_case(number, simd));
    }
    return EXIT_SUCCESS;
}
