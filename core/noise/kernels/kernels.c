/* One unit for all the kernels, so that only the table needs a name for each instruction set. */
#include "core/noise/kernels/perlin.h"
#include "core/noise/kernels/planes.h"
#include "core/noise/kernels/worley.h"

const TnKernels TN_KERNELS = {
    .perlin = render_perlin,
    .worley = render_worley,
    .cell_points = list_cell_points,
    .fold = fold_octave,
    .tone = apply_tone,
    .widen = widen_extent,
    .store = store_pixels,
};
