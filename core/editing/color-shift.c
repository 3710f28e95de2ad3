/* Turns and scales a color in luma and chroma (Y'CbCr, by ITU-R BT.709). That only picks a tint's
 * second color: the tint itself then moves the gradient. */
#include "core/editing/color-shift.h"

#include "core/recipe/model/layers.h"
#include "core/recipe/resolve/tint.h"

#include <math.h>
#include <string.h>

static const double RED = 0.2126, GREEN = 0.7152, BLUE = 0.0722;

/* In levels of 255. A color with less chroma is gray, and gray gains the second at 100 %. */
static const double MIN_CHROMA = 1.5, GRAY_GAIN = 40;

/* Both stay within sRGB over most of each slider's range. */
static const uint8_t COLORED[3] = {132, 100, 92}, GRAY[3] = {108, 108, 108};

typedef struct {
    double luma, chroma, hue;
} Polar;

/* The hue runs from red through yellow to green. */
static Polar to_polar(const uint8_t rgb[3])
{
    double luma = RED * rgb[0] + GREEN * rgb[1] + BLUE * rgb[2];
    double red = (rgb[0] - luma) / (2 - 2 * RED), yellow = (luma - rgb[2]) / (2 - 2 * BLUE);
    return (Polar){MAX(luma, 1), hypot(red, yellow), atan2(yellow, red)};
}

static void from_polar(Polar color, uint8_t rgb[3])
{
    double red = color.luma + color.chroma * cos(color.hue) * (2 - 2 * RED);
    double blue = color.luma - color.chroma * sin(color.hue) * (2 - 2 * BLUE);
    const double levels[3] = {red, (color.luma - RED * red - BLUE * blue) / GREEN, blue};
    for (int c = 0; c < 3; c++)
        rgb[c] = (uint8_t)lround(CLAMP(levels[c], 0, 255));
}

TnColorShift tn_shift_of_tint(const TnTint *tint)
{
    if (!tint->set)
        return (TnColorShift){0};
    Polar from = to_polar(tint->from), to = to_polar(tint->to);
    double light = to.luma / from.luma, chroma = to.chroma / light;
    bool gray = from.chroma < MIN_CHROMA;
    double turn = to.chroma < MIN_CHROMA ? 0 : remainder(to.hue - (gray ? 0 : from.hue), 2 * G_PI);
    double more = gray ? (chroma - from.chroma) / GRAY_GAIN : chroma / from.chroma - 1;
    return (TnColorShift){
        {round(turn * 180 / G_PI) + 0.0, round(100 * more) + 0.0, round(100 * (light - 1)) + 0.0}};
}

/* A group's is that of the lowest layer inside that has a color. */
static void find_mean(const TnRecipe *recipe, int layer, uint8_t rgb[3])
{
    layer = MAX(layer, 0);
    bool is_group = tn_recipe_layer_is_group(recipe, layer);
    memcpy(rgb, GRAY, sizeof GRAY);
    for (int i = is_group ? layer - tn_recipe_inner_count(recipe, layer) : layer; i <= layer; i++) {
        TnGradient gradient =
            *(const TnGradient *)tn_recipe_get_compound(recipe, i, TN_SETTING(GRADIENT));
        if (!gradient.count)
            continue;
        if (i != layer)
            tn_tint_gradient(tn_recipe_get_compound(recipe, i, TN_SETTING(TINT)), &gradient);
        for (int c = 0; c < 3; c++) {
            int sum = 0;
            for (int stop = 0; stop < gradient.count; stop++)
                sum += gradient.stops[stop].rgb[c];
            rgb[c] = (uint8_t)(sum / gradient.count);
        }
        return;
    }
}

TnTint tn_tint_with_shift(const TnRecipe *recipe, int layer, TnColorShift shift)
{
    TnTint tint = *(const TnTint *)tn_recipe_get_compound(recipe, layer, TN_SETTING(TINT));
    if (!tint.set) {
        find_mean(recipe, layer, tint.from);
        memcpy(tint.from, to_polar(tint.from).chroma < MIN_CHROMA ? GRAY : COLORED, sizeof GRAY);
    }
    Polar from = to_polar(tint.from);
    bool gray = from.chroma < MIN_CHROMA;
    double light = 1 + shift.of[TN_LIGHTNESS] / 100, more = shift.of[TN_SATURATION] / 100;
    double chroma = MAX(from.chroma + more * (gray ? GRAY_GAIN : from.chroma), 0);
    from_polar((Polar){from.luma * light, chroma * light,
                       (gray ? 0 : from.hue) + shift.of[TN_HUE] * G_PI / 180},
               tint.to);
    tint.set = true;
    return tint;
}

TnTint tn_tint_from_mean(const TnRecipe *recipe, int layer)
{
    TnTint tint = {.set = true};
    TnGradient mean = {.count = 1};
    find_mean(recipe, layer, tint.from);
    memcpy(mean.stops[0].rgb, tint.from, sizeof tint.from);
    tn_tint_gradient(tn_recipe_get_compound(recipe, layer, TN_SETTING(TINT)), &mean);
    memcpy(tint.to, mean.stops[0].rgb, sizeof tint.to);
    return tint;
}
