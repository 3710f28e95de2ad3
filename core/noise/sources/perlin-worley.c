/* Schneider's cloud shape (2015): Perlin noise, remapped to start from inverted Worley noise. */
#include "core/noise/sources/common.h"
#include "core/noise/warp.h"

static void prepare(TnField *field, const TnFrame *frame)
{
    tn_add_fractal(field, frame, TN_BASIS_PERLIN, field->noise.gain);
    tn_add_fractal(field, frame, TN_BASIS_WORLEY, field->noise.gain);
}

static void render(const TnField *field, const TnBlock *block, TnScratch *scratch, TnPlane *out)
{
    const TnFractal *perlin = &field->fractals[0], *worley = &field->fractals[1];
    TnBlock warped = tn_field_warp(field, block, scratch);
    TnPlane *cells = scratch->parts;
    tn_fractal_render(perlin, &field->basis, &warped, scratch, out);
    tn_fractal_render(worley, &field->basis, &warped, scratch, cells);
    float perlin_scale = (float)(0.5 * perlin->scale / perlin->total_gain);
    float perlin_bias = (float)(0.5 + 0.5 * perlin->bias / perlin->total_gain);
    float worley_scale = (float)(worley->scale / worley->total_gain);
    float worley_bias = (float)(worley->bias / worley->total_gain);
    for (int y = 0; y < block->window.height; y++)
        for (int x = 0; x < block->window.width; x++) {
            float distance = tn_clamp_unit(cells->at[y][x] * worley_scale + worley_bias);
            out->at[y][x] = 1 - distance + (out->at[y][x] * perlin_scale + perlin_bias) * distance;
        }
}

const TnSource tn_source_perlin_worley = {
    .name = "perlin-worley",
    .label = TN_LABEL("Cumulus (Perlin-Worley)"),
    .octaves = 5,
    .gain = 0.5,
    .uses = TN_USES_FRACTAL | TN_USES_OFFSET | TN_USES_POINTS | TN_USES_DISTANCES,
    .offset_shapes = true,
    .prepare = prepare,
    .render = render,
};
