#include "bench/peers.h"

#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>

void fill_stb_clouds(float *pixels, int side)
{
    float step = 8.0f / (float)side;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            *pixels++ = stb_perlin_fbm_noise3((float)x * step, (float)y * step, 0.5f, 2, 0.5f, 6);
}

void fill_stb_ridges(float *pixels, int side)
{
    float step = 8.0f / (float)side;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            *pixels++ =
                stb_perlin_ridge_noise3((float)x * step, (float)y * step, 0.5f, 2, 0.5f, 1, 6);
}
