/* The dialog grays a setting, and the command warns of it, only when it changes no pixel. For one
 * noise, that is exactly when. */
#include "core/recipe/model/layers.h"
#include "tests/recipe/picture.h"
#include "tests/recipe/support.h"

#include <math.h>

enum { RECIPES = 60 };

/* One from each row makes a recipe. None saturates or hides its detail under the pixel size, where
 * a setting that counts in principle could change nothing. */
static const char *const ingredients[] = {
    "type=worley|type=worley|type=perlin|type=billow|type=ridged|type=perlin-worley|type=curl",
    "basis=perlin|basis=worley",
    "frequency=3|frequency=2.6",
    "octaves=1|octaves=2",
    "combine=f1|combine=f2-f1|combine=custom|combine=smooth|combine=cell|combine=stones",
    "metric=euclidean|metric=euclidean|metric=minkowski",
    "points=grid|points=poisson|points=hex|points=brick|points=relaxed",
    "dimensions=2|dimensions=3",
    "warp=0|warp=0.4",
    "range=fit|range=fit|range=full|range=raw",
    "band-cycles=0|band-cycles=0|band-cycles=1",
};

static const char *const outputs[] = {
    "output=gray",
    "type=curl output=vector",
    "output=gradient",
    "output=normal",
    "output=occlusion",
    "output=cell-color",
    "output=cell-id",
    "output=cell-uv",
    "output=mortar",
    "output=rgba frequency=1.3 green.frequency=3 blue.frequency=2 alpha.type=none alpha.invert=on",
    "output=density red.range=raw green.type=curl blue.type=none blue.invert=on alpha.frequency=3",
};

/* Each of the other sources, and layers that read one another. */
static const char *const richer[] = {
    "type=tiles bond=random length-variation=0.3 frequency=3 output=mortar",
    "type=tiles bond=basket frequency=4 stretch=0.5",
    "type=scatter stamp=stroke stamp-size=0.3 stamp-angle=20 frequency=3 octaves=2",
    "type=scatter points=poisson frequency=3 output=cell-id",
    "type=scatter stamp=rock frequency=3",
    "type=shape stamp=star stamp-bend=0.5 z=0.3",
    "type=ramp scroll-y=1",
    "type=input",
    "type=input picture-repeat=2 color-by=self:color output=color",
    "[a] type=scatter stamp=picture frequency=3 color-by=self:color",
    ("output=height [a] type=tiles frequency=2 height=0..1 "
     "[b] type=shape stamp-size=0.2 in-cell=a height=0..1"),
    ("output=height [a] type=perlin frequency=2 height=0..1 "
     "[b] type=scatter stamp=leaf frequency=3 height=0..1"),
    "type=waves frequency=3 dimensions=3",
    "type=waves frequency=3 warp=0.3 output=normal",
    "type=weave frequency=4 dimensions=3",
    "type=isotropic frequency=3 octaves=2 dimensions=3 still=true",
    "type=eroded frequency=2 octaves=2",
    "type=perlin frequency=3 octaves=1 projection=sphere",
    ("output=pack pack=color,roughness [a] frequency=3 height=0..1 gradient=0:#000,1:#f80 "
     "[b] type=none mask=hollows*a:mortar mask-high=0.2 gradient=0:#0f0 roughness=0.1"),
    ("output=pack pack=emission,metallic [a] frequency=3 height=0..1 [b] type=perlin frequency=2 "
     "octaves=1 warp-by=a warp-x=0.2 per-cell=a height=0.2..0.7 height-blend=max glow=0..1 "
     "metallic=1 gradient=0:#00f,1:#fff"),
    "output=pack pack=normal,height [a] type=perlin frequency=3 octaves=1 [b] source=a height=0..1",
    ("output=pack pack=opacity,roughness,height [a] frequency=3 height=0..1 roughness=0.5 [b] "
     "frequency=2 alpha=0..1 roughness=0..1 slope-blur=0.2 drip=0.2 blur=0.02"),
    "output=height [a] frequency=3 height=0..0.5 [b] frequency=6 slope-blur=0.2 height=0..0.5",
    ("output=pack pack=color,height dimensions=3 z=0.3 [g] [g/a] frequency=3 height=0..1 "
     "[g/b] type=none mask=slope mask-high=0.1 gradient=0:#f00"),
};

static TnRecipe *make_recipe(int number)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(number);
    g_autoptr(GString) text = g_string_new(NULL);

    g_string_printf(text, "seed=%d z=0.23 ", number);
    for (size_t i = 0; i < G_N_ELEMENTS(ingredients); i++) {
        g_auto(GStrv) options = g_strsplit(ingredients[i], "|", -1);
        g_string_append_printf(text, "%s ",
                               options[g_rand_int_range(random, 0, (int)g_strv_length(options))]);
    }
    g_string_append(text, outputs[number % G_N_ELEMENTS(outputs)]);
    return parse(text->str);
}

/* False once the setting's other values are used up. */
static bool vary(TnRecipe *recipe, int channel, const TnSetting *setting, int attempt)
{
    static const double places[] = {0.93, 0.07, 0.41};

    static const char *const examples[] = {
        [TN_KIND_GRADIENT] = "0:#f00,1:#00f",
        [TN_KIND_CURVE] = "0:0.3,0.5:0.9,1:0.6",
        [TN_KIND_SPAN] = "0.9..0.4",
        [TN_KIND_SIGNAL] = "-height",
        [TN_KIND_MASK] = "-self",
        [TN_KIND_CELLS] = "a",
        [TN_KIND_NAME] = "other",
        [TN_KIND_TINT] = "#888..#c42",
        [TN_KIND_PACK] = "1,0,-height",
    };

    if (tn_setting_is_compound(setting))
        return attempt < 2 && tn_recipe_set_text(recipe, channel, setting,
                                                 attempt ? "none" : examples[setting->kind], NULL);
    if (setting->kind == TN_KIND_CHOICE || setting->kind == TN_KIND_BOOLEAN)
        return tn_recipe_set(recipe, channel, setting, attempt, NULL);
    if (attempt == G_N_ELEMENTS(places))
        return false;
    const double low = setting->slider_min, high = setting->slider_max, place = places[attempt];
    const double value =
        setting->logarithmic ? low * pow(high / low, place) : low + place * (high - low);
    return tn_recipe_set(recipe, channel, setting,
                         setting->kind == TN_KIND_NUMBER ? value : round(value), NULL);
}

static bool differ(const GArray *a, const GArray *b, const TnSetting *setting)
{
    if (strcmp(setting->key, "offset") != 0)
        return a->len != b->len || memcmp(a->data, b->data, a->len * sizeof(float)) != 0;

    /* An offset that cancels does so but for rounding, which can cross a band's edge. */
    guint changed = 0;
    for (guint i = 0; i < a->len; i++)
        changed += fabsf(g_array_index(a, float, i) - g_array_index(b, float, i)) > 1e-3F;
    return changed > a->len / 20;
}

typedef enum { NO_EFFECT, ONLY_REFUSED, CHANGES_PIXELS } Effect;

static Effect effect_of(const TnRecipe *recipe, const TnFrame *frame, const GArray *picture,
                        int channel, const TnSetting *setting)
{
    g_autoptr(TnRecipe) varied = tn_recipe_copy(recipe);
    Effect effect = NO_EFFECT;

    for (int attempt = 0; vary(varied, channel, setting, attempt); attempt++) {
        g_autoptr(GArray) other = render_picture(varied, frame);
        if (!other)
            effect = ONLY_REFUSED;
        else if (differ(picture, other, setting))
            return CHANGES_PIXELS;
    }
    return effect;
}

static bool was_seen_to_act[TN_MAX_SETTINGS];

/* With `exact`, what is said to apply must have an effect too, if it is a setting of the noise. */
static void check_recipe(const TnRecipe *recipe, const TnFrame *frame, int channel, bool exact)
{
    g_autoptr(GArray) picture = render_picture(recipe, frame);
    g_autofree char *text = tn_recipe_to_text(recipe, " ");
    bool applies[TN_MAX_SETTINGS] = {0};

    g_assert_nonnull(picture);
    tn_recipe_which_apply(recipe, NULL, (TnDestination){.stack = frame->depth > 0}, channel, false,
                          applies);
    TN_EACH_SETTING (setting) {
        const ptrdiff_t row = setting - tn_settings_table(NULL);
        const bool must_act =
            exact && (setting->per_channel || setting == TN_SETTING(GRADIENT) ||
                      setting == TN_SETTING(OUTPUT) || setting == TN_SETTING(RELIEF) ||
                      setting == TN_SETTING(Y_AXIS));
        if (applies[row] && !must_act && was_seen_to_act[row])
            continue;

        const Effect effect = effect_of(recipe, frame, picture, channel, setting);
        was_seen_to_act[row] |= effect == CHANGES_PIXELS;
        if (applies[row] ? must_act && effect == NO_EFFECT : effect == CHANGES_PIXELS) {
            g_test_message("%s in channel %d %s, at depth %d: %s", setting->key, channel,
                           applies[row] ? "changes nothing" : "is not idle", frame->depth, text);
            g_test_fail();
        }
    }
}

static void test_applies_is_truthful(void)
{
    for (int number = 0; number < RECIPES; number++) {
        const TnFrame frame = {
            .width = 40, .height = 28, .depth = number % 7 == 0 ? 2 : 0, .draft = true};
        g_autoptr(TnRecipe) recipe = make_recipe(number);
        const TnOutput output = tn_recipe_get(recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT));

        check_recipe(recipe, &frame, TN_WHOLE_RECIPE, true);
        if (tn_map_kind(output)->needs == TN_NEEDS_FOUR_NOISES || number == 0)
            check_recipe(recipe, &frame,
                         TN_NOISE_OF_CHANNEL(number / G_N_ELEMENTS(outputs) % TN_MAX_CHANNELS),
                         true);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(richer); i++) {
        const TnFrame frame = {.width = 40, .height = 28, .draft = true};
        g_autoptr(TnRecipe) recipe = parse(richer[i]);

        for (int layer = 0; layer < tn_recipe_n_layers(recipe); layer++)
            check_recipe(recipe, &frame, layer, false);
    }

    /* Dither acts on whole samples, and these pictures are floats. */
    TN_EACH_SETTING (setting)
        if (!was_seen_to_act[tn_setting_row(setting)] && setting != TN_SETTING(DITHER))
            g_error("%s never changed a pixel", setting->key);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/relevance/applies-is-truthful", test_applies_is_truthful);
    return g_test_run();
}
