/* How pictures are held, renewed, saved and restored. tests/surface/test_pictures.py checks what is
 * drawn with them. */
#include "core/inputs/inputs.h"
#include "core/surface/plan.h"
#include "tests/support/kept-settings.h"

#include <string.h>

typedef struct {
    int width, height;
    bool has_8_bits;
    uint16_t stroke; /* the red of the first pixel */
    int loads, photographs;
} Source;

static bool check(void *data G_GNUC_UNUSED, const TnLayer *layer G_GNUC_UNUSED,
                  GError **error G_GNUC_UNUSED)
{
    return true;
}

static bool load(void *data, const char *picture G_GNUC_UNUSED, TnInputLoader *loader,
                 GError **error)
{
    Source *source = data;
    source->loads++;
    for (int variant = 0; variant < (tn_input_loader_wants_variants(loader) ? 3 : 1); variant++) {
        const int width = source->width + variant;
        if (!tn_input_loader_begin(loader, width, source->height, error))
            return false;
        for (int i = 0; i < width * source->height; i++) {
            uint16_t rgba[TN_RGBA] = {i ? i * 31 : source->stroke, i % width * 99, i * i,
                                      i % 7 == 3 ? 9000 : G_MAXUINT16};
            for (int c = 0; source->has_8_bits && c < TN_RGBA; c++)
                rgba[c] = (rgba[c] >> 8) * 257;
            tn_input_loader_put(loader, rgba, 1, i % width, i / width, 1, 0);
        }
    }
    return true;
}

static void count_photographs(void *data, double fraction)
{
    ((Source *)data)->photographs += fraction == 1;
}

static TnInputs *inputs_of(Source *source)
{
    return tn_inputs_new(&(TnInputSource){check, load, source, count_photographs});
}

static const TnSettings *bound(TnInputs *inputs, const char *recipe)
{
    TnSettings *settings = kept_settings(recipe, (TnDestination){0});
    g_assert_true(tn_inputs_bind(inputs, settings, NULL));
    return settings;
}

static const char *const EVERYTHING =
    "output=pack pack=color,height "
    "[photo] type=input seamless=true picture-repeat=2 angle=30 color-by=self:color height=0..0.3 "
    "[again] type=input picture=photo picture-channel=red height=0..0.2 "
    "[paint] type=input height=0..0.2 "
    "[leaves] type=scatter stamp=picture stamp-size=2 angle-variation=1 color-by=self:color "
    "height=0..0.2 "
    "[badge] type=shape stamp=picture picture=leaves picture-channel=gray in-cell=leaves "
    "height=0..0.1";

enum { SIDE = 40 };
typedef float Pixels[SIDE][SIDE][TN_RGBA];

static void draw(TnInputs *inputs, Pixels pixels)
{
    TnPlan *plan =
        tn_plan_new(bound(inputs, EVERYTHING), &(TnFrame){.width = SIDE, .height = SIDE}, NULL);
    g_assert_true(tn_render(plan, &(TnBox){0, 0, SIDE, SIDE, 0},
                            &(TnPixels){pixels, sizeof pixels[0], TN_SAMPLE_FLOAT}, NULL));
    tn_plan_free(plan);
}

static void test_held_once(void)
{
    Source source = {.width = 60, .height = 50};
    g_autoptr(TnInputs) inputs = inputs_of(&source);
    const TnSettings *settings = bound(
        inputs, "[a] type=input picture-channel=red [b] type=input picture=a color-by=self:color "
                "[c] type=scatter stamp=picture [d] type=shape stamp=picture picture=c "
                "picture-channel=gray");
    const TnLayer *layers = settings->layers;
    g_assert_cmpint(source.loads, ==, 2);
    g_assert_true(layers[0].noise.input->values == layers[1].noise.colors[0]->values);
    g_assert_true(layers[2].noise.picture_stamp->texels == layers[3].noise.picture_stamp->texels);
}

static void test_seamless_once(void)
{
    Source source = {.width = 60, .height = 50};
    g_autoptr(TnInputs) first = inputs_of(&source);
    bound(first, "[a] type=input seamless=true");
    bound(first, "[a] type=input seamless=true picture-repeat=3 color-by=self:color");
    g_autoptr(TnInputs) unused = tn_inputs_renew(first), same = tn_inputs_renew(unused);
    bound(same, "[a] type=input seamless=true");
    g_assert_cmpint(source.loads, ==, 2);
    g_assert_cmpint(source.photographs, ==, 1);

    source.stroke = 999;
    g_autoptr(TnInputs) painted = tn_inputs_renew(same);
    bound(painted, "[a] type=input seamless=true");
    g_assert_cmpint(source.photographs, ==, 2);
    g_assert_cmpint(
        bound(painted, "[a] type=input picture-channel=red")->layers->noise.input->values[0], ==,
        999);
}

static void test_snapshot(void)
{
    static const int sizes[][2] = {{1, 1}, {2, 70}, {20, 21}, {67, 49}, {400, 3}, {230, 210}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
        Source source = {.width = sizes[i / 2][0], .height = sizes[i / 2][1], .has_8_bits = i % 2};
        g_autoptr(TnInputs) inputs = inputs_of(&source);
        static Pixels before, after;
        draw(inputs, before);
        g_autoptr(GBytes) saved = tn_inputs_save(inputs);
        g_autoptr(TnInputs) restored = tn_inputs_restore(saved);
        draw(restored, after);
        g_assert_cmpmem(before, sizeof before, after, sizeof after);

        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(saved, 0, g_bytes_get_size(saved) * 2 / 3);
        g_assert_null(tn_inputs_restore(cut));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/inputs/held-once", test_held_once);
    g_test_add_func("/inputs/seamless-once", test_seamless_once);
    g_test_add_func("/inputs/snapshot", test_snapshot);
    return g_test_run();
}
