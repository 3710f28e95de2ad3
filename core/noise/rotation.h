/* A lattice that lies at an angle to the tile. It tiles if both of the tile's sides are whole
 * vectors of it, so they are rounded to such. Two cells are then the same cell if they differ by a
 * sum of those sides. */
#ifndef TN_ROTATION_H
#define TN_ROTATION_H

#include <stdbool.h>
#include <stdint.h>

/* What a side of the tile may be rounded to. */
typedef struct {
    double row_height; /* in widths of a cell */
    int steps[2];      /* whole multiples of this many columns and rows */
    bool staggered;    /* odd rows lie half a cell to the right of even ones */
    bool diagonal;     /* each row lies a whole cell to the right of the one above */
    bool right_angles; /* its cells are seen to be rectangles, and must stay so */
} TnGrid;

/* All zero is no rotation. */
typedef struct {
    bool rotated;
    double sides[2][2]; /* the tile's top and left sides, each in columns and rows */

    /* If it tiles, the same repeats in Hermite's normal form: (periods[0], 0) and
     * (shear, periods[1]). Staggered columns are counted along a slant, half a cell for a row. */
    int32_t periods[2], shear;
    bool staggered;
    int32_t lines[2]; /* how many columns and rows are distinct, each followed without end */
} TnRotation;

/* The nearest rotation that tiles, to sides that are `wanted`. */
TnRotation tn_rotation_rounded(const TnGrid *grid, double wanted[2][2]);

/* As tn_rotation_rounded(), unless the cells would be parallelograms. Their size then gives way.
 * `row` is a row's true height, and `aspect` the tile's, each over its width. */
TnRotation tn_rotation_squared(const TnGrid *grid, double wanted[2][2], double row, double aspect);

/* The sine of the angle by which the cells' corners are out of square. */
double tn_rotation_slant(const TnRotation *rotation, double aspect);

/* A slant up to this, which is 3 degrees, passes for square. */
#define TN_SLIGHT_SLANT 0.0523

/* The tile's area in cells. */
double tn_rotation_area(const TnRotation *rotation);

#endif
