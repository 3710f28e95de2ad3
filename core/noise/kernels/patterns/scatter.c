/* Stamps at feature points, of which the highest wins.
 *
 * Samples that lie close together in the lattice form a cluster: usually the whole block, or one
 * for each of the cells that `per-cell` has shifted. Each stamp near a cluster is made once, and
 * drawn only on the groups of samples that it may touch, so a stroke costs its area and not the
 * square of its length. Samples that have no such neighbors visit the cells around them.
 *
 * Both ways meet the cells in reading order, which breaks a tie between copies of one point. */
#include "core/noise/kernels/patterns/stamps.h"

enum {
    STRIPS = TN_BLOCK_SIDE / LANES,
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

typedef struct {
    StampStyle style;
    int reach[2]; /* in cells from a sample's: no stamp beyond them covers it */
    TnCellMap map;
    int strips, rows;
    TnPlane *best; /* the greatest height so far; for mortar, the greatest coverage */
    TnPlane *out;  /* u, v and the id, or the id alone */
    Words cell[2][TN_BLOCK_SIDE][STRIPS], fixed[2][TN_BLOCK_SIDE][STRIPS];
    Ints waiting[TN_BLOCK_SIDE][STRIPS]; /* the samples that no cluster has taken */
    bool alone[TN_BLOCK_SIDE][STRIPS];   /* the vectors with samples whose cluster was given up */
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
} Cluster;

INLINE void draw_stamp(Canvas *canvas, const StampStyle *style, const Stamp *stamp, Words x_fixed,
                       Words y_fixed, int x, int y)
{
    Floats offset[2];
    offsets_from(style, stamp, x_fixed, y_fixed, offset);
    Ints within =
        (vabs(offset[ALONG]) < stamp->bound[ALONG]) & (vabs(offset[ACROSS]) < stamp->bound[ACROSS]);
    if (!any(within))
        return;
    StampSample sample = sample_stamp(style, stamp, offset);
    Floats *best = vector_at(canvas->best, x, y);
    if (canvas->map == TN_MAP_COMBINE || canvas->map == TN_MAP_MORTAR) {
        *best = vmax(*best, canvas->map == TN_MAP_MORTAR ? sample.coverage : sample.height);
        return;
    }
    /* Level discs are as high as one another, and are then stacked by their ids. */
    Floats id = unit(stamp->id_bits);
    Floats *shown = vector_at(&canvas->out[canvas->map == TN_MAP_PLACE ? 2 : 0], x, y);
    Ints wins =
        (sample.height > *best) | ((sample.height == *best) & (sample.height > 0) & (id > *shown));
    *best = vmax(*best, sample.height);
    *shown = vselect(wins, id, *shown);
    for (int d = ALONG; canvas->map == TN_MAP_PLACE && d <= ACROSS; d++) {
        Floats *part = vector_at(&canvas->out[d], x, y);
        *part = vselect(wins, clamp(0.5f + 0.5f * offset[d] * stamp->per_half[d], 0, 1), *part);
    }
}

/* The stamps of each lane's cell. Returns the most that any has. */
OUTLINE int stamps_in(const StampStyle *style, const Words cell[2],
                      Stamp stamps[TN_MAX_POINTS_IN_CELL])
{
    const TnCells *cells = &style->cells;
    const TnLattice *lattice = style->lattice;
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
        stamps[count] = make_stamp(style, cell, &point, exists);
    }
}

static void visit_cells(Canvas *canvas, int strip, int y)
{
    Stamp stamps[TN_MAX_POINTS_IN_CELL];
    for (int dy = -canvas->reach[TN_Y]; dy <= canvas->reach[TN_Y]; dy++)
        for (int dx = -canvas->reach[TN_X]; dx <= canvas->reach[TN_X]; dx++) {
            const Words cell[2] = {canvas->cell[TN_X][y][strip] + (uint32_t)dx,
                                   canvas->cell[TN_Y][y][strip] + (uint32_t)dy};
            int count = stamps_in(&canvas->style, cell, stamps);
            for (int i = 0; i < count; i++)
                draw_stamp(canvas, &canvas->style, &stamps[i], canvas->fixed[TN_X][y][strip],
                           canvas->fixed[TN_Y][y][strip], strip * LANES, y);
        }
}

OUTLINE void draw_on_cluster(Canvas *canvas, const Cluster *cluster, const Stamp *stamps, int lane)
{
    const Stamp stamp = lone_stamp(stamps, lane);
    const StampStyle *style = &canvas->style;
    for (int i = 0; i < GROUPS / LANES; i++) {
        Ints touched =
            may_touch(style, &stamp, cluster->center[i], cluster->half[i]) & cluster->occupied[i];
        for (unsigned left = lane_bits(touched); left; left &= left - 1) {
            int group = i * LANES + __builtin_ctz(left);
            int strip = group % STRIPS, top = group / STRIPS * GROUP_ROWS;
            for (int y = top; y < top + GROUP_ROWS && y < canvas->rows; y++)
                draw_stamp(canvas, style, &stamp, cluster->fixed[TN_X][y][strip],
                           cluster->fixed[TN_Y][y][strip], strip * LANES, y);
        }
    }
}

static void draw_cluster(Canvas *canvas, const Cluster *cluster, const int from[2], const int to[2])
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
        Ints number = lane_numbers() + done;
        Ints row = vfloor((to_floats(number) + 0.5f) / (float)width);
        const Words cell[2] = {(Words)(number - row * width + from[TN_X]) + cluster->first[TN_X],
                               (Words)(row + from[TN_Y]) + cluster->first[TN_Y]};
        int count = stamps_in(&canvas->style, cell, stamps);
        for (int i = 0; i < count; i++) {
            Ints near = may_touch(&canvas->style, &stamps[i], center, half) &
                        (stamps[i].bound[ALONG] > 0) & (number < total);
            for (unsigned left = lane_bits(near); left; left &= left - 1)
                draw_on_cluster(canvas, cluster, &stamps[i], __builtin_ctz(left));
        }
    }
}

static void bound_group(Cluster *cluster, int group, const Ints low[2], const Ints high[2])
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
static void add_group(Canvas *canvas, Cluster *cluster, const int extent[2], int group)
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
    Cluster cluster;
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
            canvas->alone[row][i] |= cluster.occupied[group / LANES][group % LANES] != 0;
        }
    return false;
}

static void set_style(Canvas *canvas, const TnStamps *octave)
{
    const TnNoise *noise = octave->pattern.noise;
    const TnAxis *axes = octave->pattern.lattice->axis;
    StampStyle *style = &canvas->style;
    bool lies = noise->stamp == TN_STAMP_STROKE || noise->stamp == TN_STAMP_LEAF;
    *style = (StampStyle){
        .cells = *octave->pattern.cells,
        .lattice = octave->pattern.lattice,
        .shape = noise->stamp,
        .alternate = noise->stamp_alternate,
        .lies = lies,
        .fill = (float)noise->fill,
        .turns = (float)(noise->stamp_angle / 360),
        .turn_spread = (float)noise->angle_variation,
        .level_spread = (lies ? LYING_SPREAD : STANDING_SPREAD) * (float)noise->height_variation,
        .tilt = STAMP_TILT * (float)noise->tilt,
        .half = {(float)noise->stamp_length / 2, (float)noise->stamp_size / 2},
        .heaviest = vexp2(splat((float)noise->size_variation))[0],
        .row = fmaxf(axes[TN_Y].size, LOWEST_ROW),
        .weight = octave->weight,
        .visibility = octave->visibility,
    };
    style->cells.power = 1; /* so that a point's factor is its weight */
    float pixel = octave->pattern.pixel / octave->pattern.size[TN_X];
    style->pixel[TN_X] = fminf(pixel, WIDEST_PIXEL);
    style->pixel[TN_Y] = fminf(pixel / (float)noise->stretch, WIDEST_PIXEL);

    float widest = fmaxf(style->pixel[TN_X], style->pixel[TN_Y]), bound[2];
    for (int d = ALONG; d <= ACROSS; d++)
        bound[d] = fmaxf(style->half[d] * style->heaviest, widest) + widest / 2;
    Phasor axis = phasor_of(splat(style->turns));
    for (int a = 0; a < 2; a++) {
        float length = style->turn_spread > 0 || style->alternate
                           ? sqrtf(bound[ALONG] * bound[ALONG] + bound[ACROSS] * bound[ACROSS])
                           : bound[a] * fabsf(axis.cosine[0]) + bound[!a] * fabsf(axis.sine[0]);
        float cells = length * 1.001f / (a == TN_Y ? style->row : 1);
        canvas->reach[a] = (int)(cells + style->cells.spread[a] + 0.5f);
    }
}

static void place_samples(Canvas *canvas, const TnBlock *block)
{
    Sampler sampler;
    start_sampler(&sampler, canvas->style.lattice, block);
    for (int y = 0; y < canvas->rows; y++)
        for (int strip = 0; strip < canvas->strips; strip++) {
            Place at[TN_AXES];
            sample_places(2, &sampler, strip * LANES, y, at);
            for (int a = 0; a < 2; a++) {
                canvas->cell[a][y][strip] = at[a].cell;
                canvas->fixed[a][y][strip] = to_fixed(at[a].cell, at[a].fraction);
            }
            canvas->waiting[y][strip] = lane_numbers() + strip * LANES < block->window.width;
            canvas->alone[y][strip] = false;
        }
}

static void draw_octave(Canvas *canvas, const TnStamps *octave, const TnBlock *block)
{
    set_style(canvas, octave);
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
            if (canvas->alone[y][strip] || any(canvas->waiting[y][strip]))
                visit_cells(canvas, strip, y);
        }
}

static void draw_scatter(const TnStamps *octaves, int count, const TnBlock *block, TnCellMap map,
                         TnPlane *out)
{
    const TnWindow *window = &block->window;
    TnPlane heights;
    Canvas canvas;
    canvas.map = map;
    canvas.strips = (window->width + LANES - 1) / LANES;
    canvas.rows = window->height;
    canvas.out = out;
    canvas.best = map == TN_MAP_ID || map == TN_MAP_PLACE ? &heights : out;
    tn_plane_fill(canvas.best, window, 0);
    if (map == TN_MAP_PLACE) {
        tn_plane_fill(out++, window, 0.5f);
        tn_plane_fill(out++, window, 0.5f);
    }
    tn_plane_fill(out, window, 0);

    for (int k = 0; k < count; k++)
        draw_octave(&canvas, &octaves[k], block);
    for (int y = 0; map == TN_MAP_MORTAR && y < window->height; y++)
        for (int x = 0; x < window->width; x += LANES)
            *vector_at(out, x, y) = 1 - read_vector(out, x, y);
}

const TnScatterKernels TN_WITH_ISA(tn_scatter_kernels) = {draw_scatter};
