/* Isotropic noise, and the gullies that are carved into it. */
#include "tests/kernels/plain.h"

#include <glib.h>
#include <math.h>

static double ripple(const TnLattice *lattice, int dimensions, const int64_t cell[TN_AXES],
                     const double at[TN_AXES])
{
    const uint32_t hash = plain_hash(lattice, dimensions, cell);
    double gradient[TN_AXES], room = 1, dot = 0;
    plain_direction(hash, gradient);
    gradient[TN_Z] = dimensions == 3 ? (int32_t)plain_draw(hash, 4) * 0x1p-31 : 0;
    for (int a = 0; a < TN_AXES && a < dimensions; a++) {
        double jitter = (int32_t)plain_draw(hash, a + 1) * 0x1p-32 * (a == TN_Z ? 1 : 0.5);
        double offset = at[a] - ((double)cell[a] + 0.5 + jitter);
        if (a == TN_X)
            offset -= cell[TN_Y] % 2 ? 0.25 : -0.25;
        offset *= a == TN_Y ? sqrt(0.75) : 1;
        room -= offset * offset;
        dot += offset * gradient[a] * (a == TN_Z ? 1 : sqrt(1 - pow(gradient[TN_Z], 2)));
    }
    return 2.17 * pow(fmax(room, 0), 4) * dot;
}

static double ripples(const TnLattice *lattice, int dimensions, const double at[TN_AXES])
{
    double sum = 0;
    for (int i = 0; i < (dimensions == 2 ? 25 : 125); i++) {
        const int64_t cell[TN_AXES] = {(int64_t)floor(at[0]) + i % 5 - 2,
                                       (int64_t)floor(at[1]) + i / 5 % 5 - 2,
                                       (int64_t)floor(at[2]) + i / 25 - 2};
        sum += ripple(lattice, dimensions, cell, at);
    }
    return sum;
}

void plain_isotropic(const TnLattice *lattice, int dimensions, const double at[TN_AXES],
                     double out[3])
{
    const double step = 1e-4;
    out[0] = ripples(lattice, dimensions, at);
    for (int a = 0; a < 2; a++) {
        double ends[2][TN_AXES] = {{at[0], at[1], at[2]}, {at[0], at[1], at[2]}};
        ends[0][a] -= step;
        ends[1][a] += step;
        out[1 + a] = dimensions == 3
                         ? 0
                         : (ripples(lattice, 2, ends[1]) - ripples(lattice, 2, ends[0])) /
                               (2 * step * (a == TN_Y ? sqrt(0.75) : 1));
    }
}

static double ease(double t)
{
    return 1 - pow(1 - fmin(t, 1), 2);
}

void plain_prepare_terrain(double terrain[TN_TERRAIN_PLANES])
{
    double *uphill = &terrain[TN_TERRAIN_UPHILL], height = terrain[TN_TERRAIN_HEIGHT];
    double slope = hypot(uphill[0], uphill[1]), form = CLAMP(1.8 * height, -1, 1);
    uphill[0] /= slope;
    uphill[1] /= slope;
    terrain[TN_TERRAIN_FREEDOM] = ease(slope);
    terrain[TN_TERRAIN_FORM] = form;
    terrain[TN_TERRAIN_STEEPNESS] = 0.625 + 0.375 * form;
    terrain[TN_TERRAIN_HEIGHT] += 0.6 * hypot(height + 0.15, 0.3);
}

void plain_carve(const TnGullies *gullies, const double at[TN_AXES],
                 double terrain[TN_TERRAIN_PLANES])
{
    double *uphill = &terrain[TN_TERRAIN_UPHILL], *freedom = &terrain[TN_TERRAIN_FREEDOM];
    const double slope = hypot(uphill[0], uphill[1]);
    const double side[2] = {-uphill[1] / slope, uphill[0] / slope};
    double cosine = 0, sine = 0;
    for (int corner = 0; corner < 4; corner++) {
        int64_t cell[TN_AXES] = {0};
        double weight = 1, across = 0;
        for (int a = 0; a < 2; a++) {
            cell[a] = (int64_t)floor(at[a]) + (corner >> a & 1);
            double offset = at[a] - (double)cell[a], t = 1 - fabs(offset);
            weight *= t * t * (3 - 2 * t);
            across += side[a] * offset;
        }
        double turns = 0.8 * across + plain_unit(plain_hash(gullies->lattice, 2, cell), 0);
        cosine += weight * cos(2 * G_PI * turns);
        sine += weight * sin(2 * G_PI * turns);
    }
    const double strength = fmax(hypot(cosine, sine), 0.5);
    terrain[TN_TERRAIN_FORM] += (0.6 * cosine / strength - terrain[TN_TERRAIN_FORM]) * *freedom;
    terrain[TN_TERRAIN_HEIGHT] +=
        terrain[TN_TERRAIN_FORM] * terrain[TN_TERRAIN_STEEPNESS] * gullies->depth;
    for (int a = 0; a < 2; a++)
        uphill[a] -= side[a] * copysign(gullies->pull, sine);
    *freedom = (1 - pow(1 - *freedom, 1.5)) * ease(1.25 * fabs(sine) / strength);
}
