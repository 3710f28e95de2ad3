/* Every map of a layered recipe equals the formulas of docs/layers.md, worked out in doubles for
 * one pixel at a time. Each noise is rendered alone, for one sample, where the formulas say. */
#include "core/noise/tone.h"
#include "core/recipe/recipe.h"
#include "tests/surface/random-layers.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 40, HEIGHT = 32, AREA = WIDTH * HEIGHT };

typedef struct {
    double at[AREA];
} Image;

typedef struct {
    Image height, color[3], channels[TN_SURFACE_CHANNEL_COUNT];
} Surface;

enum { MAX_LAYERS = 32 };

typedef struct {
    const TnSettings *settings;
    TnFrame frame;
    TnScratch *scratch;
    Image own[MAX_LAYERS][TN_SIGNAL_MASK + 1];
    Image beneath[TN_SIGNAL_KINDS];
    Surface surfaces[MAX_LAYERS]; /* of each group; the picture's is at TN_NO_GROUP */
} Model;

static double unit(double value)
{
    return fmin(fmax(value, 0), 1);
}

static double wrapped(const Image *image, int x, int y)
{
    return image->at[(y + 4 * HEIGHT) % HEIGHT * WIDTH + (x + 4 * WIDTH) % WIDTH];
}

static double read_signal(const Model *model, TnSignal signal, int i)
{
    double value = signal.kind >= TN_SIGNAL_HEIGHT ? model->beneath[signal.kind].at[i]
                                                   : model->own[signal.layer][signal.kind].at[i];
    return signal.inverted ? 1 - value : value;
}

static Picture *render(const TnSettings *settings, const TnFrame *frame)
{
    int channels = tn_map_channels(&settings->map);
    size_t row = (size_t)frame->width * channels, count = row * frame->height;
    Picture *picture = g_malloc(sizeof(Picture) + count * sizeof(float));
    *picture = (Picture){frame->width, frame->height, 1, channels, count};
    TnBox box = {.width = frame->width, .height = frame->height};
    TnPlan *plan = tn_plan_new(settings, frame, NULL);
    TnExtent extent = tn_extent_empty();
    g_assert_true(tn_measure(plan, &box, &extent, NULL));
    tn_plan_set_extent(plan, &extent);
    g_assert_true(tn_render(
        plan, &box, &(TnPixels){picture->values, row * sizeof(float), TN_SAMPLE_FLOAT}, NULL));
    tn_plan_free(plan);
    return picture;
}

/* The blur is free to be any smooth one, so it is taken from the core, and tested below. */
static void borrow_blurred(Model *model, int index, TnSignalKind kind)
{
    g_autoptr(TnSettings) settings = tn_settings_copy(model->settings);
    TnLayer *layer = &settings->layers[index];
    layer->mask[0] = (TnSignal){.kind = kind};
    layer->mask[1].kind = layer->mask[2].kind = layer->mask[3].kind = TN_SIGNAL_NONE;
    layer->mask_low = 0;
    layer->mask_high = layer->opacity = 1;
    layer->height.set = false;
    settings->map = tn_map_of_signal((TnSignal){TN_SIGNAL_MASK, index, false});
    g_autoptr(Picture) picture = render(settings, &model->frame);
    for (int i = 0; i < AREA; i++)
        model->beneath[kind].at[i] = picture->values[i];
}

static bool reads(const TnLayer *layer, TnSignalKind kind)
{
    bool found =
        layer->source.kind == kind || layer->warp_by.kind == kind || layer->color_by.kind == kind;
    for (int i = 0; i < TN_MAX_MASK_SIGNALS; i++)
        found |= layer->mask[i].kind == kind;
    return found;
}

static void find_normal(const Model *model, double relief, const Image *height, int i,
                        double normal[3])
{
    int x = i % WIDTH, y = i / WIDTH;
    double scale = relief * WIDTH / 2;
    double right = scale * (wrapped(height, x + 1, y) - wrapped(height, x - 1, y));
    double down = scale * (wrapped(height, x, y + 1) - wrapped(height, x, y - 1));
    double length = sqrt(right * right + down * down + 1);
    normal[0] = -right / length;
    normal[1] = (model->settings->y_axis == TN_Y_UP ? down : -down) / length;
    normal[2] = 1 / length;
}

static void look_at_surface(Model *model, int index)
{
    int group = model->settings->layers[index].group;
    const Image *height = &model->surfaces[group].height;
    double relief = group ? model->settings->layers[group].inner_relief : model->settings->relief;
    for (int i = 0; i < AREA; i++) {
        double normal[3];
        find_normal(model, relief, height, i, normal);
        model->beneath[TN_SIGNAL_SLOPE].at[i] = 1 - normal[2];
        model->beneath[TN_SIGNAL_HEIGHT].at[i] = unit(height->at[i]);
    }
    for (TnSignalKind kind = TN_SIGNAL_CRESTS; kind <= TN_SIGNAL_HOLLOWS; kind++)
        if (reads(&model->settings->layers[index], kind))
            borrow_blurred(model, index, kind);
}

static bool work_alone(const TnBox *box, TnWork work, void *work_data, const void *data)
{
    (void)data;
    return work(box, work_data);
}

static void init_alone(Model *model, TnToned *toned, const TnNoise *noise)
{
    static TnPlane plane;
    g_assert_true(
        tn_toned_init(toned, noise, &model->frame, false, &(TnParallelFor){.share = work_alone}));
    if (noise->range != TN_RANGE_FULL)
        return;
    TnWindow window = {.width = WIDTH, .height = HEIGHT, .raster = {WIDTH, HEIGHT}};
    TnBlock block = tn_field_place(&toned->field, &window);
    tn_field_render(&toned->field, &block, model->scratch, &plane);
    float least = INFINITY, greatest = -INFINITY;
    for (int i = 0; i < AREA; i++) {
        least = fminf(least, plane.at[i / WIDTH][i % WIDTH]);
        greatest = fmaxf(greatest, plane.at[i / WIDTH][i % WIDTH]);
    }
    tn_toned_set_extent(toned, least, greatest);
}

static TnBlock place_sample(const Model *model, const TnLayer *layer, const TnField *field, int i)
{
    TnWindow window = {i % WIDTH, i / WIDTH, 1, 1, .raster = {WIDTH, HEIGHT}};
    TnBlock block = tn_field_place(field, &window);
    if (layer->warp_by.kind != TN_SIGNAL_NONE) {
        double push = read_signal(model, layer->warp_by, i) - 0.5;
        block.origin[TN_X] += push * layer->warp_x;
        block.origin[TN_Y] += push * layer->warp_y * WIDTH / HEIGHT;
    }
    if (layer->per_cell.kind != TN_SIGNAL_NONE) {
        double id = read_signal(model, layer->per_cell, i);
        block.origin[TN_X] += id;
        block.origin[TN_Y] += fmod(4096 * id, 1);
    }
    return block;
}

static void find_signals(Model *model, int index)
{
    static TnPlane planes[3];
    static TnToned toned;
    static TnField cells;
    const TnLayer *layer = &model->settings->layers[index];
    const TnNoise *noise = &layer->noise;
    Image *own = model->own[index];
    if (layer->source.kind != TN_SIGNAL_NONE || layer->inner_count > 0) {
        for (int i = 0; i < AREA; i++) {
            double read = layer->inner_count > 0 ? unit(model->surfaces[index].height.at[i])
                                                 : read_signal(model, layer->source, i);
            double value = unit((read - noise->black) / (noise->white - noise->black));
            own[TN_SIGNAL_VALUE].at[i] = noise->invert ? 1 - value : value;
        }
        return;
    }
    init_alone(model, &toned, noise);
    tn_field_init_cells(&cells, noise, &model->frame);
    for (int i = 0; i < AREA; i++) {
        TnBlock block = place_sample(model, layer, &toned.field, i);
        tn_field_render(&toned.field, &block, model->scratch, planes);
        tn_toned_apply(&toned, &block.window, planes);
        own[TN_SIGNAL_VALUE].at[i] = planes->at[0][0];
        if (!tn_noise_has_cells(noise))
            continue;
        block = place_sample(model, layer, &cells, i);
        tn_field_render_cells(&cells, &block, TN_MAP_MORTAR, model->scratch, planes);
        own[TN_SIGNAL_MORTAR].at[i] = planes->at[0][0];
        tn_field_render_cells(&cells, &block, TN_MAP_PLACE, model->scratch, planes);
        own[TN_SIGNAL_U].at[i] = planes[0].at[0][0];
        own[TN_SIGNAL_V].at[i] = 1 - planes[1].at[0][0];
        own[TN_SIGNAL_ID].at[i] = planes[2].at[0][0];
    }
}

static double gradient_at(const TnGradient *gradient, double position, int channel)
{
    const TnStop *stop = gradient->stops, *last = stop + gradient->count - 1;
    while (stop < last && stop[1].position <= position)
        stop++;
    if (stop == last || position < stop->position)
        return stop->rgb[channel] / 255.0;
    double share = (position - stop->position) / (stop[1].position - stop->position);
    return (stop->rgb[channel] * (1 - share) + stop[1].rgb[channel] * share) / 255;
}

static double spanned(TnSpan span, double value)
{
    return span.from + (span.to - span.from) * value;
}

static void move(double *value, double goal, double share)
{
    *value += (goal - *value) * share;
}

static void apply_layer(Model *model, int index, int i)
{
    const TnLayer *layer = &model->settings->layers[index];
    double v = model->own[index][TN_SIGNAL_VALUE].at[i], a = layer->opacity, product = 1;
    for (int k = 0; k < TN_MAX_MASK_SIGNALS && layer->mask[k].kind != TN_SIGNAL_NONE; k++)
        product *= read_signal(model, layer->mask[k], i);
    if (layer->mask[0].kind != TN_SIGNAL_NONE)
        a *= unit((product - layer->mask_low) / (layer->mask_high - layer->mask_low));

    Surface *surface = &model->surfaces[layer->group];
    const Surface *inner = layer->inner_count > 0 ? &model->surfaces[index] : NULL;
    double before = surface->height.at[i], h = spanned(layer->height, v), shown = a;
    if (layer->height.set && layer->height_blend == TN_HEIGHT_MAX)
        shown *= unit((h - before) / layer->softness);
    if (layer->height.set && layer->height_blend == TN_HEIGHT_MIN)
        shown *= unit((before - h) / layer->softness);
    model->own[index][TN_SIGNAL_MASK].at[i] = shown;
    if (!layer->enabled)
        return;

    const double heights[] = {before + h, h, before * h, fmax(before, h), fmin(before, h)};
    if (layer->height.set)
        move(&surface->height.at[i], heights[layer->height_blend], a);
    for (int c = 0; (layer->gradient.count > 0 || inner) && c < 3; c++) {
        double old = surface->color[c].at[i];
        double own = layer->gradient.count > 0
                         ? gradient_at(&layer->gradient, read_signal(model, layer->color_by, i), c)
                         : inner->color[c].at[i];
        const double goals[] = {own, old * own, old + own - old * own,
                                old < 0.5 ? 2 * old * own : 1 - 2 * (1 - old) * (1 - own)};
        move(&surface->color[c].at[i], goals[layer->color_blend], shown);
    }
    for (int c = 0; c < TN_SURFACE_CHANNEL_COUNT; c++) {
        const TnChannelSettings *channel = &layer->channels[c];
        double *value = &surface->channels[c].at[i];
        if (!channel->span.set && !inner)
            continue;
        double own = channel->span.set ? spanned(channel->span, v) : inner->channels[c].at[i];
        move(value, channel->blend == TN_SPAN_MULTIPLY ? *value * own : own, shown);
    }
}

/* Every layer is worked out everywhere, in the order of the list. */
static void run_model(Model *model)
{
    g_assert_cmpint(model->settings->layer_count, <=, MAX_LAYERS);
    for (Surface *surface = model->surfaces; surface < model->surfaces + MAX_LAYERS; surface++)
        for (int i = 0; i < AREA; i++) {
            surface->color[0].at[i] = surface->color[1].at[i] = surface->color[2].at[i] = 0.5;
            surface->channels[TN_SURFACE_ROUGHNESS].at[i] = 0.7;
            surface->channels[TN_SURFACE_ALPHA].at[i] = 1;
        }
    for (int index = 0; index < model->settings->layer_count; index++) {
        look_at_surface(model, index);
        find_signals(model, index);
        for (int i = 0; i < AREA; i++)
            apply_layer(model, index, i);
    }
    for (int i = 0; i < AREA; i++)
        model->surfaces->height.at[i] = unit(model->surfaces->height.at[i]);
}

/* The picture is so small that all three blurs are taken on its own pixels. */
static double find_occlusion(const Model *model, int i)
{
    double slopes = 0;
    for (int scale = 0; scale < 3; scale++) {
        double radius = 0.5 / model->settings->layers[0].noise.frequency / pow(3, scale);
        double end = radius * WIDTH + 0.5, sum = 0, total = 0;
        for (int y = (int)-end; y <= (int)end; y++)
            for (int x = (int)-end; x <= (int)end; x++) {
                double weight = pow((1 - pow(x / end, 2)) * (1 - pow(y / end, 2)), 2);
                sum += weight * wrapped(&model->surfaces->height, i % WIDTH + x, i / WIDTH + y);
                total += weight;
            }
        slopes +=
            fmax(sum / total - model->surfaces->height.at[i], 0) * model->settings->relief / radius;
    }
    return 1 / (1 + 2 * slopes);
}

static double model_value(const Model *model, TnOutput output, int i, int channel)
{
    double normal[3];
    int cells = 0;
    while (output >= TN_OUTPUT_MORTAR && output <= TN_OUTPUT_CELL_ID &&
           !tn_noise_has_cells(&model->settings->layers[cells].noise))
        cells++;
    switch (output) {
    case TN_OUTPUT_HEIGHT:
        return model->surfaces->height.at[i];
    case TN_OUTPUT_COLOR:
        return model->surfaces->color[channel].at[i];
    case TN_OUTPUT_NORMAL:
        find_normal(model, model->settings->relief, &model->surfaces->height, i, normal);
        return 0.5 + 0.5 * normal[channel];
    case TN_OUTPUT_OCCLUSION:
        return find_occlusion(model, i);
    case TN_OUTPUT_MORTAR:
        return model->own[cells][TN_SIGNAL_MORTAR].at[i];
    case TN_OUTPUT_CELL_ID:
        return model->own[cells][TN_SIGNAL_ID].at[i];
    case TN_OUTPUT_ROUGHNESS:
        return model->surfaces->channels[TN_SURFACE_ROUGHNESS].at[i];
    case TN_OUTPUT_METALLIC:
        return model->surfaces->channels[TN_SURFACE_METALLIC].at[i];
    case TN_OUTPUT_OPACITY:
        return model->surfaces->channels[TN_SURFACE_ALPHA].at[i];
    case TN_OUTPUT_EMISSION:
        return model->surfaces->channels[TN_SURFACE_GLOW].at[i] *
               model->surfaces->color[channel].at[i];
    default: /* pack=metallic,height,0,-roughness */
        return (double[]){model->surfaces->channels[TN_SURFACE_METALLIC].at[i],
                          model->surfaces->height.at[i], 0,
                          1 - model->surfaces->channels[TN_SURFACE_ROUGHNESS].at[i]}[channel];
    }
}

static void check_map(const Model *model, const char *recipe, const char *output)
{
    g_autofree char *text = g_strdup_printf("%s output=%s", recipe, output);
    const TnSettings *settings = settings_of(text);
    g_autoptr(Picture) picture = render(settings, &model->frame);
    for (int i = 0; i < AREA; i++)
        for (int c = 0; c < picture->channels; c++) {
            double wanted = model_value(model, settings->map.output, i, c);
            double found = picture->values[i * picture->channels + c];
            if (!(fabs(found - wanted) < 5e-4))
                g_error("%s: pixel %d is %g, but the model gives %g", text, i, found, wanted);
        }
}

static void test_maps_equal_the_model(void)
{
    static const char *const OUTPUTS[] = {
        "height",    "color",     "normal",
        "occlusion", "roughness", "metallic",
        "emission",  "opacity",   "pack pack=metallic,height,0,-roughness",
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (int i = 0; i < case_count(40); i++) {
        g_autofree char *layers = random_layers(random, ANY_LAYERS);
        g_autofree char *recipe = g_strconcat(layers, i % 5 ? "" : " dimensions=3 z=0.3", NULL);
        g_autofree Model *model = g_new0(Model, 1);
        model->settings = settings_of(recipe);
        model->frame = (TnFrame){WIDTH, HEIGHT, .draft = i % 4 != 0};
        model->scratch = tn_scratch_new();
        run_model(model);
        for (size_t k = 0; k < G_N_ELEMENTS(OUTPUTS); k++)
            check_map(model, recipe, OUTPUTS[k]);
        if (tn_noise_has_cells(&model->settings->layers[0].noise)) {
            check_map(model, recipe, "mortar");
            check_map(model, recipe, "cell-id");
        }
        tn_scratch_free(model->scratch);
    }
}

static void test_slopes_that_are_pulled_equal_the_model(void)
{
    g_autoptr(GString) recipe = g_string_new("[a] frequency=5 height=0..0.8");
    for (int i = 0; i < 7; i++)
        g_string_append_printf(recipe, " [s%d] type=none mask=slope height=0.02", i);
    g_autofree Model *model = g_new0(Model, 1);
    model->settings = settings_of(recipe->str);
    model->frame = (TnFrame){.width = WIDTH, .height = HEIGHT};
    model->scratch = tn_scratch_new();
    run_model(model);
    check_map(model, recipe->str, "normal");
    tn_scratch_free(model->scratch);
}

static void test_hollows_come_from_a_gaussian(void)
{
    const double reach = 0.02, relief = 0.03;
    enum { WIDE = 240, HIGH = 150, EXTENT = 20 };
    const char *below = "relief=0.03 [a] combine=stones frequency=5 bevel=0.3 height=0..1";
    g_autoptr(Picture) height = draw(WIDE, HIGH, "%s output=height", below);
    const char *format = "%s [b] source=%s reach=0.02 metallic=0..1 output=metallic";
    g_autoptr(Picture) hollows = draw(WIDE, HIGH, format, below, "hollows");
    g_autoptr(Picture) crests = draw(WIDE, HIGH, format, below, "crests");
    g_assert_cmpfloat(fmin(mean_of(hollows), mean_of(crests)), >, 0.1);
    double errors = 0;
    int count = 0;
    for (int y = 0; y < HIGH; y += 7)
        for (int x = 0; x < WIDE; x += 5, count++) {
            double sum = 0, total = 0;
            for (int dy = -EXTENT; dy <= EXTENT; dy++)
                for (int dx = -EXTENT; dx <= EXTENT; dx++) {
                    double weight = exp(-(dx * dx + dy * dy) / (2 * pow(reach * WIDE, 2)));
                    sum += weight * value_at(height, x + dx, y + dy, 0, 0);
                    total += weight;
                }
            double rise = 3 * relief * (value_at(height, x, y, 0, 0) - sum / total) / reach;
            double error = fabs(value_at(crests, x, y, 0, 0) - unit(rise)) +
                           fabs(value_at(hollows, x, y, 0, 0) - unit(-rise));
            g_assert_cmpfloat(error, <, 0.06);
            errors += error;
        }
    g_assert_cmpfloat(errors / count, <, 0.01);
}

/* A pattern much finer than the reach blurs to its mean, wherever the grid's samples fall. */
static void test_hollows_do_not_beat_against_patterns(void)
{
    static const char *const PATTERNS[] = {"type=waves frequency=32", "type=waves frequency=64",
                                           "type=tiles bond=stack frequency=16",
                                           "type=weave frequency=64"};
    for (size_t i = 0; i < G_N_ELEMENTS(PATTERNS); i++)
        for (int pan = 0; pan < 3; pan++) {
            const char *format = "relief=0.02 pan-x=%g [a] %s height=0..1 [b] source=hollows "
                                 "reach=0.05 metallic=0..1 output=%s";
            g_autoptr(Picture) height = draw(384, 384, format, pan / 128.0, PATTERNS[i], "height");
            g_autoptr(Picture) found = draw(384, 384, format, pan / 128.0, PATTERNS[i], "metallic");
            double level = mean_of(height), wanted = 0;
            for (size_t k = 0; k < height->count; k++)
                wanted += unit(3 * 0.02 * (level - height->values[k]) / 0.05);
            g_assert_cmpfloat_with_epsilon(mean_of(found), wanted / (double)height->count, 0.03);
        }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/model/maps-equal-the-model", test_maps_equal_the_model);
    g_test_add_func("/model/hollows-come-from-a-gaussian", test_hollows_come_from_a_gaussian);
    g_test_add_func("/model/hollows-do-not-beat-against-patterns",
                    test_hollows_do_not_beat_against_patterns);
    g_test_add_func("/model/pulled-slopes", test_slopes_that_are_pulled_equal_the_model);
    return g_test_run();
}
