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

static void prepare(const TnPlane rgba[TN_RGBA], const TnOklabMap *tint, TnCoverage coverage,
                    bool pure_edges, const TnWindow *window, TnPlane out[TN_RGBA])
{
    /* An alpha under half of a 16-bit step is rounding, and has no color. */
    const float faintest = 0.5f / UINT16_MAX;
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < window->width; x += LANES) {
            const Floats alpha = AT(&rgba[TN_ALPHA]);
            Floats share = vselect(alpha > faintest, alpha, splat(0)) *
                           (coverage.plane ? AT(coverage.plane) : splat(coverage.everywhere));
            Floats color[3];
            for (int c = 0; c < 3; c++)
                color[c] = clamp(AT(&rgba[c]) / vmax(alpha, splat(faintest)), 0, 1);
            if (tint->set && any(share > 0))
                apply_tint(tint, color);
            for (int c = 0; c < 3; c++)
                AT(&out[c]) = color[c];
            AT(&out[TN_ALPHA]) = pure_edges ? vselect(share > 0, splat(1), splat(0)) : share;
        }
}

const TnPictureColorLoops TN_WITH_ISA(tn_picture_color_loops) = {prepare};
