/* Stamps at feature points, of which the highest wins.
 *
 * Samples that lie close together in the lattice form a cluster: usually the whole block, or one
 * for each of the cells that `per-cell` has shifted. Each stamp near a cluster is made once, and
 * drawn only on the groups of samples that it may touch, so a stroke costs its area and not the
 * square of its length. Samples that have no such neighbors visit the cells around them.
 *
 * Both ways meet the cells in reading order, which breaks a tie between copies of one point. */
#include "core/noise/kernels/patterns/depth-buffer.h"

enum {
    /* A group is some rows of one vector. */
    GROUPS = 64,
    GROUP_ROWS = TN_BLOCK_SIDE * STRIPS / GROUPS,
    /* In cells from a cluster's first sample: the furthest member, and where the others are put. */
    WIDEST_CLUSTER = 64,
    OUT_OF_REACH = 200,
    /* Looking for clusters is given up after this many, or this many that were not worth it. */
    MAX_CLUSTERS = 256,
    MAX_FAILURES = 6,
    /* Drawing a stamp on a cluster costs about as much as this many visits to a cell. */
    VISITS_FOR_STAMP = 6,
};

/* Two bounds on how far a stamp reaches: its edge is softened over half a cell at most, and in a
 * tile that is a sliver of a row high, it is squeezed with the row. */
static const float WIDEST_PIXEL = 0.5f, LOWEST_ROW = 0.4f;

/* One octave of one block. */
typedef struct {
    const TnBlock *block;
    const TnLattice *lattice;
    TnCells cells;
    StampStyle style;
    Outline outline; /* of the stamp that is being drawn */
    float heaviest;  /* of the points' weights */
    float row;       /* the height of a row of cells */
    int reach[2];    /* in cells from a sample's: no stamp beyond them covers it */
    int strips, rows;
    DepthBuffer buffer;
    Words cell[2][TN_BLOCK_SIDE][STRIPS], fixed[2][TN_BLOCK_SIDE][STRIPS];
    Ints waiting[TN_BLOCK_SIDE][STRIPS]; /* the samples that no cluster has taken */
    Ints alone[TN_BLOCK_SIDE][STRIPS];   /* those whose cluster was given up */
} Canvas;

typedef struct {
    uint32_t first[2];       /* the first sample's cell */
    int32_t low[2], high[2]; /* the members' bounds, in fixed point from that cell */
    int vectors;             /* that have members */
    Words fixed[2][TN_BLOCK_SIDE][STRIPS];
    /* The bounds of each group's members. */
    Words center[GROUPS / LANES][2];
    Floats half[GROUPS / LANES][2];
    Ints occupied[GROUPS / LANES];
} StampCluster;

/* Positions are in fixed point, modulo 2^32. So an offset of under 256 cells is exact, and does not
 * depend on where it is measured from. */
INLINE Words to_fixed(Words cell, Floats fraction)
{
    return (cell << FRACTION_BITS) + (Words) __builtin_convertvector(fraction * 0x1p23f, Ints);
}

INLINE Floats cells_between(Words from, Words to)
{
    return to_floats((Ints)(to - from)) * 0x1p-23f;
}

INLINE void offsets_from(float row, const Stamp *stamp, Words x, Words y, Floats offset[2])
{
    offsets_in_stamp(stamp, cells_between(stamp->at[TN_X], x),
                     cells_between(stamp->at[TN_Y], y) * row, offset);
}

/* Whether the stamp can touch a rectangle of samples, given by its center and half its sides. */
INLINE Ints may_touch(float row, const Stamp *stamp, const Words center[2], const Floats half[2])
{
    const float slack = 1e-3f;
    Floats offset[2], x = half[TN_X], y = half[TN_Y] * row;
    offsets_from(row, stamp, center[TN_X], center[TN_Y], offset);
    Floats cosine = vabs(stamp->cosine), sine = vabs(stamp->sine);
    return (vabs(offset[ALONG]) - slack < stamp->extent[ALONG] + x * cosine + y * sine) &
           (vabs(offset[ACROSS]) - slack < stamp->extent[ACROSS] + x * sine + y * cosine);
}

/* The signal at each lane's point, where it `exists`. `cell` is the point's, unwrapped. */
OUTLINE void read_at_points(const Canvas *canvas, TnStampSignal signal, const Words cell[2],
                            const Point *point, const Ints *exists, Floats *values)
{
    const TnLattice *lattice = canvas->lattice;
    const double *origin = canvas->block->origin;
    double sides[2][2] = {{lattice->axis[TN_X].count, 0}, {0, lattice->axis[TN_Y].count}};
    if (lattice->rotation.rotated)
        memcpy(sides, lattice->rotation.sides, sizeof sides);
    const double area = sides[0][0] * sides[1][1] - sides[0][1] * sides[1][0];
    *values = splat(0);
    for (unsigned left = lane_bits(*exists); left; left &= left - 1) {
        const int lane = __builtin_ctz(left);
        double at[2]; /* in cells from the picture's corner */
        for (int a = 0; a < 2; a++) {
            double corner = origin[TN_X] * sides[TN_X][a] + origin[TN_Y] * sides[TN_Y][a];
            int32_t whole = (int32_t)(cell[a][lane] - (uint32_t)(int64_t)floor(corner));
            at[a] = ((double)whole + point->at[a][lane]) - (corner - floor(corner));
        }
        (*values)[lane] =
            signal.read(signal.data, (at[0] * sides[1][1] - at[1] * sides[1][0]) / area,
                        (at[1] * sides[0][0] - at[0] * sides[0][1]) / area);
    }
}

INLINE Stamp stamp_at_point(const Canvas *canvas, const Words cell[2], const Point *point,
                            Ints exists)
{
    const TnNoise *noise = canvas->style.noise;
    const TnBlock *block = canvas->block;
    StampSeed seed = {
        .id_bits = draw(point->hash, DRAW_ID) & 0xffffff00u,
        .scale = point->factor,
        .height = point->factor / canvas->heaviest,
    };
    Floats presence = unit(draw(seed.id_bits, DRAW_PRESENCE)), share;
    seed.exists = exists & (presence < (float)noise->fill);
    if (block->fill_by.read) {
        read_at_points(canvas, block->fill_by, cell, point, &seed.exists, &share);
        seed.exists &= presence < (float)noise->fill * share;
    }
    if (block->angle_by.read)
        read_at_points(canvas, block->angle_by, cell, point, &seed.exists, &seed.turns);
    if (noise->stamp_alternate) {
        bool by_rows = noise->points == TN_POINTS_HEX || noise->points == TN_POINTS_BRICK;
        Words square = by_rows ? cell[TN_Y] : cell[TN_X] + cell[TN_Y];
        seed.turns += 0.25f * to_floats((Ints)(square & 1));
    }
    Stamp stamp = make_stamp(&canvas->style, &seed);
    for (int a = 0; a < 2; a++)
        stamp.at[a] = to_fixed(cell[a], vselect(exists, point->at[a], splat(0)));
    return stamp;
}

/* The stamps of each lane's cell. Returns the most that any has. */
OUTLINE int stamps_in(const Canvas *canvas, const Words cell[2],
                      Stamp stamps[TN_MAX_POINTS_IN_CELL])
{
    const TnCells *cells = &canvas->cells;
    const TnLattice *lattice = canvas->lattice;
    Column around[2][3];
    for (int a = 0; a < 2; a++)
        if (cells->layout == TN_POINTS_RELAXED)
            start_three_columns(&around[a][1], lattice, a, cell[a]);
        else
            start_column(&around[a][1], lattice, a, cell[a]);
    const Column *const columns[TN_AXES] = {&around[TN_X][1], &around[TN_Y][1], NULL};
    Words cell_hash = hash_columns(2, lattice, columns, 0, 0, 0);
    for (int count = 0;; count++) {
        Ints exists = cells->layout == TN_POINTS_POISSON ? poisson_holds(cells, cell_hash, count)
                                                         : (Ints){0} - (count == 0);
        if (!any(exists))
            return count;
        Point point = make_point(2, cells, lattice, columns, (int[TN_AXES]){0}, cell_hash, count);
        stamps[count] = stamp_at_point(canvas, cell, &point, exists);
    }
}

/* The other lanes are drawn already, and a picture that was drawn twice would be denser. */
static void visit_cells(Canvas *canvas, int strip, int y, Ints lanes)
{
    Stamp stamps[TN_MAX_POINTS_IN_CELL];
    /* A lane past the window may hold any place. It visits the first lane's cells. */
    const Ints within = lane_numbers() + strip * LANES < canvas->block->window.width;
    Words own[2];
    for (int a = 0; a < 2; a++)
        own[a] = vselect_words(within, canvas->cell[a][y][strip],
                               splat_word(canvas->cell[a][y][strip][0]));
    for (int dy = -canvas->reach[TN_Y]; dy <= canvas->reach[TN_Y]; dy++)
        for (int dx = -canvas->reach[TN_X]; dx <= canvas->reach[TN_X]; dx++) {
            const Words cell[2] = {own[TN_X] + (uint32_t)dx, own[TN_Y] + (uint32_t)dy};
            for (int i = 0, count = stamps_in(canvas, cell, stamps); i < count; i++) {
                Floats offset[2];
                offsets_from(canvas->row, &stamps[i], canvas->fixed[TN_X][y][strip],
                             canvas->fixed[TN_Y][y][strip], offset);
                for (int d = ALONG; d <= ACROSS; d++)
                    offset[d] = vselect(lanes, offset[d], splat(OUT_OF_REACH));
                if (!reaches_any(&stamps[i], offset))
                    continue;
                start_outline(&canvas->style, &stamps[i], &canvas->outline);
                draw_stamp(&canvas->buffer, &canvas->style, &stamps[i], &canvas->outline, offset,
                           strip * LANES, y);
            }
        }
}

OUTLINE void draw_on_cluster(Canvas *canvas, const StampCluster *cluster, const Stamp *stamps,
                             int lane)
{
    const Stamp stamp = lone_stamp(stamps, lane);
    const StampStyle *style = &canvas->style;
    start_outline(style, &stamp, &canvas->outline);
    for (int i = 0; i < GROUPS / LANES; i++) {
        Ints touched = may_touch(canvas->row, &stamp, cluster->center[i], cluster->half[i]) &
                       cluster->occupied[i];
        for (unsigned left = lane_bits(touched); left; left &= left - 1) {
            int group = i * LANES + __builtin_ctz(left);
            int strip = group % STRIPS, top = group / STRIPS * GROUP_ROWS;
            for (int y = top; y < top + GROUP_ROWS && y < canvas->rows; y++) {
                Floats offset[2];
                offsets_from(canvas->row, &stamp, cluster->fixed[TN_X][y][strip],
                             cluster->fixed[TN_Y][y][strip], offset);
                if (reaches_any(&stamp, offset))
                    draw_stamp(&canvas->buffer, style, &stamp, &canvas->outline, offset,
                               strip * LANES, y);
            }
        }
    }
}

static void draw_cluster(Canvas *canvas, const StampCluster *cluster, const int from[2],
                         const int to[2])
{
    Words center[2];
    Floats half[2];
    for (int a = 0; a < 2; a++) {
        int32_t middle = cluster->low[a] / 2 + cluster->high[a] / 2;
        center[a] = splat_word((cluster->first[a] << FRACTION_BITS) + (uint32_t)middle);
        half[a] = splat((float)(cluster->high[a] - middle) * 0x1p-23f);
    }
    /* The lanes take the cells in reading order. */
    int width = to[TN_X] - from[TN_X] + 1, total = width * (to[TN_Y] - from[TN_Y] + 1);
    Stamp stamps[TN_MAX_POINTS_IN_CELL];
    for (int done = 0; done < total; done += LANES) {
        Ints listed = lane_numbers() + done < total;
        Ints number = (lane_numbers() + done) & listed;
        Ints row = vfloor((to_floats(number) + 0.5f) / (float)width);
        const Words cell[2] = {(Words)(number - row * width + from[TN_X]) + cluster->first[TN_X],
                               (Words)(row + from[TN_Y]) + cluster->first[TN_Y]};
        int count = stamps_in(canvas, cell, stamps);
        for (int i = 0; i < count; i++) {
            Ints near = may_touch(canvas->row, &stamps[i], center, half) &
                        (stamps[i].bound[ALONG] > 0) & listed;
            for (unsigned left = lane_bits(near); left; left &= left - 1)
                draw_on_cluster(canvas, cluster, &stamps[i], __builtin_ctz(left));
        }
    }
}

static void bound_group(StampCluster *cluster, int group, const Ints low[2], const Ints high[2])
{
    for (int a = 0; a < 2; a++) {
        int32_t min = low[a][0], max = high[a][0];
        for (int lane = 1; lane < LANES; lane++) {
            min = low[a][lane] < min ? low[a][lane] : min;
            max = high[a][lane] > max ? high[a][lane] : max;
        }
        int32_t middle = min / 2 + max / 2;
        cluster->center[group / LANES][a][group % LANES] =
            (cluster->first[a] << FRACTION_BITS) + (uint32_t)middle;
        cluster->half[group / LANES][a][group % LANES] = (float)(max - middle) * 0x1p-23f;
        cluster->low[a] = min < cluster->low[a] ? min : cluster->low[a];
        cluster->high[a] = max > cluster->high[a] ? max : cluster->high[a];
    }
    cluster->occupied[group / LANES][group % LANES] = -1;
}

/* Takes a group's waiting samples that are within `extent` cells of the cluster's first. */
static void add_group(Canvas *canvas, StampCluster *cluster, const int extent[2], int group)
{
    const int strip = group % STRIPS, top = group / STRIPS * GROUP_ROWS;
    const int end = top + GROUP_ROWS < canvas->rows ? top + GROUP_ROWS : canvas->rows;
    Ints members[GROUP_ROWS], found = {0};
    for (int y = top; y < end; y++) {
        members[y - top] = canvas->waiting[y][strip];
        for (int a = 0; a < 2; a++)
            members[y - top] &=
                canvas->cell[a][y][strip] - cluster->first[a] + (uint32_t)extent[a] <=
                2 * (uint32_t)extent[a];
        found |= members[y - top];
    }
    if (!any(found))
        return;
    Ints low[2] = {(Ints){0} + INT32_MAX, (Ints){0} + INT32_MAX}, high[2] = {-low[0], -low[0]};
    for (int y = top; y < end; y++) {
        Ints member = members[y - top];
        canvas->waiting[y][strip] &= ~member;
        cluster->vectors += any(member);
        for (int a = 0; a < 2; a++) {
            uint32_t corner = cluster->first[a] << FRACTION_BITS;
            Words fixed = canvas->fixed[a][y][strip];
            cluster->fixed[a][y][strip] =
                vselect_words(member, fixed, splat_word(corner + (OUT_OF_REACH << FRACTION_BITS)));
            Ints offset = (Ints)(fixed - corner);
            low[a] = vselect_ints(member & (offset < low[a]), offset, low[a]);
            high[a] = vselect_ints(member & (offset > high[a]), offset, high[a]);
        }
    }
    bound_group(cluster, group, low, high);
}

/* False if the cluster has too many cells for its samples, which are then left to themselves. */
static bool take_cluster(Canvas *canvas, const int extent[2], int strip, int y)
{
    StampCluster cluster;
    int lane = __builtin_ctz(lane_bits(canvas->waiting[y][strip]));
    for (int a = 0; a < 2; a++) {
        cluster.first[a] = canvas->cell[a][y][strip][lane];
        cluster.low[a] = INT32_MAX;
        cluster.high[a] = -INT32_MAX;
    }
    cluster.vectors = 0;
    memset(cluster.center, 0, sizeof cluster.center);
    memset(cluster.half, 0, sizeof cluster.half);
    memset(cluster.occupied, 0, sizeof cluster.occupied);
    for (int group = y / GROUP_ROWS * STRIPS; group / STRIPS * GROUP_ROWS < canvas->rows; group++)
        if (group % STRIPS < canvas->strips)
            add_group(canvas, &cluster, extent, group);

    int from[2], to[2], stamps = VISITS_FOR_STAMP, visits = cluster.vectors;
    for (int a = 0; a < 2; a++) {
        from[a] = (cluster.low[a] >> FRACTION_BITS) - canvas->reach[a];
        to[a] = (cluster.high[a] >> FRACTION_BITS) + canvas->reach[a];
        stamps *=
            cluster.high[a] / (1 << FRACTION_BITS) - cluster.low[a] / (1 << FRACTION_BITS) + 1;
        visits *= 2 * canvas->reach[a] + 1;
    }
    if (stamps <= visits) {
        draw_cluster(canvas, &cluster, from, to);
        return true;
    }
    for (int row = y; row < canvas->rows; row++)
        for (int i = 0; i < canvas->strips; i++) {
            int group = row / GROUP_ROWS * STRIPS + i;
            if (cluster.occupied[group / LANES][group % LANES])
                canvas->alone[row][i] |= cluster.fixed[TN_X][row][i] !=
                                         (cluster.first[TN_X] + OUT_OF_REACH) << FRACTION_BITS;
        }
    return false;
}

static void find_reach(Canvas *canvas)
{
    const StampStyle *style = &canvas->style;
    float widest = fmaxf(style->pixel[TN_X], style->pixel[TN_Y]), bound[2];
    for (int d = ALONG; d <= ACROSS; d++)
        bound[d] = fmaxf(style->half[d] * canvas->heaviest, widest) * style->reach[d] +
                   widest * style->margin;
    Phasor axis = phasor_of(splat(style->turns));
    bool any_angle =
        style->turn_spread > 0 || style->noise->stamp_alternate || canvas->block->angle_by.read;
    for (int a = 0; a < 2; a++) {
        float length = style->bend != 0 ? bound[ALONG] + bound[ACROSS]
                       : any_angle
                           ? sqrtf(bound[ALONG] * bound[ALONG] + bound[ACROSS] * bound[ACROSS])
                           : bound[a] * fabsf(axis.cosine[0]) + bound[!a] * fabsf(axis.sine[0]);
        float cells = length * 1.001f / (a == TN_Y ? canvas->row : 1);
        canvas->reach[a] = (int)(cells + canvas->cells.spread[a] + 0.5f);
    }
}

static void start_octave(Canvas *canvas, const TnStamps *octave)
{
    const TnPattern *pattern = &octave->pattern;
    const TnNoise *noise = pattern->noise;
    const float pixel = pattern->pixel / pattern->size[TN_X];
    canvas->style = stamp_style(noise, fminf(pixel, WIDEST_PIXEL),
                                fminf(pixel / (float)noise->stretch, WIDEST_PIXEL));
    canvas->style.weight = octave->weight;
    canvas->style.visibility = octave->visibility;
    if (is_polygon(noise->stamp))
        start_polygon(&canvas->style, &canvas->outline.polygon);
    canvas->lattice = pattern->lattice;
    canvas->cells = *pattern->cells;
    canvas->cells.power = 1; /* so that a point's factor is its weight */
    canvas->heaviest = vexp2(splat((float)noise->size_variation))[0];
    canvas->row = fmaxf(pattern->lattice->axis[TN_Y].size, LOWEST_ROW);
    canvas->buffer.per_half_cell = splat(2 * pattern->size[TN_X]);
    find_reach(canvas);
}

static void place_samples(Canvas *canvas, const TnBlock *block)
{
    Sampler sampler;
    start_sampler(&sampler, canvas->lattice, block);
    for (int y = 0; y < canvas->rows; y++)
        for (int strip = 0; strip < canvas->strips; strip++) {
            Place at[TN_AXES];
            sample_places(2, &sampler, strip * LANES, y, at);
            for (int a = 0; a < 2; a++) {
                canvas->cell[a][y][strip] = at[a].cell;
                canvas->fixed[a][y][strip] = to_fixed(at[a].cell, at[a].fraction);
            }
            canvas->waiting[y][strip] = lane_numbers() + strip * LANES < block->window.width;
            canvas->alone[y][strip] = (Ints){0};
        }
}

static void draw_octave(Canvas *canvas, const TnStamps *octave, const TnBlock *block)
{
    place_samples(canvas, block);
    int extent[2];
    for (int a = 0; a < 2; a++) {
        /* A block's diagonal, and a little for the warp. */
        double cells =
            1.5 * TN_BLOCK_SIDE * octave->pattern.lattice->axis[a].count / block->window.raster[a];
        extent[a] = (int)fmin(cells + 2, WIDEST_CLUSTER);
    }
    int clusters = 0, failures = 0;
    for (int y = 0; y < canvas->rows; y++)
        for (int strip = 0; strip < canvas->strips; strip++) {
            while (any(canvas->waiting[y][strip]) && failures < MAX_FAILURES &&
                   clusters++ < MAX_CLUSTERS)
                failures += !take_cluster(canvas, extent, strip, y);
            const Ints left = canvas->alone[y][strip] | canvas->waiting[y][strip];
            if (any(left))
                visit_cells(canvas, strip, y, left);
        }
}

static void draw_scatter(const TnStamps *octaves, int count, const TnBlock *block, TnCellMap map,
                         TnScratch *scratch, TnPlane *out)
{
    const TnWindow *window = &block->window;
    Canvas canvas;
    canvas.block = block;
    canvas.strips = (window->width + LANES - 1) / LANES;
    canvas.rows = window->height;
    if (!start_depth_buffer(&canvas.buffer, count > 0 ? octaves->pattern.noise : NULL, block, map,
                            scratch, out))
        return;
    for (int k = 0; k < count; k++) {
        start_octave(&canvas, &octaves[k]);
        canvas.style.octave = k;
        draw_octave(&canvas, &octaves[k], block);
    }
    finish_depth_buffer(&canvas.buffer, window);
}

const TnScatterKernels TN_WITH_ISA(tn_scatter_kernels) = {draw_scatter};
