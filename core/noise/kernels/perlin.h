/* Gradient noise with the quintic fade (Perlin 1985, 2002).
 *
 * It is separable. Along one row of the lattice, all the corners fold into a value and a slope in
 * y. So a flat block hashes each corner once, and a sample costs four products. */
#ifndef TN_PERLIN_H
#define TN_PERLIN_H

#include "core/noise/kernels/fold.h"
#include "core/noise/kernels/hash.h"

enum { VECTORS = TN_BLOCK_SIDE / LANES };

/* What the two corners on one axis contribute. Differentiating these gives the noise's slope. */
typedef struct {
    Floats weight[2]; /* the fade */
    Floats moment[2]; /* the fade, times the offset from the corner */
} Span;

typedef struct {
    Words at[2];
} CornerHashes;

/* A corner's gradient. In 3D, the two corners along z are blended, and `level` is their value. */
typedef struct {
    Floats x, y, level;
} Corner;

typedef struct {
    Floats value, slope;
} LatticeRow;

typedef struct {
    TnLattice lattice;
    TnBlock block;
    Places places;
    int slope_axis;
    TnFold fold;
    TnPlane *feedback, *sum;
} Octave;

INLINE Span make_span(Floats t, bool differentiate)
{
    Floats fade = t * t * t * (t * (t * 6 - 15) + 10);
    if (!differentiate)
        return (Span){{1 - fade, fade}, {(1 - fade) * t, fade * (t - 1)}};
    Floats rate = 30 * (t * (t - 1)) * (t * (t - 1));
    return (Span){{-rate, rate}, {(1 - fade) - rate * t, fade + rate * (t - 1)}};
}

INLINE CornerHashes hash_corners(const TnAxis *axis, Words wrapped)
{
    return (CornerHashes){{hash_axis(axis, wrapped), hash_axis(axis, next_cell(axis, wrapped))}};
}

/* Gradients are as long as they can be while the noise stays within -1 to 1. */
INLINE Corner make_corner(int dimensions, Words xy_hash, const CornerHashes *z_hashes,
                          const Span *z)
{
    Floats x, y;
    if (dimensions == 2) {
        random_direction(hash_cell(xy_hash), 1.4142135f, &x, &y);
        return (Corner){x, y, splat(0)};
    }
    Corner ends[2];
    const float length = 1.1547005f;
    for (int k = 0; k < 2; k++) {
        /* A uniform height on a sphere is a uniform direction. */
        Words hash = hash_cell(xy_hash + z_hashes->at[k]);
        Floats height = signed_unit(draw(hash, 1));
        Floats ring = square_root(1 - height * height) * z->weight[k];
        random_direction(hash, length, &x, &y);
        ends[k] = (Corner){x * ring, y * ring, height * (z->moment[k] * length)};
    }
    return (Corner){ends[0].x + ends[1].x, ends[0].y + ends[1].y, ends[0].level + ends[1].level};
}

INLINE LatticeRow join_corners(int dimensions, Corner left, Corner right, const Span *x)
{
    LatticeRow row = {left.x * x->moment[0] + right.x * x->moment[1],
                      left.y * x->weight[0] + right.y * x->weight[1]};
    if (dimensions == 3)
        row.value += left.level * x->weight[0] + right.level * x->weight[1];
    return row;
}

INLINE Floats blend_rows(LatticeRow above, LatticeRow below, const Span *y)
{
    return (above.value * y->weight[0] + above.slope * y->moment[0]) +
           (below.value * y->weight[1] + below.slope * y->moment[1]);
}

/* A flat block whose samples skip no column of the lattice. */
typedef struct {
    int strips, corner_vectors;
    Words column_hashes[VECTORS + 1]; /* of the lattice's columns, side by side */
    int first_column[VECTORS];        /* for each strip */
    Ints columns[VECTORS];            /* for each lane, from its strip's first */
    Span x_spans[VECTORS];
    Span y_spans[VECTORS]; /* with a row of samples in each lane */
    CornerHashes y_hashes[VECTORS];
    Span z_span;
    CornerHashes z_hashes;
} Sheet;

INLINE void lay_sheet(int dimensions, Sheet *sheet, const Octave *octave)
{
    const TnAxis *axes = octave->lattice.axis;
    const Places *places = &octave->places;
    const uint32_t *cells = places->cell[TN_X];
    sheet->strips = placed_count(octave->block.window.width) / LANES;
    sheet->corner_vectors = (int)(cells[sheet->strips * LANES - 1] - cells[0] + 1) / LANES + 1;
    for (int i = 0; i < sheet->corner_vectors; i++) {
        Words column = (Words)lane_numbers() + (cells[0] + i * LANES);
        sheet->column_hashes[i] = hash_axis(&axes[TN_X], wrap_cell(&axes[TN_X], column));
    }
    for (int i = 0, x = 0; i < sheet->strips; i++, x += LANES) {
        Place place = side_by_side(places, TN_X, x);
        sheet->first_column[i] = (int)(cells[x] - cells[0]);
        sheet->columns[i] = (Ints)(place.cell - cells[x]);
        sheet->x_spans[i] = make_span(place.fraction, octave->slope_axis == TN_X);
    }
    for (int i = 0; i * LANES < octave->block.window.height; i++) {
        Place place = side_by_side(places, TN_Y, i * LANES);
        sheet->y_spans[i] = make_span(place.fraction, octave->slope_axis == TN_Y);
        sheet->y_hashes[i] = hash_corners(&axes[TN_Y], wrap_cell(&axes[TN_Y], place.cell));
    }
    if (dimensions == 3) {
        Place place = undisplaced(places, TN_Z, 0, 0);
        sheet->z_span = make_span(place.fraction, octave->slope_axis == TN_Z);
        sheet->z_hashes = hash_corners(&axes[TN_Z], wrap_cell(&axes[TN_Z], place.cell));
    }
}

/* The gradients along one row of the lattice. A strip reads a whole vector from its first column,
 * so there is one to spare. */
typedef struct {
    _Alignas(TN_ALIGNMENT) float x[TN_BLOCK_SIDE + 2 * LANES];
    float y[TN_BLOCK_SIDE + 2 * LANES], level[TN_BLOCK_SIDE + 2 * LANES];
} CornerRow;

INLINE void hash_corner_row(int dimensions, const Sheet *sheet, int y, int side, CornerRow *row)
{
    uint32_t y_hash = sheet->y_hashes[y / LANES].at[side][y % LANES];
    for (int i = 0, at = 0; i < sheet->corner_vectors; i++, at += LANES) {
        Corner corner = make_corner(dimensions, sheet->column_hashes[i] + y_hash, &sheet->z_hashes,
                                    &sheet->z_span);
        *(Floats *)&row->x[at] = corner.x;
        *(Floats *)&row->y[at] = corner.y;
        if (dimensions == 3)
            *(Floats *)&row->level[at] = corner.level;
    }
}

INLINE void spread_corner_row(int dimensions, const Sheet *sheet, const CornerRow *row,
                              LatticeRow *restrict folded)
{
    for (int i = 0; i < sheet->strips; i++) {
        Corner corners[2] = {0};
        for (int side = 0; side < 2; side++) {
            int first = sheet->first_column[i] + side;
            corners[side].x = look_up(&row->x[first], sheet->columns[i]);
            corners[side].y = look_up(&row->y[first], sheet->columns[i]);
            if (dimensions == 3)
                corners[side].level = look_up(&row->level[first], sheet->columns[i]);
        }
        folded[i] = join_corners(dimensions, corners[0], corners[1], &sheet->x_spans[i]);
    }
}

/* The rows of samples between two rows of the lattice. */
typedef struct {
    int first, end;
    const LatticeRow *above, *below;
} Band;

/* The spans of all a block's rows, for reading one row at a time. */
typedef struct {
    _Alignas(TN_ALIGNMENT) float weight[2][TN_BLOCK_SIDE];
    float moment[2][TN_BLOCK_SIDE];
} RowSpans;

/* Two strips at a time share each row's span, and their coefficients still fit in registers. */
INLINE void blend_band_as(TnShape shape, bool first, bool simple, const Octave *octave, int strips,
                          const RowSpans *spans, Band band)
{
    const TnFold fold = octave->fold;
    TnPlane *feedback = octave->feedback, *sum = octave->sum;
    for (int i = 0; i < strips; i += 2) {
        const LatticeRow above[2] = {band.above[i], band.above[i + 1]};
        const LatticeRow below[2] = {band.below[i], band.below[i + 1]};
        for (int y = band.first; y < band.end; y++) {
            Span span = {{splat(spans->weight[0][y]), splat(spans->weight[1][y])},
                         {splat(spans->moment[0][y]), splat(spans->moment[1][y])}};
            for (int k = 0, x = i * LANES; k < 2; k++, x += LANES)
                fold_vector(shape, first, simple, &fold, blend_rows(above[k], below[k], &span),
                            vector_at(feedback, x, y), vector_at(sum, x, y));
        }
    }
}

INLINE void blend_band_shaped(TnShape shape, const Octave *octave, int strips,
                              const RowSpans *spans, Band band)
{
    if (octave->fold.first)
        blend_band_as(shape, true, true, octave, strips, spans, band);
    else
        blend_band_as(shape, false, true, octave, strips, spans, band);
}

OUTLINE void blend_band(const Octave *octave, int strips, const RowSpans *spans, Band band)
{
    const TnFold *fold = &octave->fold;
    if (fold->visibility != 1)
        blend_band_as(fold->shape, fold->first, false, octave, strips, spans, band);
    else if (fold->shape == TN_SHAPE_PLAIN)
        blend_band_shaped(TN_SHAPE_PLAIN, octave, strips, spans, band);
    else if (fold->shape == TN_SHAPE_BILLOW)
        blend_band_shaped(TN_SHAPE_BILLOW, octave, strips, spans, band);
    else
        blend_band_shaped(TN_SHAPE_RIDGED, octave, strips, spans, band);
}

INLINE void flat_perlin(int dimensions, const Octave *octave)
{
    Sheet sheet;
    lay_sheet(dimensions, &sheet, octave);
    int height = octave->block.window.height;
    RowSpans spans;
    for (int y = 0; y < height; y += LANES)
        for (int side = 0; side < 2; side++) {
            *(Floats *)&spans.weight[side][y] = sheet.y_spans[y / LANES].weight[side];
            *(Floats *)&spans.moment[side][y] = sheet.y_spans[y / LANES].moment[side];
        }

    /* All the hashing comes first: its long chains then overlap, and its stores have landed
     * before they are read back out of step. */
    const uint32_t *cells = octave->places.cell[TN_Y];
    CornerRow corners[2 * TN_BLOCK_SIDE], *next = corners;
    for (int y = 0; y < height; y++) {
        uint32_t moved = y == 0 ? 2 : cells[y] - cells[y - 1];
        for (int side = moved > 1 ? 0 : 1; moved > 0 && side < 2; side++)
            hash_corner_row(dimensions, &sheet, y, side, next++);
    }

    LatticeRow folded[2][VECTORS];
    next = corners;
    for (int y = 0, newest = 0, end; y < height; y = end) {
        for (end = y + 1; end < height && cells[end] == cells[y];)
            end++;
        for (int side = y > 0 && cells[y] - cells[y - 1] == 1; side < 2; side++) {
            newest = !newest;
            spread_corner_row(dimensions, &sheet, next++, folded[newest]);
        }
        blend_band(octave, sheet.strips, &spans, (Band){y, end, folded[!newest], folded[newest]});
    }
}

/* What one vector of scattered samples knows of its lanes' cells. */
typedef struct {
    Words cell[TN_AXES];
    Floats fraction[TN_AXES];
    CornerHashes hashes[TN_AXES];
    Span spans[TN_AXES];
    Corner corners[4];
} Surroundings;

/* Every lane hashes its own corners, and keeps them while it stays in its cell from row to row.
 * Short loops of one job each let the CPU overlap them. */
INLINE void scattered_perlin(int dimensions, const Octave *octave)
{
    int count = (octave->block.window.width + LANES - 1) / LANES;
    Surroundings vectors[VECTORS];
    for (int y = 0; y < octave->block.window.height; y++) {
        Surroundings *moved[VECTORS];
        int moved_count = 0;
        for (int i = 0; i < count; i++) {
            Ints differs = {0};
            for (int a = 0; a < dimensions; a++) {
                Place place =
                    displaced(&octave->places, &octave->lattice, &octave->block, a, i * LANES, y);
                if (y > 0)
                    differs |= place.cell != vectors[i].cell[a];
                vectors[i].cell[a] = place.cell;
                vectors[i].fraction[a] = place.fraction;
            }
            moved[moved_count] = &vectors[i];
            moved_count += (y == 0) | any(differs);
        }
        for (int a = 0; a < dimensions; a++) {
            const TnAxis axis = octave->lattice.axis[a];
            for (int i = 0; i < count; i++)
                vectors[i].spans[a] = make_span(vectors[i].fraction[a], octave->slope_axis == a);
            for (int i = 0; i < moved_count; i++)
                moved[i]->hashes[a] = hash_corners(&axis, wrap_cell(&axis, moved[i]->cell[a]));
        }
        /* In 3D a corner is already blended along z, so it changes with every row. */
        for (int i = 0; i < (dimensions == 3 ? count : moved_count); i++) {
            Surroundings *at = dimensions == 3 ? &vectors[i] : moved[i];
            for (int c = 0; c < 4; c++)
                at->corners[c] =
                    make_corner(dimensions, at->hashes[TN_X].at[c % 2] + at->hashes[TN_Y].at[c / 2],
                                &at->hashes[TN_Z], &at->spans[TN_Z]);
        }
        for (int i = 0; i < count; i++) {
            const Corner *corners = vectors[i].corners;
            const Span *spans = vectors[i].spans;
            Floats value = blend_rows(
                join_corners(dimensions, corners[0], corners[1], &spans[TN_X]),
                join_corners(dimensions, corners[2], corners[3], &spans[TN_X]), &spans[TN_Y]);
            fold_vector(octave->fold.shape, octave->fold.first, false, &octave->fold, value,
                        vector_at(octave->feedback, i * LANES, y),
                        vector_at(octave->sum, i * LANES, y));
        }
    }
}

static void render_perlin(const TnLattice *lattice, const TnBlock *block, int slope_axis,
                          const TnFold *fold, TnScratch *scratch, TnPlane *sum)
{
    Octave octave;
    octave.lattice = *lattice;
    octave.block = *block;
    octave.slope_axis = slope_axis;
    octave.fold = *fold;
    octave.feedback = &scratch->feedback;
    octave.sum = sum;
    place_block(&octave.places, lattice, block);
    bool flat = is_flat(block) && lattice->axis[TN_X].count < block->window.raster[TN_X];
    if (flat && block->dimensions == 2)
        flat_perlin(2, &octave);
    else if (flat)
        flat_perlin(3, &octave);
    else if (block->dimensions == 2)
        scattered_perlin(2, &octave);
    else
        scattered_perlin(3, &octave);
}

#endif
