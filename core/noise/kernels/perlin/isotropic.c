/* The sum of round ripples, (1 - r^2)^4 (g . d), around jittered points in staggered rows. A ripple
 * is one cell in radius, so the cells next to a sample's hold all that reach it. */
#include "core/noise/kernels/perlin/isotropic.h"

#include "core/noise/kernels/sampler.h"

static const float ROW_HEIGHT = 0.8660254f;

/* Along z the points lie anywhere in their cells, or an animation's contrast would throb. */
static const float JITTER[TN_AXES] = {0.5f, 0.5f, 1};

/* This gives the spread of Perlin noise. */
static const float STRENGTH = 2.17f;

enum { MAX_IN_ROW = 9 };

typedef struct {
    Floats at[TN_AXES]; /* y from its row's top; x and z from the corner of the sample's cell */
    Floats gradient[TN_AXES];
    /* What the sample's x and z make of it: 1 - r^2 and g . d so far, and the offset along x. */
    Floats room, dot, dx;
} Ripple;

typedef struct {
    Ripple ripples[MAX_IN_ROW];
    int count;
} Row;

/* What a strip remembers from one row of samples to the next. */
typedef struct {
    Words cell[TN_AXES];
    Column columns[TN_AXES][3];
    Row rows[3], *ordered[3];
} Neighbors;

INLINE void hash_row(int dimensions, const TnLattice *lattice, const Neighbors *near, Words y,
                     Row *row)
{
    Column line = {0};
    start_column(&line, lattice, TN_Y, y);
    Floats stagger = to_floats((Ints)(y & 1)) * (2 * TN_STAGGER) - TN_STAGGER;
    const Column *const columns[TN_AXES] = {&near->columns[TN_X][1], &line,
                                            &near->columns[TN_Z][1]};
    row->count = 0;
    for (int dz = 2 - dimensions; dz <= dimensions - 2; dz++)
        for (int dx = -1; dx <= 1; dx++) {
            Words hash = hash_columns(dimensions, lattice, columns, dx, 0, dz);
            Ripple *ripple = &row->ripples[row->count++];
            const int step[TN_AXES] = {dx, 0, dz};
            for (int a = 0; a < dimensions; a++)
                ripple->at[a] = scatter(hash, a + 1, JITTER[a]) + ((float)step[a] + 0.5f);
            ripple->at[TN_X] += stagger;
            Floats *gradient = ripple->gradient;
            random_direction(hash, STRENGTH, &gradient[TN_X], &gradient[TN_Y]);
            if (dimensions == 3) {
                Floats height = signed_unit(draw(hash, 4)), ring = vsqrt(1 - height * height);
                gradient[TN_X] *= ring;
                gradient[TN_Y] *= ring;
                gradient[TN_Z] = height * STRENGTH;
            }
        }
}

/* Where x and z will not change, it drops the ripples that they put out of reach. */
INLINE void measure_row(int dimensions, bool flat, const Place at[TN_AXES], Row *row)
{
    int kept = 0;
    for (int i = 0; i < (dimensions == 2 ? 3 : row->count); i++) {
        Ripple *ripple = &row->ripples[i];
        ripple->dx = at[TN_X].fraction - ripple->at[TN_X];
        ripple->room = 1 - ripple->dx * ripple->dx;
        ripple->dot = ripple->gradient[TN_X] * ripple->dx;
        if (dimensions == 2)
            continue;
        Floats dz = at[TN_Z].fraction - ripple->at[TN_Z];
        ripple->room -= dz * dz;
        ripple->dot += ripple->gradient[TN_Z] * dz;
        if (flat && any(ripple->room > 0))
            row->ripples[kept++] = *ripple;
    }
    if (flat && dimensions == 3)
        row->count = kept;
}

/* A strip that has only moved down by one row of cells keeps two of its three. */
INLINE void follow(int dimensions, bool flat, const TnLattice *lattice, const Place at[TN_AXES],
                   bool fresh, Neighbors *near)
{
    Ints aside = at[TN_X].cell != near->cell[TN_X];
    if (dimensions == 3)
        aside |= at[TN_Z].cell != near->cell[TN_Z];
    Ints down = (Ints)(at[TN_Y].cell - near->cell[TN_Y]);
    int stale = 0;
    if (fresh || any(aside)) {
        for (int a = TN_X; a < dimensions; a += TN_Z)
            start_three_columns(&near->columns[a][1], lattice, a, at[a].cell);
        stale = 3;
    } else if (any(down != 0)) {
        stale = any(down != 1) ? 3 : 1;
        Row *oldest = near->ordered[0];
        near->ordered[0] = near->ordered[1];
        near->ordered[1] = near->ordered[2];
        near->ordered[2] = oldest;
    }
    for (int a = 0; a < dimensions; a++)
        near->cell[a] = at[a].cell;
    for (int i = 3 - stale; i < 3; i++)
        hash_row(dimensions, lattice, near, at[TN_Y].cell + (uint32_t)(i - 1), near->ordered[i]);
    for (int i = flat ? 3 - stale : 0; i < 3; i++)
        measure_row(dimensions, flat, at, near->ordered[i]);
}

/* A tiny 1 - r^2 becomes zero, since its fourth power would be a slow denormal. */
INLINE Floats room_left(const Ripple *ripple, Floats dy)
{
    Floats room = ripple->room - dy * dy;
    return (Floats)((Ints)room & (room > 1e-4f));
}

INLINE void add_ripples(int dimensions, bool sloped, const Neighbors *near, Floats y_fraction,
                        Floats sums[3])
{
    for (int r = 0; r < 3; r++) {
        const Row *row = near->ordered[r];
        Floats from_top = y_fraction + (float)(1 - r);
        for (int i = 0; i < (dimensions == 2 ? 3 : row->count); i++) {
            const Ripple *ripple = &row->ripples[i];
            Floats dy = (from_top - ripple->at[TN_Y]) * ROW_HEIGHT;
            Floats room = room_left(ripple, dy), squared = room * room, weight = squared * squared;
            Floats dot = ripple->dot + ripple->gradient[TN_Y] * dy;
            sums[0] += weight * dot;
            if (!sloped)
                continue;
            Floats falling = 8 * squared * room * dot;
            sums[1] += weight * ripple->gradient[TN_X] - falling * ripple->dx;
            sums[2] += weight * ripple->gradient[TN_Y] - falling * dy;
        }
    }
}

INLINE void draw_as(int dimensions, bool sloped, const TnLattice *lattice, const TnBlock *block,
                    TnPlane *out)
{
    Sampler sampler;
    start_sampler(&sampler, lattice, block);
    const bool flat = is_flat(lattice, block);
    Neighbors near;
    for (int i = 0; i < 3; i++) {
        near.cell[i] = splat_word(0);
        near.ordered[i] = &near.rows[i];
    }
    for (int x = 0; x < block->window.width; x += LANES)
        for (int y = 0; y < block->window.height; y++) {
            Place at[TN_AXES];
            sample_places(dimensions, &sampler, x, y, at);
            follow(dimensions, flat, &sampler.lattice, at, y == 0, &near);
            Floats sums[3] = {0};
            add_ripples(dimensions, sloped, &near, at[TN_Y].fraction, sums);
            for (int i = 0; i < (sloped ? 3 : 1); i++)
                *vector_at(&out[i], x, y) = sums[i];
        }
}

static void draw_isotropic(const TnLattice *lattice, const TnBlock *block, TnPlane *out)
{
    if (block->dimensions == 2)
        draw_as(2, false, lattice, block, out);
    else
        draw_as(3, false, lattice, block, out);
}

static void draw_sloped(const TnLattice *lattice, const TnBlock *block, TnPlane out[3])
{
    draw_as(2, true, lattice, block, out);
}

const TnIsotropicKernels TN_WITH_ISA(tn_isotropic_kernels) = {draw_isotropic, draw_sloped};
