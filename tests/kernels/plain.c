/* Positions, hashes, Perlin noise, folding, tone and curves. */
#include "tests/kernels/plain.h"

#include <math.h>

static float displacement_of(const TnBlock *block, int a, int x, int y)
{
    if (block->displacement)
        return block->displacement[a].at[y][x];
    return block->shifted ? block->shift[a] : 0;
}

void plain_position(const TnLattice *lattice, const TnBlock *block, int x, int y,
                    double at[TN_AXES])
{
    const TnWindow *window = &block->window;
    double across = block->gathered ? 0 : (window->x + x + 0.5) / window->raster[TN_X];
    double down = block->gathered ? 0 : (window->y + y + 0.5) / window->raster[TN_Y];
    int dimensions = block->dimensions == 2 ? 2 : 3;
    const double tiles[TN_AXES] = {across, down, down * block->skew};
    for (int a = 0; a < TN_AXES; a++) {
        at[a] = a < dimensions ? lattice->axis[a].shift : 0;
        /* A displacement is brought into cells as a float. */
        float moved = 0;
        for (int from = 0; from < dimensions && a < dimensions; from++) {
            double cells = from == a ? lattice->axis[a].count : 0;
            if (lattice->rotation.rotated && a != TN_Z && from != TN_Z)
                cells = lattice->rotation.sides[from][a];
            at[a] += (block->origin[from] + tiles[from]) * cells;
            moved += displacement_of(block, from, x, y) * (float)cells;
        }
        at[a] += moved;
    }
}

static int64_t modulo(int64_t value, int64_t period)
{
    return period > 0 ? (value % period + period) % period : value;
}

uint32_t plain_mix(uint32_t bits)
{
    bits *= 0x735a2d97u;
    return (bits ^ bits >> 15) * 0x7feb352du;
}

uint32_t plain_hash(const TnLattice *lattice, int dimensions, const int64_t cell[TN_AXES])
{
    int64_t same[TN_AXES] = {cell[TN_X], cell[TN_Y], cell[TN_Z]};
    const TnRotation *rotation = &lattice->rotation;
    if (rotation->periods[TN_Y] > 0) {
        int64_t row = cell[TN_Y],
                turns = (row - modulo(row, rotation->periods[TN_Y])) / rotation->periods[TN_Y];
        same[TN_X] -=
            turns * rotation->shear + (rotation->staggered ? (row - modulo(row, 2)) / 2 : 0);
    }
    uint32_t sum = 0;
    for (int a = 0; a < TN_AXES && a < dimensions; a++) {
        const TnAxis *axis = &lattice->axis[a];
        uint32_t bits = (uint32_t)modulo(same[a], axis->period) * 0x9e3779b9u + axis->salt;
        bits = (bits ^ bits >> 16) * 0x21f0aaadu;
        sum += bits ^ bits >> 15;
    }
    return plain_mix(sum);
}

uint32_t plain_draw(uint32_t hash, int step)
{
    for (int i = 0; i < step; i++)
        hash *= 0x93d765ddu;
    return hash;
}

void plain_direction(uint32_t bits, double direction[2])
{
    double t = (int32_t)(bits << 1) * 0x1p-31;
    direction[0] = (0.9988 - 1.2221 * t * t + 0.2239 * pow(t, 4)) * (bits >> 31 ? -1 : 1);
    direction[1] = 1.5694 * t - 0.6417 * pow(t, 3) + 0.0718 * pow(t, 5);
}

/* Each corner's gradient, dotted with the way from that corner, and weighted by the fade. */
double plain_perlin(const TnLattice *lattice, int dimensions, const double at[TN_AXES])
{
    double sum = 0;
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        int64_t cell[TN_AXES];
        for (int a = 0; a < TN_AXES; a++)
            cell[a] = (int64_t)floor(at[a]) + (corner >> a & 1);
        uint32_t hash = plain_hash(lattice, dimensions, cell);
        double gradient[TN_AXES], weight = 2 / sqrt(dimensions), dot = 0;
        plain_direction(hash, gradient);
        gradient[TN_Z] = dimensions == 3 ? (int32_t)plain_draw(hash, 1) * 0x1p-31 : 0;
        for (int a = 0; a < TN_AXES; a++) {
            double offset = at[a] - (double)cell[a], t = 1 - fabs(offset);
            dot += offset * gradient[a] * (a == TN_Z ? 1 : sqrt(1 - pow(gradient[TN_Z], 2)));
            weight *= 6 * pow(t, 5) - 15 * pow(t, 4) + 10 * pow(t, 3);
        }
        sum += weight * dot;
    }
    return sum;
}

double plain_fold(const TnFold *fold, double signal, double *feedback, double sum)
{
    double before = fold->first ? 0 : sum, folded = fabs(signal - fold->center) * fold->amplitude;
    if (fold->shape != TN_SHAPE_RIDGED)
        return before +
               (fold->shape == TN_SHAPE_PLAIN ? signal : folded) * fold->weight * fold->visibility;
    double share = fold->first ? 1 : *feedback, spread = fold->lost_spread * share;
    double ridge = share * (pow(fold->offset - folded, 2) * fold->visibility +
                            fold->mean * (1 - fold->visibility));
    *feedback =
        (plain_clamp((ridge + spread) * fold->gain) + plain_clamp((ridge - spread) * fold->gain)) /
        2;
    return before + ridge * fold->weight;
}

double plain_tone(const TnTone *tone, double value)
{
    value = (value - tone->origin) * tone->scale + tone->bias;
    if (tone->clamp)
        value = plain_clamp(value);
    if (tone->levels)
        value = plain_clamp((value - tone->black) / tone->levels_range);
    if (tone->exponent != 0)
        value = pow(value, tone->exponent);
    if (tone->bands != 0)
        value = fmod(value * tone->bands + tone->band_shift, 1);
    return tone->invert ? 1 - value : value;
}

double plain_remap(const TnSpline *spline, double value)
{
    int i = spline->count - 1;
    while (i > 0 && value < spline->start[i])
        i--;
    double t = plain_clamp((value - spline->start[i]) * spline->per_width[i]), sum = 0;
    for (int power = 0; power < 4; power++)
        sum += spline->terms[power][i] * pow(t, power);
    return plain_clamp(sum);
}
