/* Random bits for a cell. Each axis is hashed by itself, so that a row or a column of cells shares
 * that work, and the sum of the three is mixed once more. The constants are part of every saved
 * picture. */
#ifndef TN_HASH_H
#define TN_HASH_H

#include "core/noise/kernels/simd/vector.h"
#include "core/noise/lattice.h"

/* Tiling is no more than this: the cell's number, modulo the count. */
INLINE Words wrap_cell(const TnAxis *axis, Words cell)
{
    if (axis->period == 0)
        return cell;
    Floats turns = to_floats((Ints)cell) * (1.0f / (float)axis->period);
    /* Rounding can leave it one turn out, either way. */
    cell -= (Words)vfloor(turns) * (uint32_t)axis->period;
    cell += (Words)(((Ints)cell < 0) & axis->period);
    return cell - (Words)(((Ints)cell >= axis->period) & axis->period);
}

INLINE Words next_cell(const TnAxis *axis, Words wrapped)
{
    wrapped += 1;
    return wrapped & (Words)((Ints)wrapped != axis->period);
}

INLINE Words previous_cell(const TnAxis *axis, Words wrapped)
{
    return wrapped - 1 + (Words)(((Ints)wrapped == 0) & axis->period);
}

/* The multipliers are from Chris Wellons's hash prospector. */
INLINE Words hash_axis(const TnAxis *axis, Words wrapped)
{
    Words bits = wrapped * 0x9e3779b9u + axis->salt;
    bits = (bits ^ bits >> 16) * 0x21f0aaadu;
    return bits ^ bits >> 15;
}

INLINE Words hash_cell(Words axis_sum)
{
    Words bits = axis_sum * 0x735a2d97u;
    return (bits ^ bits >> 15) * 0x7feb352du;
}

/* More numbers from one hash: steps of a generator whose tuples spread evenly (Steele and Vigna
 * 2022). Use their high bits. */
INLINE Words draw(Words hash, int step)
{
    uint32_t multiplier = 1;
    for (int i = 0; i < step; i++)
        multiplier *= 0x93d765ddu;
    return hash * multiplier;
}

/* From -1 to 1. */
INLINE Floats signed_unit(Words bits)
{
    return to_floats((Ints)bits) * 0x1p-31f;
}

/* From 0 to just under 1. */
INLINE Floats unit(Words bits)
{
    return to_floats((Ints)(bits >> 8)) * 0x1p-24f;
}

/* Any direction in the plane, none favored: half a circle from polynomials, and a sign. Its length
 * is just under `length`. */
INLINE void random_direction(Words bits, float length, Floats *x, Floats *y)
{
    Floats turn = signed_unit(bits << 1);
    Floats square = turn * turn;
    Floats cosine = 0.9988f * length + square * (-1.2221f * length + square * (0.2239f * length));
    *x = (Floats)((Words)cosine ^ (bits & 0x80000000u));
    *y = turn * (1.5694f * length + square * (-0.6417f * length + square * (0.0718f * length)));
}

#endif
