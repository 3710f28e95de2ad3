/* Cloth and wicker, with one thread to a cell each way, and knitting, with one stitch. */
#include "core/noise/sources/common.h"
#include "core/noise/warp.h"

static const int THREADS_IN_REPEAT[] = {
    [TN_WEAVE_PLAIN] = 2,
    [TN_WEAVE_TWILL] = 4,
    [TN_WEAVE_SATIN] = 5,
    [TN_WEAVE_KNIT] = 1,
};

static void prepare(TnField *field, const TnFrame *frame)
{
    (void)frame;
    double row = field->noise.weave == TN_WEAVE_KNIT ? TN_KNIT_ROW_HEIGHT : 1;
    tn_prepare_pattern(field, THREADS_IN_REPEAT[field->noise.weave],
                       (TnGrid){.row_height = row, .steps = {1, 1}, .right_angles = true});
}

static void render_cells(const TnField *field, const TnBlock *block, TnCellMap map,
                         TnScratch *scratch, TnPlane *out)
{
    TnBlock warped = tn_field_warp(field, block, scratch);
    TnPattern pattern = tn_pattern_of(field, 0, block);
    pattern.repeat = THREADS_IN_REPEAT[field->noise.weave];
    if (field->noise.weave == TN_WEAVE_KNIT)
        TN_KERNELS(tn_knit_kernels, field->basis.simd)->render(&pattern, &warped, map, out);
    else
        TN_KERNELS(tn_weave_kernels, field->basis.simd)->render(&pattern, &warped, map, out);
}

const TnSource tn_source_weave = {
    .name = "weave",
    .label = TN_LABEL("Weave"),
    .octaves = 1,
    .gain = 0.5,
    .uses = TN_USES_LATTICE | TN_USES_RANGE | TN_USES_WEAVE | TN_USES_GAP | TN_USES_SIZE_VARIATION |
            TN_USES_HEIGHT_VARIATION,
    .bounded = true,
    .prepare = prepare,
    .render = tn_render_cell_heights,
    .render_cells = render_cells,
};
