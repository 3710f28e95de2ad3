/* Perlin noise is separable. Along one row of the lattice, all the corners fold into a value and a
 * slope in y. So a flat block hashes each corner once, and a sample costs four products. */
#ifndef TN_PERLIN_SEPARABLE_H
#define TN_PERLIN_SEPARABLE_H

#include "core/noise/kernels/perlin/gradients.h"
#include "core/noise/kernels/simd/permute.h"

/* Rows of samples may skip rows of the lattice. Whole vectors are read and written from any
 * corner, so there are some to spare. */
enum {
    MAX_LATTICE_ROWS = 2 * TN_BLOCK_SIDE,
    CORNER_ROOM = MAX_LATTICE_ROWS * (TN_BLOCK_SIDE + 2) + 2 * LANES,
};

/* A tier is the rows of samples between two rows of the lattice. */
typedef struct {
    int end;
    bool adjoins; /* its upper row is the lower row of the tier before */
} Tier;

/* A flat block whose samples skip no column of the lattice. */
typedef struct {
    /* The gradients, row after row with no gaps. Until they are made, `x` holds their hashes. */
    _Alignas(TN_ALIGNMENT) float x[CORNER_ROOM];
    float y[CORNER_ROOM], level[CORNER_ROOM];
    float row_weights[2][TN_BLOCK_SIDE], row_moments[2][TN_BLOCK_SIDE];
    uint32_t lattice_rows[MAX_LATTICE_ROWS + LANES]; /* their cells, and then their hashes */
    Picks picks[VECTORS];                            /* each lane's left column */
    Span x_spans[VECTORS];
    Tier tiers[TN_BLOCK_SIDE];
    int strips, columns, rows;
} Sheet;

INLINE void prepare_strips(Sheet *restrict sheet, const Octave *octave)
{
    const uint32_t *cells = octave->places.cell[TN_X];
    sheet->strips = placed_count(octave->block.window.width) / LANES;
    sheet->columns = (int)(cells[sheet->strips * LANES - 1] - cells[0]) + 2;
    for (int i = 0, x = 0; i < sheet->strips; i++, x += LANES) {
        Place place = side_by_side(&octave->places, TN_X, x);
        sheet->picks[i] = make_picks((Ints)(place.cell - cells[0]));
        sheet->x_spans[i] = make_span(place.fraction, octave->slope_axis == TN_X);
    }
}

INLINE void prepare_tiers(Sheet *restrict sheet, const Octave *octave)
{
    const uint32_t *cells = octave->places.cell[TN_Y];
    int height = octave->block.window.height;
    uint64_t first_rows = 0; /* a bit for each row that starts a tier, but the first */
    for (int y = 0; y < height; y += LANES) {
        Place place = side_by_side(&octave->places, TN_Y, y);
        Span span = make_span(place.fraction, octave->slope_axis == TN_Y);
        for (int side = 0; side < 2; side++) {
            *(Floats *)&sheet->row_weights[side][y] = span.weight[side];
            *(Floats *)&sheet->row_moments[side][y] = span.moment[side];
        }
        Words before = place.cell;
        if (y > 0)
            memcpy(&before, &cells[y - 1], sizeof before);
        else
            for (int lane = 1; lane < LANES; lane++)
                before[lane] = cells[lane - 1];
        first_rows |= (uint64_t)lane_bits(before != place.cell) << y;
    }
    /* Spare rows repeat the last, so they start none. */
    uint64_t last_rows = first_rows >> 1 | UINT64_C(1) << (height - 1);

    int rows = 0;
    Tier *tier = sheet->tiers;
    for (int y = 0; last_rows; last_rows &= last_rows - 1, y = tier++->end) {
        *tier = (Tier){__builtin_ctzll(last_rows) + 1, y > 0 && cells[y] - cells[y - 1] == 1};
        if (!tier->adjoins)
            sheet->lattice_rows[rows++] = cells[y];
        sheet->lattice_rows[rows++] = cells[y] + 1;
    }
    memset(&sheet->lattice_rows[rows], 0, sizeof(Words));
    sheet->rows = rows;
}

/* Short loops of one job each let their long chains overlap. */
INLINE void make_sheet_corners(int dimensions, Sheet *restrict sheet, const Octave *octave)
{
    const TnAxis *axes = octave->lattice.axis;
    const int columns = sheet->columns, rows = sheet->rows;
    for (int row = 0; row < rows; row += LANES) {
        Words *cells = (Words *)&sheet->lattice_rows[row];
        *cells = hash_axis(&axes[TN_Y], wrap_cell(&axes[TN_Y], *cells));
    }
    /* A row's last vector runs over into the next rows, so the last vectors come first. */
    for (int x = (columns - 1) / LANES * LANES; x >= 0; x -= LANES) {
        Words cells = (Words)(lane_numbers() + x) + octave->places.cell[TN_X][0];
        Words hashes = hash_axis(&axes[TN_X], wrap_cell(&axes[TN_X], cells));
        for (int row = 0; row < rows; row++)
            store_unaligned(&sheet->x[row * columns + x],
                            (Floats)(hashes + sheet->lattice_rows[row]));
    }
    store_unaligned(&sheet->x[(ptrdiff_t)rows * columns], splat(0));

    Span z_span = {0};
    CornerHashes z_hashes = {0};
    if (dimensions == 3) {
        Place place = undisplaced(&octave->places, TN_Z, 0, 0);
        z_span = make_span(place.fraction, octave->slope_axis == TN_Z);
        z_hashes = hash_corners(&axes[TN_Z], wrap_cell(&axes[TN_Z], place.cell));
    }
    for (int at = 0; at < rows * columns; at += LANES) {
        Words xy_hash = (Words) * (Floats *)&sheet->x[at];
        for (int k = 0; k < dimensions - 1; k++)
            *(Floats *)&(k ? sheet->y : sheet->x)[at] = (Floats)hash_cell(xy_hash + z_hashes.at[k]);
    }
    for (int at = 0; at < rows * columns; at += LANES) {
        const Words hashes[2] = {(Words) * (Floats *)&sheet->x[at],
                                 dimensions == 3 ? (Words) * (Floats *)&sheet->y[at] : (Words){0}};
        Corner corner = make_corner(dimensions, hashes, &z_span);
        *(Floats *)&sheet->x[at] = corner.x;
        *(Floats *)&sheet->y[at] = corner.y;
        if (dimensions == 3)
            *(Floats *)&sheet->level[at] = corner.level;
    }
}

INLINE Floats pick_side(bool simple, const float *row, const Picks *picks, int side)
{
    return simple && side ? pick_next(row, picks) : pick(row + side, picks);
}

/* `start` is where the row of the lattice is in the sheet. */
INLINE LatticeRow spread_row(int dimensions, bool simple, const Sheet *sheet, int start, int strip)
{
    const Picks *picks = &sheet->picks[strip];
    Corner corners[2] = {0};
    for (int side = 0; side < 2; side++) {
        corners[side].x = pick_side(simple, &sheet->x[start], picks, side);
        corners[side].y = pick_side(simple, &sheet->y[start], picks, side);
        if (dimensions == 3)
            corners[side].level = pick_side(simple, &sheet->level[start], picks, side);
    }
    return join_corners(dimensions, corners[0], corners[1], &sheet->x_spans[strip]);
}

/* Two strips at a time share each row's span, and their coefficients still fit in registers.
 * `simple` is for an octave that has not begun to fade, in cells two samples wide or more. */
INLINE void blend_sheet_as(int dimensions, TnShape shape, bool first, bool simple,
                           const Octave *octave, const Sheet *restrict sheet)
{
    const TnFold fold = octave->fold;
    const int height = octave->block.window.height;
    /* A ridge's fold is a long chain, so it runs a row late, beside the next row's blend. */
    const bool late = simple && shape == TN_SHAPE_RIDGED;
    TnPlane *feedback = octave->feedback, *sum = octave->sum;
    for (int i = 0; i < sheet->strips; i += 2) {
        LatticeRow above[2], below[2] = {0};
        Floats values[2] = {0};
        const Tier *tier = sheet->tiers;
        for (int y = 0, start = 0; y < height; tier++) {
            for (int side = tier->adjoins; side < 2; side++, start += sheet->columns)
                for (int k = 0; k < 2; k++) {
                    above[k] = below[k];
                    below[k] = spread_row(dimensions, simple, sheet, start, i + k);
                }
            for (int end = tier->end; y < end; y++) {
                Span span = {{splat(sheet->row_weights[0][y]), splat(sheet->row_weights[1][y])},
                             {splat(sheet->row_moments[0][y]), splat(sheet->row_moments[1][y])}};
                for (int k = 0, x = i * LANES; late && y > 0 && k < 2; k++, x += LANES)
                    fold_vector(shape, first, simple, &fold, values[k], feedback, sum, x, y - 1);
                for (int k = 0, x = i * LANES; k < 2; k++, x += LANES) {
                    values[k] = blend_rows(above[k], below[k], &span);
                    if (!late)
                        fold_vector(shape, first, simple, &fold, values[k], feedback, sum, x, y);
                }
            }
        }
        for (int k = 0, x = i * LANES; late && k < 2; k++, x += LANES)
            fold_vector(shape, first, simple, &fold, values[k], feedback, sum, x, height - 1);
    }
}

INLINE void blend_sheet_shaped(int dimensions, TnShape shape, const Octave *octave,
                               const Sheet *sheet)
{
    if (octave->fold.first)
        blend_sheet_as(dimensions, shape, true, true, octave, sheet);
    else
        blend_sheet_as(dimensions, shape, false, true, octave, sheet);
}

INLINE void blend_sheet_in(int dimensions, const Octave *octave, const Sheet *sheet)
{
    const TnFold *fold = &octave->fold;
    if (fold->visibility != 1 ||
        2 * octave->lattice.axis[TN_X].count > octave->block.window.raster[TN_X])
        blend_sheet_as(dimensions, fold->shape, fold->first, false, octave, sheet);
    else if (fold->shape == TN_SHAPE_PLAIN)
        blend_sheet_shaped(dimensions, TN_SHAPE_PLAIN, octave, sheet);
    else if (fold->shape == TN_SHAPE_BILLOW)
        blend_sheet_shaped(dimensions, TN_SHAPE_BILLOW, octave, sheet);
    else
        blend_sheet_shaped(dimensions, TN_SHAPE_RIDGED, octave, sheet);
}

OUTLINE void blend_sheet(const Octave *octave, const Sheet *sheet)
{
    if (octave->block.dimensions == 2)
        blend_sheet_in(2, octave, sheet);
    else
        blend_sheet_in(3, octave, sheet);
}

OUTLINE void flat_perlin(const Octave *octave)
{
    Sheet sheet;
    prepare_strips(&sheet, octave);
    prepare_tiers(&sheet, octave);
    if (octave->block.dimensions == 2)
        make_sheet_corners(2, &sheet, octave);
    else
        make_sheet_corners(3, &sheet, octave);
    blend_sheet(octave, &sheet);
}

#endif
