/* The artist's own pixels, stretched over the tile or repeated across it. They are filtered along x
 * and then along y: with a Catmull-Rom spline where they are enlarged, and by area where they are
 * reduced. */
#include "core/noise/sources/common.h"
#include "core/noise/warp.h"

#include <math.h>

/* A sample that covers more pixels than this along an axis takes one from each of as many spans. */
enum { MAX_TAPS = 16 };

typedef struct {
    int size; /* of the input, in its pixels */
    bool wraps;
    double step;  /* from one sample to the next, in the same */
    double start; /* of the raster */
    bool gathered;
    double tile; /* the length of the tile */
} Axis;

typedef struct {
    int count;
    int index[MAX_TAPS + 1];
    float weight[MAX_TAPS + 1];
} Taps;

static void add_tap(Taps *taps, const Axis *axis, int index, double weight)
{
    if (index < 0 || index >= axis->size)
        index = axis->wraps ? (index % axis->size + axis->size) % axis->size
                : index < 0 ? 0
                            : axis->size - 1;
    taps->index[taps->count] = index;
    taps->weight[taps->count++] = (float)weight;
}

static void add_spline_taps(Taps *taps, const Axis *axis, double center)
{
    double whole = floor(center - 0.5), t = center - 0.5 - whole, s = 1 - t;
    if (t == 0) {
        add_tap(taps, axis, (int)whole, 1);
        return;
    }
    add_tap(taps, axis, (int)whole - 1, -0.5 * t * s * s);
    add_tap(taps, axis, (int)whole, 1 + t * t * (1.5 * t - 2.5));
    add_tap(taps, axis, (int)whole + 1, 1 + s * s * (1.5 * s - 2.5));
    add_tap(taps, axis, (int)whole + 2, -0.5 * s * t * t);
}

static void add_area_taps(Taps *taps, const Axis *axis, double center)
{
    double from = center - axis->step / 2, to = center + axis->step / 2;
    if (axis->step <= MAX_TAPS) {
        for (int i = (int)floor(from); i < to && taps->count <= MAX_TAPS; i++)
            add_tap(taps, axis, i,
                    ((i + 1 < to ? i + 1 : to) - (i > from ? i : from)) / axis->step);
        return;
    }
    /* Evenly spaced taps could all fall on one color of a fine pattern. */
    static const uint8_t SIXTEENTHS[MAX_TAPS] = {7,  12, 1, 10, 15, 4,  9, 2,
                                                 13, 6,  0, 11, 5,  14, 3, 8};
    for (int i = 0; i < MAX_TAPS; i++) {
        double spans = i + (SIXTEENTHS[i] + 0.5) / 16;
        add_tap(taps, axis, (int)floor(from + spans * (axis->step / MAX_TAPS)), 1.0 / MAX_TAPS);
    }
}

/* For the raster's sample `number`, displaced by some tiles. */
static void find_taps(Taps *taps, const Axis *axis, int number, double displacement)
{
    double center = axis->gathered ? 0 : (number + 0.5) * axis->step;
    center += axis->start + displacement * axis->tile;
    if (center < 0 || center > axis->size)
        center = axis->wraps ? center - floor(center / axis->size) * axis->size
                             : fmin(fmax(center, -axis->size - 2), 2 * axis->size + 2);
    taps->count = 0;
    if (axis->step <= 1)
        add_spline_taps(taps, axis, center);
    else
        add_area_taps(taps, axis, center);
}

static float filter_row(const TnInput *input, int row, const Taps *across)
{
    const uint16_t *values = input->values + (size_t)row * (size_t)input->width;
    float sum = 0;
    for (int i = 0; i < across->count; i++)
        sum += across->weight[i] * (float)values[across->index[i]];
    return sum;
}

/* The spline may take it past 0 or 1. */
static float to_value(float sum)
{
    return sum / UINT16_MAX;
}

static float filter_area(const TnInput *input, const Taps *across, const Taps *down)
{
    float sum = 0;
    for (int i = 0; i < down->count; i++)
        sum += down->weight[i] * filter_row(input, down->index[i], across);
    return to_value(sum);
}

static void render_displaced(const TnInput *input, const Axis axes[2], const TnBlock *block,
                             TnPlane *out)
{
    const TnWindow *window = &block->window;
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < window->width; x++) {
            Taps across, down;
            find_taps(&across, &axes[TN_X], window->x + x, block->displacement[TN_X].at[y][x]);
            find_taps(&down, &axes[TN_Y], window->y + y, block->displacement[TN_Y].at[y][x]);
            out->at[y][x] = filter_area(input, &across, &down);
        }
}

/* `steps` are from one sample to the next, in pictures. */
static const TnInput *mipmap_for(const TnInput *input, double step_x, double step_y)
{
    while (input->half && step_x * input->width > 2 && step_y * input->height > 2)
        input = input->half;
    return input;
}

/* For samples that come with their places in the picture, from 0 to 1. */
static Axis gathered_axis(const TnInput *input, int a, double step, bool wraps)
{
    const int size = a == TN_X ? input->width : input->height;
    return (Axis){size, wraps, fmin(step * size, TN_MAX_INPUT_SIDE), 0, true, size};
}

/* It is black around the picture. */
static void render_in_cells(const TnField *field, const TnInput *input, const TnBlock *block,
                            TnPlane places[3], TnPlane *out)
{
    const float aspect = (float)input->height / (float)input->width;
    TnLattice lattice;
    TnPattern pattern = tn_box_pattern(field, block, &lattice);
    TN_KERNELS(tn_shape_kernels, field->basis.simd)->place_picture(&pattern, block, aspect, places);
    for (int y = 0; y < block->window.height; y++)
        for (int x = 0; x < block->window.width; x++) {
            const double step = (double)block->pixel / places[2].at[y][x];
            const TnInput *level = mipmap_for(input, step, step / aspect);
            Taps taps[2];
            taps[TN_X].count = taps[TN_Y].count = 0;
            float coverage = 1;
            for (int a = TN_X; a <= TN_Y && coverage > 0; a++) {
                const Axis axis = gathered_axis(level, a, a == TN_X ? step : step / aspect, false);
                const float share = places[a].at[y][x];
                coverage *= tn_clamp_unit(
                    (float)(fminf(share, 1 - share) * (double)axis.size / axis.step + 0.5));
                coverage *= share > -1;
                find_taps(&taps[a], &axis, 0, share);
            }
            out->at[y][x] = coverage > 0 ? coverage * filter_area(level, taps, taps + 1) : 0;
        }
}

/* How many pictures lie along the tile's top side and down its left one: for the picture's x, and
 * for its y. To tile, they are whole. */
typedef struct {
    double along[2][2];
} Copies;

static Copies count_copies(const TnField *field, const TnInput *input)
{
    const TnSpace *space = &field->basis.space;
    if (field->noise.picture_repeat == 0)
        return (Copies){{{1, 0}, {0, 1}}};
    double across = field->noise.picture_repeat * field->noise.scale;
    if (space->tile)
        across = fmax(round(across), 1);
    const double down = input ? across * input->width / input->height : across;
    const double cosine = space->direction[0], sine = space->direction[1];
    const Copies wanted = {{{across * cosine, -across * sine * space->aspect},
                            {down * sine, down * cosine * space->aspect}}};
    Copies copies = wanted;
    for (int i = 0; space->tile && i < 4; i++)
        copies.along[i / 2][i % 2] = round(wanted.along[i / 2][i % 2]);
    if (copies.along[0][0] * copies.along[1][1] > copies.along[0][1] * copies.along[1][0])
        return copies;
    /* Too few fit to be turned that way, so it takes the nearest quarter turn. */
    const bool is_upright = fabs(cosine) >= fabs(sine);
    for (int i = 0; i < 4; i++) {
        double *count = &copies.along[i / 2][i % 2];
        *count = (i / 2 == i % 2) == is_upright
                     ? copysign(fmax(fabs(*count), 1), wanted.along[i / 2][i % 2])
                     : 0;
    }
    return copies;
}

static void render_turned(const TnInput *input, const Copies *copies, const TnBlock *block,
                          TnPlane *out)
{
    const TnWindow *window = &block->window;
    double steps[2];
    for (int a = TN_X; a <= TN_Y; a++) {
        const double x = copies->along[a][TN_X] / window->raster[TN_X];
        const double y = copies->along[a][TN_Y] / window->raster[TN_Y];
        steps[a] = sqrt(x * x + y * y);
    }
    input = mipmap_for(input, steps[TN_X], steps[TN_Y]);
    const Axis axes[2] = {gathered_axis(input, TN_X, steps[TN_X], true),
                          gathered_axis(input, TN_Y, steps[TN_Y], true)};
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < window->width; x++) {
            double tiles[2] = {window->x + x + 0.5, window->y + y + 0.5};
            for (int a = TN_X; a <= TN_Y; a++)
                tiles[a] = (block->gathered ? 0 : tiles[a] / window->raster[a]) + block->origin[a] +
                           (block->displacement ? block->displacement[a].at[y][x]
                            : block->shifted    ? block->shift[a]
                                                : 0);
            Taps taps[2];
            for (int a = TN_X; a <= TN_Y; a++)
                find_taps(&taps[a], &axes[a], 0,
                          copies->along[a][TN_X] * tiles[TN_X] +
                              copies->along[a][TN_Y] * tiles[TN_Y]);
            out->at[y][x] = filter_area(input, taps, taps + 1);
        }
}

/* Rows of samples share the input's rows, so the last few are kept once they are filtered. */
static void render_flat(const TnInput *input, const Axis axes[2], const TnBlock *block,
                        TnPlane *out)
{
    enum { KEPT = 4 };
    const TnWindow *window = &block->window;
    Taps across[TN_BLOCK_SIDE], down;
    for (int x = 0; x < window->width; x++)
        find_taps(&across[x], &axes[TN_X], window->x + x, block->shifted ? block->shift[TN_X] : 0);
    float rows[KEPT][TN_BLOCK_SIDE] = {0};
    int kept[KEPT] = {-1, -1, -1, -1};
    for (int y = 0; y < window->height; y++) {
        find_taps(&down, &axes[TN_Y], window->y + y, block->shifted ? block->shift[TN_Y] : 0);
        float sums[TN_BLOCK_SIDE] = {0};
        for (int i = 0; i < down.count; i++) {
            int row = down.index[i], slot = row % KEPT;
            for (int x = 0; kept[slot] != row && x < window->width; x++)
                rows[slot][x] = filter_row(input, row, &across[x]);
            kept[slot] = row;
            for (int x = 0; x < TN_BLOCK_SIDE; x++)
                sums[x] += down.weight[i] * rows[slot][x];
        }
        for (int x = 0; x < TN_BLOCK_SIDE; x++)
            out->at[y][x] = to_value(sums[x]);
    }
}

/* Takes a block after its warp. */
static void render_channel(const TnField *field, const TnInput *input, const TnBlock *block,
                           TnScratch *scratch, TnPlane *out)
{
    const TnWindow *window = &block->window;
    const Copies copies = count_copies(field, input);
    const double counts[2] = {copies.along[TN_X][TN_X], copies.along[TN_Y][TN_Y]};
    const bool is_turned =
        copies.along[TN_X][TN_Y] != 0 || copies.along[TN_Y][TN_X] != 0 || counts[TN_X] < 0;
    if (!input || block->displacement || block->host_cells || is_turned)
        tn_plane_fill(out, window, 0);
    if (!input)
        return;
    if (block->host_cells) {
        render_in_cells(field, input, block, scratch->slopes, out);
        return;
    }
    if (is_turned) {
        render_turned(input, &copies, block, out);
        return;
    }
    input =
        mipmap_for(input, counts[TN_X] / window->raster[TN_X], counts[TN_Y] / window->raster[TN_Y]);
    Axis axes[2];
    for (int a = TN_X; a <= TN_Y; a++) {
        const int size = a == TN_X ? input->width : input->height;
        const double tile = size * counts[a];
        axes[a] = (Axis){size,
                         field->noise.tile || field->noise.picture_repeat > 0,
                         tile / window->raster[a],
                         block->origin[a] * tile,
                         block->gathered,
                         tile};
    }
    if (block->displacement)
        render_displaced(input, axes, block, out);
    else
        render_flat(input, axes, block, out);
}

static void render(const TnField *field, const TnBlock *block, TnScratch *scratch, TnPlane *out)
{
    const TnBlock warped = tn_field_warp(field, block, scratch);
    render_channel(field, field->noise.input, &warped, scratch, out);
    for (int y = 0; y < block->window.height; y++)
        for (int x = 0; x < TN_BLOCK_SIDE; x++)
            out->at[y][x] = tn_clamp_unit(out->at[y][x]);
}

/* These are not clamped, or a color would no longer be its share of the alpha. */
static void render_colors(const TnField *field, const TnBlock *block, TnScratch *scratch,
                          TnPlane *out)
{
    const TnBlock warped = tn_field_warp(field, block, scratch);
    for (int c = 0; c < TN_RGBA; c++)
        render_channel(field, field->noise.colors[c], &warped, scratch, &out[c]);
}

static unsigned also_uses(const TnNoise *noise)
{
    return noise->picture_repeat > 0 && !noise->in_cell ? TN_USES_ANGLE : 0;
}

static double angle_in_use(const TnField *field)
{
    const Copies copies = count_copies(field, field->noise.input);
    return atan2(-copies.along[TN_X][TN_Y] / field->basis.space.aspect, copies.along[TN_X][TN_X]) *
           (180 / 3.14159265358979323846);
}

const TnSource tn_source_input = {
    .name = "input",
    .label = TN_LABEL("Your own painting"),
    .octaves = 1,
    .gain = 0.5,
    .uses = TN_USES_SPACE | TN_USES_INPUT,
    .also_uses = also_uses,
    .bounded = true,
    .fits_in_cells = true,
    .angle_in_use = angle_in_use,
    .render = render,
    .render_colors = render_colors,
};
