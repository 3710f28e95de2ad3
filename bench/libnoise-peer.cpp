#include "bench/peers.h"

#include <libnoise/noise.h>

static void fill(const noise::module::Module &source, double frequency, float *pixels, int side)
{
    double step = frequency / side;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            *pixels++ = static_cast<float>(source.GetValue(x * step, y * step, 0.5));
}

void fill_libnoise_clouds(float *pixels, int side)
{
    fill(noise::module::Perlin(), 8, pixels, side); // six octaves by default
}

void fill_libnoise_ridges(float *pixels, int side)
{
    fill(noise::module::RidgedMulti(), 8, pixels, side);
}

void fill_libnoise_cells(float *pixels, int side)
{
    noise::module::Voronoi cells;
    cells.EnableDistance();
    fill(cells, 16, pixels, side);
}
