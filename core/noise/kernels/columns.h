/* A cell's identity. Each axis does its share of the work for a whole column of cells, and the
 * shares are joined for each cell. */
#ifndef TN_COLUMNS_H
#define TN_COLUMNS_H

#include "core/noise/kernels/hash.h"

/* The cells that have one number along one axis. An axis's columns lie side by side in memory. */
typedef struct {
    Words cell; /* wrapped, but for a rotated lattice's rows */
    Words hash;
    Words shear; /* a rotated lattice's row: what it adds to a cell's number along x */
    Floats gap;  /* for the search: this axis's part of the least key that a point here can have */
} Column;

typedef double Doubles __attribute__((vector_size(8 * LANES)));

/* Divides `values` times `factor`, which is at most `period`. The product may pass 32 bits, but
 * doubles give the quotient to within one, and the remainder's low bits are right. */
INLINE Words divide_product(Words values, int32_t factor, int32_t period, Words *quotient)
{
    Doubles turns = __builtin_convertvector((Ints)values, Doubles) * ((double)factor / period);
    *quotient = (Words) __builtin_convertvector(turns, Ints);
    Words rest = values * (uint32_t)factor - *quotient * (uint32_t)period;
    Ints under = (Ints)rest < 0, over = (Ints)rest >= period;
    *quotient += (Words)(under - over);
    return rest + (Words)(under & period) - (Words)(over & period);
}

/* For two numbers that are under the period. */
INLINE Words add_wrapped(Words a, Words b, int32_t period)
{
    Words sum = a + b;
    return sum - (Words)(((Ints)sum >= period) & period);
}

INLINE bool is_sheared(const TnLattice *lattice)
{
    return lattice->rotation.periods[TN_X] > 0;
}

/* A constant `rotated` of false lets the compiler drop the code for a rotation from a loop. */
INLINE TnLattice lattice_as(bool rotated, const TnLattice *lattice)
{
    TnLattice copy = *lattice;
    if (!rotated)
        copy.rotation = (TnRotation){0};
    return copy;
}

OUTLINE void start_sheared_column(Column *column, const TnLattice *lattice, int a, Words cell)
{
    const TnRotation *rotation = &lattice->rotation;
    int32_t period = rotation->periods[TN_X];
    Words turns, wrapped = divide_product(cell, 1, rotation->periods[a], &turns), unused;
    column->cell = a == TN_X ? wrapped : cell;
    column->hash = hash_axis(&lattice->axis[a], wrapped);
    if (a == TN_X)
        return;
    column->shear = divide_product(-turns, rotation->shear, period, &unused);
    if (rotation->staggered)
        column->shear = add_wrapped(
            column->shear, divide_product(-(Words)((Ints)cell >> 1), 1, period, &unused), period);
}

INLINE void fill_column(Column *column, const TnAxis *axis, Words wrapped)
{
    column->cell = wrapped;
    column->hash = hash_axis(axis, wrapped);
}

/* `cell` need not be wrapped. */
INLINE void start_column(Column *column, const TnLattice *lattice, int a, Words cell)
{
    if (a != TN_Z && is_sheared(lattice))
        start_sheared_column(column, lattice, a, cell);
    else
        fill_column(column, &lattice->axis[a], wrap_cell(&lattice->axis[a], cell));
}

/* Fills the column that is `outward`, 1 or -1, from this one. */
INLINE void extend_column(Column *column, const TnLattice *lattice, int a, int outward)
{
    const TnAxis *axis = &lattice->axis[a];
    if (a == TN_Y && is_sheared(lattice))
        start_sheared_column(column + outward, lattice, a, column->cell + (uint32_t)outward);
    else
        fill_column(column + outward, axis,
                    outward > 0 ? next_cell(axis, column->cell)
                                : previous_cell(axis, column->cell));
}

/* One lane's column, in every lane. */
INLINE Column column_in_lane(const Column *columns, int lane)
{
    return (Column){.cell = splat_word(columns->cell[lane]),
                    .hash = splat_word(columns->hash[lane]),
                    .shear = splat_word(columns->shear[lane])};
}

/* A column and the two beside it. */
INLINE void start_three_columns(Column *middle, const TnLattice *lattice, int a, Words cell)
{
    start_column(middle, lattice, a, cell);
    extend_column(middle, lattice, a, -1);
    extend_column(middle, lattice, a, 1);
}

/* The sum of the x and y hashes, which hash_cell() finishes. */
INLINE Words join_columns(const TnLattice *lattice, const Column *x, const Column *y)
{
    if (!is_sheared(lattice))
        return x->hash + y->hash;
    Words wrapped = add_wrapped(x->cell, y->shear, lattice->rotation.periods[TN_X]);
    return hash_axis(&lattice->axis[TN_X], wrapped) + y->hash;
}

INLINE Words hash_columns(int dimensions, const TnLattice *lattice,
                          const Column *const columns[TN_AXES], int dx, int dy, int dz)
{
    Words sum = join_columns(lattice, &columns[TN_X][dx], &columns[TN_Y][dy]);
    return hash_cell(dimensions == 3 ? sum + columns[TN_Z][dz].hash : sum);
}

/* For a kernel that shares no work between cells. In 2D. */
INLINE Words hash_any_cell(const TnLattice *lattice, Words x, Words y)
{
    Column column, row = {0};
    start_column(&column, lattice, TN_X, x);
    start_column(&row, lattice, TN_Y, y);
    return hash_cell(join_columns(lattice, &column, &row));
}

#endif
