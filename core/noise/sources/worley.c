/* Cells: distances to feature points (Worley 1996). */
#include "core/noise/kernels/worley/worley.h"
#include "core/noise/sources/common.h"
#include "core/noise/warp.h"

#include <math.h>

static void prepare(TnField *field, const TnFrame *frame)
{
    tn_add_fractal(field, frame, TN_BASIS_WORLEY, field->noise.gain);
}

static void render_map(const TnField *field, const TnCells *cells, const TnBlock *block,
                       TnCellMap map, TnScratch *scratch, TnPlane *out)
{
    TnBlock warped = tn_field_warp(field, block, scratch);
    TN_KERNELS(tn_worley_kernels, field->basis.simd)
        ->render(cells, &field->fractals->octaves->lattice, &warped, map, scratch, out);
}

static void render_edge(const TnField *field, const TnBlock *block, TnScratch *scratch,
                        TnPlane *out)
{
    TnCells cells = field->basis.cells;
    cells.combine = TN_COMBINE_EDGE;
    cells.nearest = 2;
    render_map(field, &cells, block, TN_MAP_COMBINE, scratch, out);
    TN_KERNELS(tn_plane_kernels, field->basis.simd)
        ->tone(&(TnTone){.scale = 2, .clamp = true}, &block->window, out);
}

/* A cell is taken for a rectangle of the usual size, about its point. */
static void render_local(const TnField *field, const TnBlock *block, TnScratch *scratch,
                         TnPlane *out)
{
    const TnWindow *window = &block->window;
    const TnAxis *axes = field->fractals->octaves->lattice.axis;
    render_map(field, &field->basis.cells, block, TN_MAP_PLACE, scratch, out);
    out[TN_LOCAL_ID] = out[2];
    const double sides[2] = {1 / axes[TN_X].count, field->basis.space.aspect / axes[TN_Y].count};
    for (int a = TN_X; a <= TN_Y; a++) {
        TnTone to_widths = {.origin = 0.5f, .scale = (float)(2 * sides[a] / axes[a].size)};
        TN_KERNELS(tn_plane_kernels, field->basis.simd)
            ->tone(&to_widths, window, &out[TN_LOCAL_X + a]);
        tn_plane_fill(&out[TN_LOCAL_HALF + a], window, (float)(sides[a] / 2));
    }
    tn_plane_fill(&out[TN_LOCAL_UNIT], window, (float)fmin(sides[TN_X], sides[TN_Y]));
}

static void render_cells(const TnField *field, const TnBlock *block, TnCellMap map,
                         TnScratch *scratch, TnPlane *out)
{
    if (map == TN_MAP_EDGE)
        render_edge(field, block, scratch, out);
    else if (map == TN_MAP_LOCAL)
        render_local(field, block, scratch, out);
    else
        render_map(field, &field->basis.cells, block, map, scratch, out);
}

const TnSource tn_source_worley = {
    .name = "worley",
    .label = TN_LABEL("Cells (Worley)"),
    .octaves = 1,
    .gain = 0.5,
    .uses = TN_USES_FRACTAL | TN_USES_OFFSET | TN_USES_POINTS | TN_USES_DISTANCES,
    .prepare = prepare,
    .render = tn_render_one_fractal,
    .render_cells = render_cells,
};
