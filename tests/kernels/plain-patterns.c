/* Tiles, threads and waves. */
#include "tests/kernels/plain.h"

#include <glib.h>
#include <math.h>

typedef struct {
    uint32_t hash;
    double from[2], to[2]; /* in cells of the lattice */
    bool directed, upright;
} Tile;

static int64_t modulo(int64_t value, int64_t period)
{
    return (value % period + period) % period;
}

static uint32_t hash_of_line(const TnLattice *lattice, int a, int64_t line)
{
    TnLattice alone = {.axis = {lattice->axis[a]}};
    if (lattice->rotation.rotated)
        alone.axis->period = lattice->rotation.lines[a];
    return plain_hash(&alone, 1, (int64_t[TN_AXES]){line});
}

static uint32_t hash_of_cell(const TnLattice *lattice, int64_t x, int64_t y)
{
    return plain_hash(lattice, 2, (int64_t[TN_AXES]){x, y});
}

static double row_shift(const TnPattern *pattern, int64_t row)
{
    const TnBond bond = pattern->noise->bond;
    if (bond == TN_BOND_STACK || bond == TN_BOND_RUNNING)
        return bond == TN_BOND_RUNNING && row % 2 ? -0.5 : 0;
    double shifts[3];
    for (int i = 0; i < 3; i++)
        shifts[i] = plain_unit(hash_of_line(pattern->lattice, TN_Y, row + i - 1), 0);
    if (row % 2 == 0)
        return shifts[1];
    double low = fmin(shifts[0], shifts[2]), high = fmax(shifts[0], shifts[2]);
    double from = high - low > 0.5 ? low : high, to = high - low > 0.5 ? high : low + 1;
    return from + 0.15 + shifts[1] * (to - from - 0.3);
}

static double bed_of(const TnPattern *pattern, int64_t row)
{
    double travel = pattern->noise->bond == TN_BOND_ASHLAR ? 0.3 : 0;
    return (double)row +
           travel * (int32_t)plain_draw(hash_of_line(pattern->lattice, TN_Y, row), 1) * 0x1p-31;
}

static double joint_of(const TnPattern *pattern, int64_t column, int64_t row)
{
    const TnNoise *noise = pattern->noise;
    double variation = noise->length_variation;
    uint32_t hash = noise->bond == TN_BOND_STACK ? hash_of_line(pattern->lattice, TN_X, column)
                                                 : hash_of_cell(pattern->lattice, column, row);
    double travel = 0.4 * (noise->bond == TN_BOND_ASHLAR ? 0.6 + 0.4 * variation : variation);
    return (double)column + travel * (int32_t)plain_draw(hash, 1) * 0x1p-31 -
           row_shift(pattern, row);
}

static bool split(Tile *tile, int a, double chance, const double at[TN_AXES])
{
    if (plain_unit(tile->hash, 7) >= chance)
        return false;
    double cut =
        tile->from[a] + (tile->to[a] - tile->from[a]) * (0.35 + 0.3 * plain_unit(tile->hash, 8));
    *(at[a] >= cut ? &tile->from[a] : &tile->to[a]) = cut;
    tile->hash = plain_member(tile->hash, at[a] >= cut);
    return true;
}

static Tile tile_in_rows(const TnPattern *pattern, const double at[TN_AXES])
{
    int64_t row = (int64_t)floor(at[TN_Y]) - 2, column = (int64_t)floor(at[TN_X]) - 3;
    while (bed_of(pattern, row + 1) <= at[TN_Y])
        row++;
    while (joint_of(pattern, column + 1, row) <= at[TN_X])
        column++;
    Tile tile = {.hash = hash_of_cell(pattern->lattice, column, row),
                 .from = {joint_of(pattern, column, row), bed_of(pattern, row)},
                 .to = {joint_of(pattern, column + 1, row), bed_of(pattern, row + 1)}};
    if (pattern->noise->bond == TN_BOND_ASHLAR && tile.to[TN_Y] - tile.from[TN_Y] > 1 &&
        split(&tile, TN_Y, 0.45, at) && tile.to[TN_X] - tile.from[TN_X] > 0.9)
        split(&tile, TN_X, 0.5, at);
    return tile;
}

static bool starts_plank(const TnPattern *pattern, int64_t x, int64_t y, bool upright)
{
    const int repeat = pattern->repeat, squares = repeat / 2;
    if (pattern->noise->bond == TN_BOND_HERRINGBONE)
        return modulo(x - y, repeat) == (upright ? repeat - 1 : 0);
    bool odd = (modulo(x, repeat) >= squares) != (modulo(y, repeat) >= squares);
    return odd == upright && modulo(upright ? y : x, squares) == 0;
}

/* Looks to the left and upward for the square where the plank starts. */
static Tile plank_at(const TnPattern *pattern, const double at[TN_AXES])
{
    const int repeat = pattern->repeat, squares = repeat / 2,
              cut = pattern->in_squares ? 1 : repeat;
    for (int i = 0;; i++) {
        bool upright = i % 2;
        int64_t x = (int64_t)floor(at[TN_X] * cut) - (upright ? 0 : i / 2);
        int64_t y = (int64_t)floor(at[TN_Y] * cut) - (upright ? i / 2 : 0);
        if (!starts_plank(pattern, x, y, upright))
            continue;
        int64_t column = modulo(x, cut), row = modulo(y, cut);
        uint32_t hash = hash_of_cell(pattern->lattice, (x - column) / cut, (y - row) / cut);
        return (Tile){pattern->in_squares ? hash : plain_member(hash, (int)(row * cut + column)),
                      {(double)x / cut, (double)y / cut},
                      {(double)(x + (upright ? 1 : squares)) / cut,
                       (double)(y + (upright ? squares : 1)) / cut},
                      true,
                      upright};
    }
}

static double id_of(uint32_t hash, bool directed, bool upright)
{
    return directed ? (plain_draw(hash, 4) >> 9) * 0x1p-24 + 0.5 * upright : plain_unit(hash, 4);
}

/* `sides` are in cells. */
static void set_rectangle(PlainMaps *maps, const TnPattern *pattern, const double sides[2],
                          bool upright)
{
    for (int a = 0; a < 2; a++) {
        maps->local[TN_LOCAL_X + a] =
            (maps->place[a] - 0.5) * sides[a] * pattern->cell * (a && upright ? -1 : 1);
        maps->local[TN_LOCAL_HALF + a] = sides[a] / 2 * pattern->cell;
    }
    maps->local[TN_LOCAL_UNIT] =
        pattern->cell * (pattern->repeat > 1 ? sides[1] : fmin(sides[1], pattern->size[TN_X]));
    maps->local[TN_LOCAL_ID] = maps->place[2];
}

/* The share of a pixel that lies within `half` of a line that is `apart` from its middle. */
static double overlap(double apart, double half, double pixel)
{
    return fmax(fmin(apart + pixel / 2, half) - fmax(apart - pixel / 2, -half), 0) / pixel;
}

static double mortar_at(const TnPattern *pattern, double border)
{
    double half = pattern->noise->gap / 2;
    return border < 0 ? plain_clamp((half - border) / pattern->pixel + 0.5)
                      : overlap(border, half, pattern->pixel);
}

PlainMaps plain_tiles(const TnPattern *pattern, const double at[TN_AXES])
{
    const TnNoise *noise = pattern->noise;
    const Tile tile = pattern->repeat > 1 ? plank_at(pattern, at) : tile_in_rows(pattern, at);
    PlainMaps maps = {.place[2] = id_of(tile.hash, tile.directed, tile.upright)};
    double sides[2], beyond[2];
    for (int d = 0; d < 2; d++) {
        int a = d != tile.upright;
        maps.place[d] = (at[a] - tile.from[a]) / (tile.to[a] - tile.from[a]);
        sides[d] = (tile.to[a] - tile.from[a]) * pattern->size[a];
    }
    set_rectangle(&maps, pattern, sides, tile.upright);

    double narrow = fmax(fmin(sides[0], sides[1]) - noise->gap, 0);
    double radius = noise->roundness > 0 ? (noise->gap + narrow * noise->roundness) / 2 : 0;
    for (int d = 0; d < 2; d++)
        beyond[d] = radius - (0.5 - fabs(maps.place[d] - 0.5)) * sides[d];
    double border = radius - (beyond[0] > 0 && beyond[1] > 0 ? hypot(beyond[0], beyond[1])
                                                             : fmax(beyond[0], beyond[1]));
    maps.edge = plain_clamp(2 * border);
    maps.mortar = mortar_at(pattern, border);
    maps.height = noise->bevel > pattern->pixel
                      ? 1 - pow(1 - plain_clamp((border - noise->gap / 2) / noise->bevel), 2)
                      : 1 - mortar_at(pattern, border - noise->bevel / 3);
    double way[2];
    plain_direction(plain_draw(tile.hash, 6), way);
    double drop = 1 + way[0] * (maps.place[0] - 0.5) + way[1] * (maps.place[1] - 0.5);
    maps.height *= (1 - 0.75 * noise->height_variation * plain_unit(tile.hash, 5)) *
                   fmax(1 - 0.4 * noise->tilt * drop, 0);
    return maps;
}

typedef struct {
    uint32_t hash;
    bool upright;
    double up, offset, half, pixel, coverage; /* the lengths are in any one unit */
    double u, sides[2];
} Thread;

/* The threads are taken in turn, each over or under all those before it. */
static PlainMaps pile_threads(const TnPattern *pattern, const Thread *threads, int count)
{
    PlainMaps maps = {.mortar = 1};
    double top = -1;
    for (const Thread *thread = threads; thread < threads + count; thread++) {
        double side = CLAMP(thread->offset / thread->half, -1, 1);
        double back = sqrt(fmax(1 - side * side, fmin(thread->pixel / thread->half, 0.5)));
        double height = (0.1 + 0.55 * thread->up + 0.35 * back) *
                        (1 - 0.3 * pattern->noise->height_variation * plain_unit(thread->hash, 5));
        double covered = 1 - maps.mortar, below = covered > 0 ? maps.height / covered : 0;
        maps.height +=
            thread->coverage * (maps.mortar * height + covered * fmax(height - below, 0));
        maps.mortar *= 1 - thread->coverage;
        if (height * thread->coverage <= top)
            continue;
        top = height * thread->coverage;
        maps.place[0] = thread->u;
        maps.place[1] = 0.5 + side / 2;
        maps.place[2] = id_of(thread->hash, pattern->repeat > 1, thread->upright);
        maps.edge = plain_clamp((1 - fabs(side)) * thread->sides[1]);
        set_rectangle(&maps, pattern, thread->sides, thread->upright);
    }
    return maps;
}

static double thinning_of(const TnPattern *pattern, uint32_t hash)
{
    return 1 - 0.6 * pattern->noise->size_variation * plain_unit(hash, 3);
}

PlainMaps plain_weave(const TnPattern *pattern, const double at[TN_AXES])
{
    /* For upright threads and level ones: how many each passes over, how much further on that
     * starts for each thread, and where it starts for the first. */
    static const int DRAFTS[][2][3] = {
        {{1, 1, 0}, {1, 1, 1}}, {{2, -1, 0}, {2, -1, 2}}, {{4, 2, 0}, {1, 3, 3}}};
    const int repeat = pattern->repeat;
    Thread threads[2];
    for (int a = 0; a < 2; a++) {
        const int *draft = DRAFTS[pattern->noise->weave][a];
        const double pitch = (double)pattern->size[a] / repeat, place = at[a] * repeat;
        const int number = (int)modulo((int64_t)floor(place), repeat);
        Thread *thread = &threads[!a];
        *thread = (Thread){.upright = a == TN_X, .pixel = pattern->pixel};
        thread->hash =
            plain_member(hash_of_line(pattern->lattice, a, (int64_t)floor(at[a])), number);
        double from_top =
            remainder(at[!a] * repeat - (number * draft[1] + draft[2] + draft[0] / 2.0), repeat);
        double t = plain_clamp((draft[0] + 1) / 2.0 - fabs(from_top));
        thread->u = 0.5 + from_top / repeat;
        thread->up = t * t * (3 - 2 * t);
        thread->offset = (place - floor(place) - 0.5) * pitch;
        thread->half =
            fmax(pitch - pattern->noise->gap, 1e-9) / 2 * thinning_of(pattern, thread->hash);
        double next = (thread->half + fabs(thread->offset) - pitch) / pattern->pixel + 0.5;
        thread->coverage =
            fmin(overlap(thread->offset, thread->half, pattern->pixel) + plain_clamp(next), 1);
        thread->sides[0] = pattern->size[!a];
        thread->sides[1] = 2 * thread->half;
    }
    return pile_threads(pattern, threads, 2);
}

/* Half a loop runs from the top of its head, down its right leg, to the bottom of its foot. */
PlainMaps plain_knit(const TnPattern *pattern, const double at[TN_AXES])
{
    const double radius = 0.36, rise = 0.32, apart = hypot(0.25, rise);
    const double lean = asin(radius / apart) - atan2(0.25, rise), sweep = G_PI / 2 + lean;
    const double leg = sqrt(apart * apart - radius * radius), quarter = leg + radius * sweep;
    const double x = at[TN_X] - floor(at[TN_X]) - 0.5;
    Thread threads[3];
    for (int i = 0; i < 3; i++) {
        const int64_t row = (int64_t)floor(at[TN_Y]) + i - 1;
        const double y = (at[TN_Y] - (double)row - 0.5) * 0.75, right = fabs(x) - 0.25;
        double along = right * sin(lean) - y * cos(lean),
               offset = right * cos(lean) + y * sin(lean);
        if (along > leg) {
            offset = hypot(fabs(x), y + rise) - radius;
            along = quarter - radius * atan2(fabs(x), -(y + rise));
        } else if (along < -leg) {
            offset = radius - hypot(0.5 - fabs(x), y - rise);
            along = radius * atan2(0.5 - fabs(x), y - rise) - quarter;
        }
        const uint32_t hash = hash_of_line(pattern->lattice, TN_Y, row);
        const double half = 0.16 * fmax(1 - pattern->noise->gap, 1e-9) * thinning_of(pattern, hash);
        const double pixel = pattern->pixel / pattern->size[TN_X];
        threads[i] = (Thread){
            .hash = hash,
            .up = pow(cos(G_PI / 2 * along / quarter), 2),
            .offset = offset,
            .half = half,
            .pixel = pixel,
            .coverage = overlap(offset, half, pixel),
            .u = 0.5 + copysign((1 - along / quarter) / 4, x),
            .sides = {4 * quarter * pattern->size[TN_X], 2 * half * pattern->size[TN_X]},
        };
    }
    return pile_threads(pattern, threads, 3);
}

/* The area under a saw or a square wave, from 0 to `x`. */
static double integral(TnProfile profile, double x)
{
    double whole = floor(x), t = x - whole;
    return whole / 2 + (profile == TN_PROFILE_SAW ? t * t / 2 : CLAMP(t - 0.25, 0, 0.5));
}

PlainMaps plain_waves(const TnPattern *pattern, const double at[TN_AXES])
{
    const TnProfile profile = pattern->noise->profile;
    const double t = at[TN_X] - floor(at[TN_X]);
    const double pixel = CLAMP(pattern->pixel / pattern->size[TN_X], 1e-7, 0.5);
    if (profile == TN_PROFILE_SINE)
        return (PlainMaps){.height = 0.5 - 0.5 * cos(2 * G_PI * t)};
    if (profile == TN_PROFILE_TRIANGLE)
        return (PlainMaps){.height = 1 - fabs(2 * t - 1)};
    return (PlainMaps){
        .height = (integral(profile, t + pixel / 2) - integral(profile, t - pixel / 2)) / pixel};
}
