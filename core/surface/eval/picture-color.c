#include "core/surface/eval/picture-color.h"

#include "core/noise/kernels/simd/power.h"

#define AT(plane) (*(Floats *)&(plane)->at[y][x])

INLINE void multiply(const double matrix[3][3], Floats color[3])
{
    const Floats from[3] = {color[0], color[1], color[2]};
    for (int row = 0; row < 3; row++)
        color[row] = (float)matrix[row][0] * from[0] + (float)matrix[row][1] * from[1] +
                     (float)matrix[row][2] * from[2];
}

/* As core/recipe/resolve/tint.c does for a gradient's stops. */
OUTLINE void apply_tint(const TnOklabMap *tint, Floats color[3])
{
    for (int c = 0; c < 3; c++)
        color[c] = vselect(color[c] <= 0.04045f, color[c] / 12.92f,
                           vpow((color[c] + 0.055f) / 1.055f, 2.4f));
    multiply(TN_RGB_TO_CONES, color);
    for (int c = 0; c < 3; c++)
        color[c] = vpow(color[c], 1.0f / 3);
    multiply(TN_CONES_TO_LAB, color);
    multiply(tint->matrix, color);
    for (int c = 0; c < 3; c++)
        color[c] += (float)tint->offset[c];
    multiply(TN_LAB_TO_CONES, color);
    for (int c = 0; c < 3; c++)
        color[c] *= color[c] * color[c];
    multiply(TN_CONES_TO_RGB, color);
    for (int c = 0; c < 3; c++) {
        const Floats linear = clamp(color[c], 0, 1);
        color[c] = vselect(linear <= 0.0031308f, 12.92f * linear,
                           1.055f * vpow(linear, 1 / 2.4f) - 0.055f);
    }
}

/* From the smallest mipmaps. */
static void find_mean_color(const TnNoise *noise, float mean[3])
{
    const TnPictureStamp *stamp = noise->picture_stamp;
    double sums[TN_RGBA] = {0};
    for (int c = 0; c < TN_RGBA; c++) {
        const TnInput *plane = noise->colors[c];
        while (plane && plane->half)
            plane = plane->half;
        for (int i = 0; plane && i < plane->width * plane->height; i++)
            sums[c] += plane->values[i];
        for (int variant = 1; stamp && variant <= stamp->variant_count; variant++) {
            const TnMipLevel *level = &stamp->levels[variant * stamp->level_count - 1];
            for (size_t i = 0; i < (size_t)level->width * level->height; i++)
                sums[c] += stamp->texels[TN_RGBA * (level->first + i) + c];
        }
    }
    for (int c = 0; c < 3; c++)
        mean[c] = (float)(sums[c] / fmax(sums[TN_ALPHA], 1));
}

static void prepare(const TnLayer *layer, const TnPlane rgba[TN_RGBA], TnCoverage coverage,
                    bool pure_edges, const TnWindow *window, TnPlane out[TN_RGBA])
{
    /* Under this alpha a color is mostly rounding, which shows only if it is not faded by it. */
    const float faintest = pure_edges ? 0.5f / UINT8_MAX : 0.5f / UINT16_MAX;
    float mean[3] = {0};
    if (pure_edges)
        find_mean_color(&layer->noise, mean);
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < window->width; x += LANES) {
            const Floats alpha = AT(&rgba[TN_ALPHA]), per_alpha = 1 / vmax(alpha, splat(faintest));
            const Ints shows = alpha > faintest;
            Floats share = coverage.plane ? AT(coverage.plane) : splat(coverage.everywhere);
            if (!pure_edges)
                share *= vselect(shows, vmin(alpha, splat(1)), splat(0));
            Floats color[3];
            for (int c = 0; c < 3; c++)
                color[c] = clamp(vselect(shows, AT(&rgba[c]) * per_alpha, splat(mean[c])), 0, 1);
            if (layer->picture_tint.set && any(share > 0))
                apply_tint(&layer->picture_tint, color);
            for (int c = 0; c < 3; c++)
                AT(&out[c]) = color[c];
            AT(&out[TN_ALPHA]) = share;
        }
}

const TnPictureColorLoops TN_WITH_ISA(tn_picture_color_loops) = {prepare};
