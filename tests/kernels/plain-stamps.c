/* Stamps, scattered and alone, and ramps. */
#include "tests/kernels/plain.h"

#include <glib.h>
#include <math.h>

typedef struct {
    const TnNoise *noise;
    uint32_t id;
    double scale, height, turns, weight, visibility;
    double pixel[2];   /* in x and y */
    double true_pixel; /* in widths of the tile */
    double half_cell;
} Stamp;

/* A sample along a stamp and across it. */
typedef struct {
    double at[2], half[2], pixel[2];
    double profile, coverage, inset;
} Sample;

static void sample_round(const Stamp *stamp, Sample *sample)
{
    const TnStamp shape = stamp->noise->stamp;
    const double variation = stamp->noise->outline_variation;
    double cap = sample->half[0], width = sample->half[1];
    if (shape == TN_STAMP_STROKE)
        cap = fmax(fmin(cap, width), sample->pixel[0]);
    if (shape == TN_STAMP_LEAF) {
        double p = CLAMP(sample->at[0] / cap, -1, 1);
        double skew = variation * (1.4 * plain_unit(stamp->id, 6) - 0.9);
        double lobes = 1 - cos(2 * G_PI * p * (1.5 + 2 * plain_unit(stamp->id, 8)));
        width *= (1 - 0.35 * variation * plain_unit(stamp->id, 5)) * (1 + skew * p) /
                 (1 + skew * skew / 4) *
                 (1 - 0.2 * variation * pow(plain_unit(stamp->id, 7), 3) * lobes);
    }
    const bool leaf = shape == TN_STAMP_LEAF;
    double p = fmax(fabs(sample->at[0]) - (sample->half[0] - cap), 0) / cap;
    double q = fabs(sample->at[1]) / width, inside = 1 - p * p - (leaf ? q : q * q);
    double change =
        hypot(2 * p * sample->pixel[0] / cap, (leaf ? 1 : 2 * q) * sample->pixel[1] / width);
    double rim = fmax(inside, change / 2);
    sample->coverage = inside / (change + 1e-15) + 0.5;
    sample->inset = (leaf ? inside : 1 - hypot(p, q)) * fmin(width, cap);
    sample->profile = shape == TN_STAMP_DISC   ? 1
                      : shape == TN_STAMP_CONE ? 1 - sqrt(fmax(1 - rim, 0))
                                               : sqrt(fmin(leaf ? rim * (rim + 2 * q) : rim, 1));
}

static void sample_rock(const Stamp *stamp, Sample *sample)
{
    const TnNoise *noise = stamp->noise;
    const double steepness = CLAMP(noise->stamp_size / 2 / (noise->bevel + 1e-9), 1.5, 32);
    const double p = sample->at[0] / sample->half[0], q = sample->at[1] / sample->half[1];
    double z = 1, pixels = INFINITY;
    for (int k = 0; k < 10; k++) {
        double u[3];
        for (int i = 0; i < 3; i++)
            u[i] = plain_unit(stamp->id, 5 + 3 * k + i);
        double t = 2 * G_PI * (k < 7 ? (k + 0.8 * u[0]) / 7 : u[0]), level = 0.7 + 0.3 * u[1];
        double slope =
            k < 7 ? steepness * (0.5 + u[2]) : (0.25 + noise->tilt / 2) * (0.4 + 1.2 * u[2]);
        double out = p * cos(t) + q * sin(t);
        double face = k < 7 ? slope * (level - out) : level + slope * out;
        z = fmin(z, face);
        pixels = fmin(pixels, face / slope /
                                  hypot(cos(t) * sample->pixel[0] / sample->half[0],
                                        sin(t) * sample->pixel[1] / sample->half[1]));
    }
    z = fmax(z, 0);
    sample->profile = (z + noise->height_variation * plain_unit(stamp->id, 3) * fmin(6 * z, 1)) /
                      (1 + noise->height_variation);
    sample->coverage = pixels + 0.5;
    sample->inset = pixels * sample->pixel[1];
}

static void corner_of(const TnNoise *noise, int count, int i, double radius, double corner[2])
{
    bool box = noise->stamp == TN_STAMP_BOX || noise->stamp == TN_STAMP_RING;
    double t = 2 * G_PI * (i + 0.5 * box) / count;
    double reach = box ? sqrt(2) : noise->stamp == TN_STAMP_STAR && i % 2 ? noise->stamp_inner : 1;
    corner[0] = reach * cos(t) * (noise->stamp_length / 2 - radius);
    corner[1] = reach * sin(t) * (noise->stamp_size / 2 - radius);
}

/* Over all of its edges. A point is inside if they wind round it. */
static double inset_in_polygon(const TnNoise *noise, const double at[2], double way[2])
{
    const TnStamp shape = noise->stamp;
    const int count = shape == TN_STAMP_POLYGON ? noise->stamp_sides
                      : shape == TN_STAMP_STAR  ? 2 * noise->stamp_sides
                                                : 4;
    const double radius =
        fmin(noise->stamp_length, noise->stamp_size) / 2 *
        (shape == TN_STAMP_RING ? 1 : noise->roundness / (shape == TN_STAMP_STAR ? 4 : 1));
    double nearest = INFINITY, winding = 0;
    for (int i = 0; i < count; i++) {
        double a[2], b[2];
        corner_of(noise, count, i, radius, a);
        corner_of(noise, count, i + 1, radius, b);
        double x = at[0] - a[0], y = at[1] - a[1], dx = b[0] - a[0], dy = b[1] - a[1];
        double t = plain_clamp((x * dx + y * dy) / (dx * dx + dy * dy + 1e-30));
        winding += atan2(x * (y - dy) - y * (x - dx), x * (x - dx) + y * (y - dy));
        if (hypot(x - t * dx, y - t * dy) < nearest) {
            way[0] = x - t * dx;
            way[1] = y - t * dy;
            nearest = hypot(way[0], way[1]);
        }
    }
    return radius + (fabs(winding) > G_PI ? nearest : -nearest);
}

static void sample_polygon(const Stamp *stamp, Sample *sample)
{
    const TnNoise *noise = stamp->noise;
    const double scale[2] = {noise->stamp_length / 2 / sample->half[0],
                             noise->stamp_size / 2 / sample->half[1]};
    double way[2] = {0}, deepest = inset_in_polygon(noise, (double[]){0, 0}, way);
    double inset = inset_in_polygon(
        noise, (double[]){sample->at[0] * scale[0], sample->at[1] * scale[1]}, way);
    double t = atan2(hypot(way[1], 1e-6), hypot(way[0], 1e-6));
    double pixel =
        hypot(cos(t) * sample->pixel[0] * scale[0], sin(t) * sample->pixel[1] * scale[1]);
    sample->coverage = plain_clamp(inset / pixel + 0.5);
    if (noise->stamp == TN_STAMP_RING) {
        double thickness = deepest * (1 - noise->stamp_inner);
        sample->coverage -= plain_clamp((inset - thickness) / pixel + 0.5);
        inset = fmin(inset, thickness - inset);
        deepest = thickness / 2;
    }
    sample->profile = 1 - pow(1 - fmin(fmax(inset, pixel / 2) / fmin(noise->bevel, deepest), 1), 2);
    sample->inset = inset / scale[1];
}

static void bend(const Stamp *stamp, Sample *sample)
{
    const TnNoise *noise = stamp->noise;
    double amount =
        noise->stamp_bend * (1 - 2 * noise->outline_variation * plain_unit(stamp->id, 4));
    if (amount == 0)
        return;
    /* The arc's center is this far to the stamp's left. */
    double radius = fmax(2 * sample->half[0] / G_PI, 1.5 * sample->half[1]) / amount;
    double outward = (sample->at[1] + radius) / radius, along = sample->at[0] / radius;
    sample->at[0] = radius * atan2(along, outward);
    sample->at[1] = radius * (hypot(along, outward) - 1);
}

static void add_stamp(PlainMaps *maps, const Stamp *stamp, double dx, double dy)
{
    const TnNoise *noise = stamp->noise;
    const TnStamp shape = noise->stamp;
    const bool rock = shape == TN_STAMP_ROCK;
    const double t = 2 * G_PI *
                     (noise->stamp_angle / 360 + stamp->turns +
                      noise->angle_variation * (plain_unit(stamp->id, 2) - 0.5));
    Sample sample = {
        .at = {dx * cos(t) - dy * sin(t), dx * sin(t) + dy * cos(t)},
        .pixel = {hypot(cos(t) * stamp->pixel[0], sin(t) * stamp->pixel[1]),
                  hypot(sin(t) * stamp->pixel[0], cos(t) * stamp->pixel[1])},
    };
    double strength = stamp->visibility, coverage = 1;
    for (int d = 0; d < 2; d++) {
        double half = stamp->scale * (d ? noise->stamp_size : noise->stamp_length) / 2;
        sample.half[d] = fmax(half, sample.pixel[d]);
        strength *= half / sample.half[d];
    }
    bend(stamp, &sample);
    for (int d = 0; d < 2; d++)
        coverage =
            fmin(coverage,
                 ((rock ? 1.45 : 1) * sample.half[d] - fabs(sample.at[d])) / sample.pixel[d] + 0.5);
    if (coverage <= 0)
        return;
    (rock ? sample_rock : shape >= TN_STAMP_BOX ? sample_polygon : sample_round)(stamp, &sample);
    coverage = plain_clamp(fmin(coverage, sample.coverage)) * strength;

    const double level = noise->height_variation * plain_unit(stamp->id, 3);
    double height = sample.profile * (rock ? 1 : 1 - 0.75 * level);
    if (shape == TN_STAMP_STROKE || shape == TN_STAMP_LEAF)
        height = 1 - 0.9 * level - (1 - 0.9 * noise->height_variation) * (1 - sample.profile);
    if (rock || shape == TN_STAMP_DOME || shape == TN_STAMP_CONE)
        height *= stamp->height;
    if (!rock)
        height *= 1 - 0.4 * noise->tilt * CLAMP(1 - sample.at[0] / sample.half[0], 0, 2);
    height *= stamp->weight * coverage;

    const double id = plain_unit(stamp->id, 0);
    maps->mortar = fmin(maps->mortar, 1 - coverage);
    if (height <= 0 || height < maps->height || (height == maps->height && id <= maps->place[2]))
        return;
    maps->height = height;
    maps->edge = plain_clamp(sample.inset / stamp->half_cell);
    maps->place[2] = maps->local[TN_LOCAL_ID] = id;
    for (int d = 0; d < 2; d++) {
        maps->place[d] = plain_clamp(0.5 + sample.at[d] / sample.half[d] / 2);
        maps->local[TN_LOCAL_X + d] = sample.at[d] / sample.pixel[d] * stamp->true_pixel;
        maps->local[TN_LOCAL_HALF + d] = sample.half[d] / sample.pixel[d] * stamp->true_pixel;
    }
    maps->local[TN_LOCAL_UNIT] =
        2 * fmin(maps->local[TN_LOCAL_HALF], maps->local[TN_LOCAL_HALF + 1]);
}

static const PlainMaps BARE = {.mortar = 1, .place = {0.5, 0.5, 0}};

/* At a place in cells of the lattice. */
static double read_signal(TnStampSignal signal, const TnLattice *lattice, const TnBlock *block,
                          double x, double y)
{
    double tiles[2] = {x / lattice->axis[TN_X].count, y / lattice->axis[TN_Y].count};
    const double(*sides)[2] = lattice->rotation.sides;
    for (int a = 0; lattice->rotation.rotated && a < 2; a++)
        tiles[a] = (a ? -1 : 1) * (x * sides[!a][1] - y * sides[!a][0]) /
                   tn_rotation_area(&lattice->rotation);
    return signal.read(signal.data, tiles[0] - block->origin[0], tiles[1] - block->origin[1]);
}

PlainMaps plain_scatter(const TnStamps *octave, const TnBlock *block, const double at[TN_AXES])
{
    const TnPattern *pattern = &octave->pattern;
    const TnNoise *noise = pattern->noise;
    const double pixel = pattern->pixel / pattern->size[TN_X];
    const double row = fmax(pattern->lattice->axis[TN_Y].size, 0.4);
    const double largest = exp2(noise->size_variation);
    const bool by_rows = noise->points == TN_POINTS_HEX || noise->points == TN_POINTS_BRICK;
    const int reach =
        (int)(((noise->stamp_length + noise->stamp_size) * largest * 0.75 + 2) / row) + 1;
    PlainMaps maps = BARE;
    for (int i = 0; i < (2 * reach + 1) * (2 * reach + 1); i++) {
        const int64_t cell[TN_AXES] = {(int64_t)floor(at[0]) + i % (2 * reach + 1) - reach,
                                       (int64_t)floor(at[1]) + i / (2 * reach + 1) - reach};
        PlainPoint points[TN_MAX_POINTS_IN_CELL];
        int count = plain_points(pattern->cells, pattern->lattice, 2, cell, points);
        for (const PlainPoint *point = points; point < points + count; point++) {
            const double x = (double)cell[0] + point->at[0], y = (double)cell[1] + point->at[1];
            Stamp stamp = {noise,
                           plain_draw(point->hash, 4) & 0xffffff00u,
                           point->weight,
                           point->weight / largest,
                           0,
                           octave->weight,
                           octave->visibility,
                           {fmin(pixel, 0.5), fmin(pixel / noise->stretch, 0.5)},
                           block->pixel,
                           0.5 / pattern->size[TN_X]};
            double fill = noise->fill;
            if (block->fill_by.read)
                fill *= read_signal(block->fill_by, pattern->lattice, block, x, y);
            if (block->angle_by.read)
                stamp.turns = read_signal(block->angle_by, pattern->lattice, block, x, y);
            if (noise->stamp_alternate && (cell[1] + (by_rows ? 0 : cell[0])) % 2)
                stamp.turns += 0.25;
            if (plain_unit(stamp.id, 1) < fill)
                add_stamp(&maps, &stamp, at[0] - x, (at[1] - y) * row);
        }
    }
    return maps;
}

/* From the anchor, and half the sides of the box. */
static void place_in_box(const TnPattern *pattern, const double at[TN_AXES], const double *host,
                         double offset[2], double half[2])
{
    const TnNoise *noise = pattern->noise;
    for (int a = 0; a < 2; a++) {
        if (!host) {
            offset[a] = (at[a] - (noise->tile ? floor(at[a]) : 0) - 0.5) * pattern->size[a];
            half[a] = pattern->size[a] / 2;
            continue;
        }
        const double shift = (a ? noise->shift_y : noise->shift_x) * host[TN_LOCAL_UNIT];
        const bool is_long = (host[TN_LOCAL_HALF + 1] > host[TN_LOCAL_HALF]) == a;
        half[a] = host[TN_LOCAL_HALF + a];
        double anchor = shift;
        if (noise->anchor == TN_ANCHOR_CORNERS || (noise->anchor == TN_ANCHOR_ENDS && is_long))
            anchor =
                copysign(fmax(half[a] - pattern->anchor_inset * host[TN_LOCAL_UNIT] - shift, 0),
                         host[TN_LOCAL_X + a]);
        offset[a] = host[TN_LOCAL_X + a] - anchor;
    }
}

PlainMaps plain_shape(const TnPattern *pattern, const double at[TN_AXES], const double *host)
{
    const TnNoise *noise = pattern->noise;
    const double unit = host ? host[TN_LOCAL_UNIT] : pattern->size[TN_X];
    uint32_t id = pattern->lattice->axis[TN_X].salt;
    if (host)
        id = plain_member(id, (int)(host[TN_LOCAL_ID] * 0x1p24));
    const Stamp stamp = {noise,
                         id & 0xffffff00u,
                         unit,
                         1,
                         noise->angle / 360,
                         1,
                         1,
                         {pattern->pixel, pattern->pixel},
                         pattern->pixel,
                         unit / 2};
    double offset[2], half[2];
    place_in_box(pattern, at, host, offset, half);
    PlainMaps maps = BARE;
    const int copies = noise->tile && !host ? 8 : 0;
    for (int row = -copies; row <= copies && plain_unit(stamp.id, 1) < noise->fill; row++)
        for (int column = -copies; column <= copies; column++)
            add_stamp(&maps, &stamp, offset[0] - 2 * column * half[0],
                      offset[1] - 2 * row * half[1]);
    return maps;
}

PlainMaps plain_ramp(const TnPattern *pattern, const double at[TN_AXES], const double *host)
{
    const TnNoise *noise = pattern->noise;
    const double right = pattern->direction[0], down = pattern->direction[1];
    double offset[2], half[2];
    place_in_box(pattern, at, host, offset, half);
    double value = 0.5 + (offset[0] * right + offset[1] * down) /
                             (2 * (fabs(right) * half[0] + fabs(down) * half[1]));
    if (noise->ramp == TN_RAMP_RADIAL) {
        value = hypot(offset[0], offset[1]) / fmin(half[0], half[1]);
    } else if (noise->ramp == TN_RAMP_ANGULAR) {
        value = fmod((atan2(-offset[0], -offset[1]) - atan2(right, down)) / (2 * G_PI) + 2, 1);
    } else if (noise->tile && !host) {
        value = fmod(2.5 + (right * offset[0] / half[0] + down * offset[1] / half[1]) / 2, 1);
    }
    return (PlainMaps){.height = plain_clamp(value)};
}

void plain_place_picture(const TnPattern *pattern, const double *host, double aspect, double out[3])
{
    double offset[2], half[2];
    place_in_box(pattern, (double[TN_AXES]){0}, host, offset, half);
    if (pattern->noise->anchor != TN_ANCHOR_CENTER)
        half[0] = half[1] = pattern->anchor_inset * host[TN_LOCAL_UNIT];
    out[2] = 2 * fmin(half[0], half[1] / aspect);
    out[0] = CLAMP(0.5 + offset[0] / out[2], -1, 2);
    out[1] = CLAMP(0.5 + offset[1] / (out[2] * aspect), -1, 2);
}
