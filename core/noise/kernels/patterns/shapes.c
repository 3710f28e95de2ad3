/* One stamp or one ramp in a box. The box is the tile, or with `in-cell`, each cell of another
 * layer. Lengths are in widths of the tile. */
#include "core/noise/kernels/patterns/depth-buffer.h"

/* A stamp that is longer than this many tiles each way is cut off. */
enum { MAX_COPIES = 12 };

/* Moves a ramp's jump off the samples that lie exactly on it, where rounding would pick a side. */
static const float NUDGE = 0x1p-21f;

/* A sample in its box. */
typedef struct {
    Floats at[2]; /* from the anchor */
    Floats half[2], unit;
    Words id_bits;
    Ints exists;
} BoxPlace;

INLINE BoxPlace place_in_tile(const TnPattern *pattern, const Sampler *sampler, int x, int y)
{
    Place at[TN_AXES];
    sample_places(2, sampler, x, y, at);
    BoxPlace place = {
        .unit = splat(pattern->size[TN_X]),
        .id_bits = splat_word(pattern->lattice->axis[TN_X].salt & 0xffffff00u),
        .exists = (Ints){0} - 1,
    };
    for (int a = TN_X; a <= TN_Y; a++) {
        Floats tiles = at[a].fraction - 0.5f;
        if (!pattern->noise->tile)
            tiles += to_floats((Ints)at[a].cell);
        place.at[a] = tiles * pattern->size[a];
        place.half[a] = splat(pattern->size[a] / 2);
    }
    return place;
}

INLINE BoxPlace place_in_cell(const TnPattern *pattern, const TnBlock *block, int x, int y)
{
    const TnNoise *noise = pattern->noise;
    const TnPlane *cells = block->host_cells;
    Floats id = read_vector(&cells[TN_LOCAL_ID], x, y);
    Words bits = (Words) __builtin_convertvector(clamp(id, 0, 1) * 0x1p24f, Ints);
    BoxPlace place = {
        .unit = read_vector(&cells[TN_LOCAL_UNIT], x, y),
        .id_bits =
            hash_member(splat_word(pattern->lattice->axis[TN_X].salt), (Ints)bits) & 0xffffff00u,
    };
    place.exists = place.unit > 0;
    place.unit = vmax(place.unit, splat(1e-9f));
    for (int a = TN_X; a <= TN_Y; a++)
        place.half[a] = vmax(read_vector(&cells[TN_LOCAL_HALF + a], x, y), splat(1e-9f));

    const float shift[2] = {(float)noise->shift_x, (float)noise->shift_y};
    const Ints upright = place.half[TN_Y] > place.half[TN_X];
    for (int a = TN_X; a <= TN_Y; a++) {
        Floats at = read_vector(&cells[TN_LOCAL_X + a], x, y);
        Ints paired = noise->anchor == TN_ANCHOR_ENDS
                          ? (a == TN_Y ? upright : ~upright)
                          : (Ints){0} - (noise->anchor == TN_ANCHOR_CORNERS);
        /* Each of a pair keeps to its own half of the cell, and a shift moves both inward. */
        Floats from_middle =
            vmax(place.half[a] - (pattern->anchor_inset + shift[a]) * place.unit, splat(0));
        Floats anchor =
            vselect(paired, vselect(at < 0, -from_middle, from_middle), shift[a] * place.unit);
        place.at[a] =
            at - anchor + displacement_at(block, a, x, y) * (a == TN_Y ? pattern->aspect : 1);
    }
    return place;
}

INLINE BoxPlace place_in_box(const TnPattern *pattern, const Sampler *sampler, int x, int y)
{
    return sampler->block.host_cells ? place_in_cell(pattern, &sampler->block, x, y)
                                     : place_in_tile(pattern, sampler, x, y);
}

/* How many tiles away a copy of the stamp can be and still reach this one. */
INLINE int copies_along(const TnPattern *pattern, const Stamp *stamp, int a)
{
    float reach = stamp->extent[a][0] * fabsf(stamp->cosine[0]) +
                  stamp->extent[!a][0] * fabsf(stamp->sine[0]);
    return (int)fminf(reach / pattern->size[a] + 0.501f, MAX_COPIES);
}

static void render_shape(const TnPattern *pattern, const TnBlock *block, TnCellMap map,
                         TnScratch *scratch, TnPlane *out)
{
    const TnNoise *noise = pattern->noise;
    const bool in_cells = block->host_cells != NULL;
    const StampStyle style = stamp_style(noise, pattern->pixel, pattern->pixel);
    Sampler sampler;
    start_sampler(&sampler, pattern->lattice, block);
    DepthBuffer buffer;
    if (!start_depth_buffer(&buffer, noise, block, map, scratch, out))
        return;
    Outline outline;
    if (is_polygon(style.shape))
        start_polygon(&style, &outline.polygon);

    Stamp stamp = {0};
    int copies[2] = {0, 0};
    for (int y = 0; y < block->window.height; y++)
        for (int x = 0; x < block->window.width; x += LANES) {
            BoxPlace place = place_in_box(pattern, &sampler, x, y);
            if (in_cells || (x == 0 && y == 0)) {
                Ints filled = unit(draw(place.id_bits, DRAW_PRESENCE)) < (float)noise->fill;
                stamp = make_stamp(&style,
                                   &(StampSeed){place.id_bits, place.exists & filled, place.unit,
                                                splat(1), splat((float)(noise->angle / 360))});
                start_outline(&style, &stamp, &outline);
                buffer.per_half_cell = 2 / place.unit;
                for (int a = TN_X; !in_cells && noise->tile && a <= TN_Y; a++)
                    copies[a] = copies_along(pattern, &stamp, a);
            }
            for (int row = -copies[TN_Y]; row <= copies[TN_Y]; row++)
                for (int column = -copies[TN_X]; column <= copies[TN_X]; column++) {
                    Floats offset[2];
                    offsets_in_stamp(&stamp, place.at[TN_X] - (float)column * pattern->size[TN_X],
                                     place.at[TN_Y] - (float)row * pattern->size[TN_Y], offset);
                    if (reaches_any(&stamp, offset))
                        draw_stamp(&buffer, &style, &stamp, &outline, offset, x, y);
                }
        }
    finish_depth_buffer(&buffer, &block->window);
}

INLINE Floats wrap_ramp(Floats values)
{
    return values - to_floats(vfloor(values + NUDGE));
}

INLINE Floats ramp_at(const TnPattern *pattern, const BoxPlace *place, bool wraps)
{
    const Floats x = place->at[TN_X], y = place->at[TN_Y];
    const float right = pattern->direction[TN_X], down = pattern->direction[TN_Y];
    if (pattern->noise->ramp == TN_RAMP_RADIAL)
        return vsqrt(x * x + y * y) / vmin(place->half[TN_X], place->half[TN_Y]);
    if (pattern->noise->ramp == TN_RAMP_ANGULAR)
        return wrap_ramp(0.5f + vatan2(x * down - y * right, x * right + y * down));
    if (wraps)
        return wrap_ramp(0.5f + x * (right / pattern->size[TN_X]) +
                         y * (down / pattern->size[TN_Y]));
    Floats half = fabsf(right) * place->half[TN_X] + fabsf(down) * place->half[TN_Y];
    return 0.5f + 0.5f * (x * right + y * down) / half;
}

static void render_ramp(const TnPattern *pattern, const TnBlock *block, TnCellMap map, TnPlane *out)
{
    (void)map;
    const bool wraps = pattern->noise->tile && !block->host_cells;
    Sampler sampler;
    start_sampler(&sampler, pattern->lattice, block);
    for (int y = 0; y < block->window.height; y++)
        for (int x = 0; x < block->window.width; x += LANES) {
            BoxPlace place = place_in_box(pattern, &sampler, x, y);
            *vector_at(out, x, y) =
                vselect(place.exists, clamp(ramp_at(pattern, &place, wraps), 0, 1), splat(0));
        }
}

/* The picture is as large as fits in its box, which for a pair of anchors is a square. */
static void place_picture(const TnPattern *pattern, const TnBlock *block, float aspect,
                          TnPlane out[3])
{
    for (int y = 0; y < block->window.height; y++)
        for (int x = 0; x < block->window.width; x += LANES) {
            BoxPlace place = place_in_cell(pattern, block, x, y);
            for (int a = TN_X; pattern->noise->anchor != TN_ANCHOR_CENTER && a <= TN_Y; a++)
                place.half[a] = pattern->anchor_inset * place.unit;
            Floats width = 2 * vmin(place.half[TN_X], place.half[TN_Y] / aspect);
            *vector_at(&out[2], x, y) = width;
            for (int a = TN_X; a <= TN_Y; a++) {
                Floats share = 0.5f + place.at[a] / (width * (a == TN_Y ? aspect : 1));
                *vector_at(&out[a], x, y) = vselect(place.exists, clamp(share, -1, 2), splat(-1));
            }
        }
}

const TnShapeKernels TN_WITH_ISA(tn_shape_kernels) = {render_shape, render_ramp, place_picture};
