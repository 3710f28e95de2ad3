/* Stamps at feature points, of which the highest wins.
 *
 * Samples that lie close together in the lattice form a cluster: usually the whole block, or one
 * for each of the cells that `per-cell` has shifted. Each stamp near a cluster is made once, and
 * pressed only on the groups of samples that it may touch, so a stroke costs its area and not the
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
    MOST_CLUSTERS = 256,
    MOST_FAILURES = 6,
    /* Pressing a stamp on a cluster costs about as much as this many visits to a cell. */
    VISITS_FOR_STAMP = 6,
};

typedef struct {
    Brush brush;
    int reach[2]; /* in cells from a sample's: no stamp beyond them covers it */
    TnCellMap map;
    int strips, rows;
    TnPlane *best; /* the greatest height so far; for mortar, the greatest cover */
    TnPlane *out;  /* u, v and the id, or the id alone */
    Words cell[2][TN_BLOCK_SIDE][STRIPS], grains[2][TN_BLOCK_SIDE][STRIPS];
    Ints waiting[TN_BLOCK_SIDE][STRIPS]; /* the samples that no cluster has taken */
    bool alone[TN_BLOCK_SIDE][STRIPS];   /* the vectors with samples whose cluster was given up */
} Ground;

typedef struct {
    uint32_t first[2];       /* the first sample's cell */
    int32_t low[2], high[2]; /* the members' bounds, in grains from that cell */
    int vectors;             /* that have members */
    Words grains[2][TN_BLOCK_SIDE][STRIPS];
    /* The bounds of each group's members. */
    Words center[GROUPS / LANES][2];
    Floats half[GROUPS / LANES][2];
    Ints occupied[GROUPS / LANES];
} Cluster;

INLINE void press(Ground *ground, const Brush *brush, const Stamp *stamp, Words x_grains,
                  Words y_grains, int x, int y)
{
    Floats offset[2];
    offsets_from(brush, stamp, x_grains, y_grains, offset);
    Ints within = (magnitude(offset[ALONG]) < stamp->bound[ALONG]) &
                  (magnitude(offset[ACROSS]) < stamp->bound[ACROSS]);
    if (!any(within))
        return;
    Imprint imprint = imprint_of(brush, stamp, offset);
    Floats *best = vector_at(ground->best, x, y);
    if (ground->map == TN_MAP_COMBINE || ground->map == TN_MAP_MORTAR) {
        *best = greater(*best, ground->map == TN_MAP_MORTAR ? imprint.cover : imprint.height);
        return;
    }
    /* Level discs are as high as one another, and are then stacked by their ids. */
    Floats id = unit(stamp->id_bits);
    Floats *shown = vector_at(&ground->out[ground->map == TN_MAP_PLACE ? 2 : 0], x, y);
    Ints wins = (imprint.height > *best) |
                ((imprint.height == *best) & (imprint.height > 0) & (id > *shown));
    *best = greater(*best, imprint.height);
    *shown = choose(wins, id, *shown);
    for (int d = ALONG; ground->map == TN_MAP_PLACE && d <= ACROSS; d++) {
        Floats *part = vector_at(&ground->out[d], x, y);
        *part = choose(wins, clamp(0.5f + 0.5f * offset[d] * stamp->per_half[d], 0, 1), *part);
    }
}

/* The stamps of each lane's cell. Returns the most that any has. */
OUTLINE int stamps_in(const Brush *brush, const Words cell[2], Stamp stamps[TN_MOST_POINTS_IN_CELL])
{
    const TnCells *cells = &brush->cells;
    const TnLattice *lattice = brush->lattice;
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
        stamps[count] = make_stamp(brush, cell, &point, exists);
    }
}

static void visit_cells(Ground *ground, int strip, int y)
{
    Stamp stamps[TN_MOST_POINTS_IN_CELL];
    for (int dy = -ground->reach[TN_Y]; dy <= ground->reach[TN_Y]; dy++)
        for (int dx = -ground->reach[TN_X]; dx <= ground->reach[TN_X]; dx++) {
            const Words cell[2] = {ground->cell[TN_X][y][strip] + (uint32_t)dx,
                                   ground->cell[TN_Y][y][strip] + (uint32_t)dy};
            int count = stamps_in(&ground->brush, cell, stamps);
            for (int i = 0; i < count; i++)
                press(ground, &ground->brush, &stamps[i], ground->grains[TN_X][y][strip],
                      ground->grains[TN_Y][y][strip], strip * LANES, y);
        }
}

OUTLINE void press_on_cluster(Ground *ground, const Cluster *cluster, const Stamp *stamps, int lane)
{
    const Stamp stamp = lone_stamp(stamps, lane);
    const Brush *brush = &ground->brush;
    for (int i = 0; i < GROUPS / LANES; i++) {
        Ints touched =
            may_touch(brush, &stamp, cluster->center[i], cluster->half[i]) & cluster->occupied[i];
        for (unsigned left = lane_bits(touched); left; left &= left - 1) {
            int group = i * LANES + __builtin_ctz(left);
            int strip = group % STRIPS, top = group / STRIPS * GROUP_ROWS;
            for (int y = top; y < top + GROUP_ROWS && y < ground->rows; y++)
                press(ground, brush, &stamp, cluster->grains[TN_X][y][strip],
                      cluster->grains[TN_Y][y][strip], strip * LANES, y);
        }
    }
}

static void press_cluster(Ground *ground, const Cluster *cluster, const int from[2],
                          const int to[2])
{
    Words center[2];
    Floats half[2];
    for (int a = 0; a < 2; a++) {
        int32_t middle = cluster->low[a] / 2 + cluster->high[a] / 2;
        center[a] = splat_word((cluster->first[a] << GRAIN_BITS) + (uint32_t)middle);
        half[a] = splat((float)(cluster->high[a] - middle) * 0x1p-23f);
    }
    /* The lanes take the cells in reading order. */
    int width = to[TN_X] - from[TN_X] + 1, total = width * (to[TN_Y] - from[TN_Y] + 1);
    Stamp stamps[TN_MOST_POINTS_IN_CELL];
    for (int done = 0; done < total; done += LANES) {
        Ints number = lane_numbers() + done;
        Ints row = round_down((to_floats(number) + 0.5f) / (float)width);
        const Words cell[2] = {(Words)(number - row * width + from[TN_X]) + cluster->first[TN_X],
                               (Words)(row + from[TN_Y]) + cluster->first[TN_Y]};
        int count = stamps_in(&ground->brush, cell, stamps);
        for (int i = 0; i < count; i++) {
            Ints near = may_touch(&ground->brush, &stamps[i], center, half) &
                        (stamps[i].bound[ALONG] > 0) & (number < total);
            for (unsigned left = lane_bits(near); left; left &= left - 1)
                press_on_cluster(ground, cluster, &stamps[i], __builtin_ctz(left));
        }
    }
}

static void bound_group(Cluster *cluster, int group, const Ints low[2], const Ints high[2])
{
    for (int a = 0; a < 2; a++) {
        int32_t least = low[a][0], most = high[a][0];
        for (int lane = 1; lane < LANES; lane++) {
            least = low[a][lane] < least ? low[a][lane] : least;
            most = high[a][lane] > most ? high[a][lane] : most;
        }
        int32_t middle = least / 2 + most / 2;
        cluster->center[group / LANES][a][group % LANES] =
            (cluster->first[a] << GRAIN_BITS) + (uint32_t)middle;
        cluster->half[group / LANES][a][group % LANES] = (float)(most - middle) * 0x1p-23f;
        cluster->low[a] = least < cluster->low[a] ? least : cluster->low[a];
        cluster->high[a] = most > cluster->high[a] ? most : cluster->high[a];
    }
    cluster->occupied[group / LANES][group % LANES] = -1;
}

/* Takes a group's waiting samples that are within `extent` cells of the cluster's first. */
static void enlist_group(Ground *ground, Cluster *cluster, const int extent[2], int group)
{
    const int strip = group % STRIPS, top = group / STRIPS * GROUP_ROWS;
    const int end = top + GROUP_ROWS < ground->rows ? top + GROUP_ROWS : ground->rows;
    Ints members[GROUP_ROWS], found = {0};
    for (int y = top; y < end; y++) {
        members[y - top] = ground->waiting[y][strip];
        for (int a = 0; a < 2; a++)
            members[y - top] &=
                ground->cell[a][y][strip] - cluster->first[a] + (uint32_t)extent[a] <=
                2 * (uint32_t)extent[a];
        found |= members[y - top];
    }
    if (!any(found))
        return;
    Ints low[2] = {(Ints){0} + INT32_MAX, (Ints){0} + INT32_MAX}, high[2] = {-low[0], -low[0]};
    for (int y = top; y < end; y++) {
        Ints member = members[y - top];
        ground->waiting[y][strip] &= ~member;
        cluster->vectors += any(member);
        for (int a = 0; a < 2; a++) {
            uint32_t corner = cluster->first[a] << GRAIN_BITS;
            Words grains = ground->grains[a][y][strip];
            cluster->grains[a][y][strip] =
                choose_words(member, grains, splat_word(corner + (OUT_OF_REACH << GRAIN_BITS)));
            Ints offset = (Ints)(grains - corner);
            low[a] = choose_ints(member & (offset < low[a]), offset, low[a]);
            high[a] = choose_ints(member & (offset > high[a]), offset, high[a]);
        }
    }
    bound_group(cluster, group, low, high);
}

/* False if the cluster has too many cells for its samples, which are then left to themselves. */
static bool take_cluster(Ground *ground, const int extent[2], int strip, int y)
{
    Cluster cluster;
    int lane = __builtin_ctz(lane_bits(ground->waiting[y][strip]));
    for (int a = 0; a < 2; a++) {
        cluster.first[a] = ground->cell[a][y][strip][lane];
        cluster.low[a] = INT32_MAX;
        cluster.high[a] = -INT32_MAX;
    }
    cluster.vectors = 0;
    memset(cluster.center, 0, sizeof cluster.center);
    memset(cluster.half, 0, sizeof cluster.half);
    memset(cluster.occupied, 0, sizeof cluster.occupied);
    for (int group = y / GROUP_ROWS * STRIPS; group / STRIPS * GROUP_ROWS < ground->rows; group++)
        if (group % STRIPS < ground->strips)
            enlist_group(ground, &cluster, extent, group);

    int from[2], to[2], stamps = VISITS_FOR_STAMP, visits = cluster.vectors;
    for (int a = 0; a < 2; a++) {
        from[a] = (cluster.low[a] >> GRAIN_BITS) - ground->reach[a];
        to[a] = (cluster.high[a] >> GRAIN_BITS) + ground->reach[a];
        stamps *= cluster.high[a] / (1 << GRAIN_BITS) - cluster.low[a] / (1 << GRAIN_BITS) + 1;
        visits *= 2 * ground->reach[a] + 1;
    }
    if (stamps <= visits) {
        press_cluster(ground, &cluster, from, to);
        return true;
    }
    for (int row = y; row < ground->rows; row++)
        for (int i = 0; i < ground->strips; i++) {
            int group = row / GROUP_ROWS * STRIPS + i;
            ground->alone[row][i] |= cluster.occupied[group / LANES][group % LANES] != 0;
        }
    return false;
}

static void set_brush(Ground *ground, const TnStamps *octave)
{
    const TnNoise *noise = octave->pattern.noise;
    const TnAxis *axes = octave->pattern.lattice->axis;
    Brush *brush = &ground->brush;
    bool lies = noise->stamp == TN_STAMP_STROKE || noise->stamp == TN_STAMP_LEAF;
    *brush = (Brush){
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
        .heaviest = two_to_the(splat((float)noise->size_variation))[0],
        .row = fmaxf(axes[TN_Y].size, LOWEST_ROW),
        .weight = octave->weight,
        .visibility = octave->visibility,
    };
    brush->cells.power = 1; /* so that a point's factor is its weight */
    float pixel = octave->pattern.pixel / octave->pattern.size[TN_X];
    brush->pixel[TN_X] = fminf(pixel, WIDEST_PIXEL);
    brush->pixel[TN_Y] = fminf(pixel / (float)noise->stretch, WIDEST_PIXEL);

    float widest = fmaxf(brush->pixel[TN_X], brush->pixel[TN_Y]), bound[2];
    for (int d = ALONG; d <= ACROSS; d++)
        bound[d] = fmaxf(brush->half[d] * brush->heaviest, widest) + widest / 2;
    Phasor axis = phasor_of(splat(brush->turns));
    for (int a = 0; a < 2; a++) {
        float length = brush->turn_spread > 0 || brush->alternate
                           ? sqrtf(bound[ALONG] * bound[ALONG] + bound[ACROSS] * bound[ACROSS])
                           : bound[a] * fabsf(axis.cosine[0]) + bound[!a] * fabsf(axis.sine[0]);
        float cells = length * 1.001f / (a == TN_Y ? brush->row : 1);
        ground->reach[a] = (int)(cells + brush->cells.spread[a] + 0.5f);
    }
}

static void place_samples(Ground *ground, const TnBlock *block)
{
    Sampler sampler;
    start_sampler(&sampler, ground->brush.lattice, block);
    for (int y = 0; y < ground->rows; y++)
        for (int strip = 0; strip < ground->strips; strip++) {
            Place at[TN_AXES];
            sample_places(2, &sampler, strip * LANES, y, at);
            for (int a = 0; a < 2; a++) {
                ground->cell[a][y][strip] = at[a].cell;
                ground->grains[a][y][strip] = in_grains(at[a].cell, at[a].fraction);
            }
            ground->waiting[y][strip] = lane_numbers() + strip * LANES < block->window.width;
            ground->alone[y][strip] = false;
        }
}

static void press_octave(Ground *ground, const TnStamps *octave, const TnBlock *block)
{
    set_brush(ground, octave);
    place_samples(ground, block);
    int extent[2];
    for (int a = 0; a < 2; a++) {
        /* A block's diagonal, and a little for the warp. */
        double cells =
            1.5 * TN_BLOCK_SIDE * octave->pattern.lattice->axis[a].count / block->window.raster[a];
        extent[a] = (int)fmin(cells + 2, WIDEST_CLUSTER);
    }
    int clusters = 0, failures = 0;
    for (int y = 0; y < ground->rows; y++)
        for (int strip = 0; strip < ground->strips; strip++) {
            while (any(ground->waiting[y][strip]) && failures < MOST_FAILURES &&
                   clusters++ < MOST_CLUSTERS)
                failures += !take_cluster(ground, extent, strip, y);
            if (ground->alone[y][strip] || any(ground->waiting[y][strip]))
                visit_cells(ground, strip, y);
        }
}

static void draw_scatter(const TnStamps *octaves, int count, const TnBlock *block, TnCellMap map,
                         TnPlane *out)
{
    const TnWindow *window = &block->window;
    TnPlane heights;
    Ground ground;
    ground.map = map;
    ground.strips = (window->width + LANES - 1) / LANES;
    ground.rows = window->height;
    ground.out = out;
    ground.best = map == TN_MAP_ID || map == TN_MAP_PLACE ? &heights : out;
    tn_plane_fill(ground.best, window, 0);
    if (map == TN_MAP_PLACE) {
        tn_plane_fill(out++, window, 0.5f);
        tn_plane_fill(out++, window, 0.5f);
    }
    tn_plane_fill(out, window, 0);

    for (int k = 0; k < count; k++)
        press_octave(&ground, &octaves[k], block);
    for (int y = 0; map == TN_MAP_MORTAR && y < window->height; y++)
        for (int x = 0; x < window->width; x += LANES)
            *vector_at(out, x, y) = 1 - read_vector(out, x, y);
}

const TnScatterKernels TN_WITH_ISA(tn_scatter_kernels) = {draw_scatter};
