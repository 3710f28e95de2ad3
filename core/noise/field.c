/* Prepares a noise for a frame, and places and renders its blocks. */
#include "core/noise/field.h"

#include "core/noise/points.h"

#include <math.h>

/* What a source does not use must not reach it through its space or its warp. */
static TnNoise as_used(const TnNoise *noise)
{
    unsigned uses = tn_noise_uses(noise);
    TnNoise used = *noise;
    used.still |= !(uses & TN_USES_DEPTH);
    used.angle = uses & TN_USES_ANGLE ? noise->angle : 0;
    used.stretch = uses & TN_USES_STRETCH ? noise->stretch : 1;
    used.in_cell &= tn_source(noise->type)->fits_in_cells;
    used.picture_repeat = used.in_cell ? 0 : noise->picture_repeat;
    /* Paint stays where it was put. */
    const bool is_input = noise->type == TN_TYPE_INPUT, stays = is_input && !used.picture_repeat;
    if (stays)
        used.pan_x = used.pan_y = 0;
    if (noise->scale == 0 || stays)
        used.scale = 1;
    else if (noise->tile && tn_source(noise->type)->fits_in_cells && !is_input)
        used.scale = fmax(floor(noise->scale + 0.5), 1);
    if (!(uses & TN_USES_RANGE) && noise->range != TN_RANGE_RAW)
        used.range = TN_RANGE_FIT;
    return used;
}

static void prepare_field(TnField *field, const TnNoise *noise, const TnFrame *frame)
{
    field->noise = as_used(noise);
    field->source = tn_source(noise->type);
    field->fractal_count = 0;
    field->cells_in_one = field->scale = 1;
    field->bias = 0;
    tn_basis_init(&field->basis, &field->noise, frame);
    for (int a = 0; a < TN_AXES; a++)
        field->warp[a] =
            tn_perlin_lattice(&field->basis.space, noise->warp_frequency, TN_STREAM_WARP + a, 0);
    if (field->source->prepare)
        field->source->prepare(field, frame);
}

bool tn_field_init(TnField *field, const TnNoise *noise, const TnFrame *frame,
                   const TnParallelFor *parallel)
{
    prepare_field(field, noise, frame);
    for (int i = 0; i < field->fractal_count; i++)
        if (!tn_fractal_measure(&field->fractals[i], &field->basis, frame->draft, parallel))
            return false;
    if (field->fractal_count == 1) {
        field->scale = field->fractals->scale;
        field->bias = field->fractals->bias;
    }
    return true;
}

static double skew_of(const TnNoise *noise)
{
    return noise->tile ? floor(noise->skew + 0.5) : noise->skew;
}

double tn_noise_travel(const TnNoise *noise, double aspect, double loop, int axis)
{
    if (noise->in_cell)
        return 0;
    double shift = axis == TN_X ? noise->shift_x : noise->shift_y / aspect;
    double loops = noise->z + loop;
    if (noise->tile)
        loops -= floor(loops);
    return (noise->scale > 0 ? shift / noise->scale : shift) +
           loops * (axis == TN_X ? noise->scroll_x : noise->scroll_y);
}

TnBlock tn_field_place(const TnField *field, const TnWindow *window)
{
    const TnNoise *noise = &field->noise;
    TnBlock block = {
        .window = *window,
        .dimensions = field->basis.space.dimensions,
        .pixel = 1.0f / (float)window->raster[TN_X],
    };
    if (block.dimensions == 3)
        block.skew = skew_of(noise);
    block.origin[TN_X] = noise->pan_x + window->inset[TN_X] / window->raster[TN_X];
    block.origin[TN_Y] = noise->pan_y + window->inset[TN_Y] / window->raster[TN_Y];
    for (int a = TN_X; a <= TN_Y; a++)
        block.origin[a] -= tn_noise_travel(noise, field->basis.space.aspect, window->loop, a);
    block.origin[TN_Z] = (noise->z + window->loop) + block.skew * block.origin[TN_Y];
    if (noise->tile)
        for (int a = 0; a < TN_AXES; a++)
            block.origin[a] -= floor(block.origin[a]);
    return block;
}

void tn_field_render(const TnField *field, const TnBlock *block, TnScratch *scratch, TnPlane *out)
{
    field->source->render(field, block, scratch, out);
}

void tn_field_init_cells(TnField *field, const TnNoise *noise, const TnFrame *frame)
{
    TnNoise cells = tn_noise_of_cells(noise);
    prepare_field(field, &cells, frame);
}

void tn_field_render_cells(const TnField *field, const TnBlock *block, TnCellMap map,
                           TnScratch *scratch, TnPlane *out)
{
    if (map == TN_MAP_COLOR && field->source->render_colors)
        field->source->render_colors(field, block, scratch, out);
    else
        field->source->render_cells(field, block, map, scratch, out);
}

TnRounding tn_rounding(const TnNoise *noise, const TnFrame *frame)
{
    TnField field;
    prepare_field(&field, noise, frame);
    TnLattice lattice = tn_cell_lattice(&field.basis.space, noise->frequency, TN_POINTS_GRID, 0);
    if (field.source->prepare)
        lattice =
            field.fractals[field.fractal_count > 0 ? field.fractal_count - 1 : 0].octaves->lattice;
    TnRounding rounding = {
        .angle = field.source->angle_in_use ? field.source->angle_in_use(&field)
                                            : tn_lattice_angle(&lattice, &field.basis.space),
        .slant = tn_lattice_slant(&lattice, &field.basis.space),
        .skew = skew_of(noise),
        .warp_frequency = field.warp->axis[TN_X].count,
    };
    for (int a = 0; a < TN_AXES; a++)
        rounding.counts[a] = lattice.axis[a].count * (a == TN_Z ? 1 : field.cells_in_one);
    return rounding;
}
