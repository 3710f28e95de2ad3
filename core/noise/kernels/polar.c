/* The angle and the radius of each sample, about the picture's middle. */
#include "core/noise/kernels/polar.h"

#include "core/noise/kernels/positions.h"
#include "core/noise/kernels/simd/arctangent.h"

static void place_polar(const TnWindow *window, double aspect, TnPlane out[2])
{
    const double radius = fmin(aspect, 1) / 2;
    _Alignas(TN_ALIGNMENT) float offsets[2][TN_BLOCK_SIDE];
    for (int a = TN_X; a <= TN_Y; a++)
        for (int i = 0; i < TN_BLOCK_SIDE; i++) {
            double sample = (a == TN_X ? window->x : window->y) + i + 0.5 + window->inset[a];
            double widths = (sample / window->raster[a] - 0.5) * (a == TN_Y ? aspect : 1);
            offsets[a][i] = (float)(widths / radius);
        }
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < window->width; x += LANES) {
            Floats right = *(const Floats *)&offsets[TN_X][x], down = splat(offsets[TN_Y][y]);
            *vector_at(&out[TN_X], x, y) = 0.5f + vatan2(right, down);
            *vector_at(&out[TN_Y], x, y) = vsqrt(right * right + down * down);
        }
}

const TnPolarKernels TN_WITH_ISA(tn_polar_kernels) = {place_polar};
