/* The maps of one layer's cells. They are black if no layer has any. */
#include "core/surface/eval/signals.h"

static const TnPlane *read_cells(TnEvaluator *evaluator, TnCellMap map, TnPlane *out)
{
    int index = tn_settings_cell_layer(evaluator->plan->settings);
    if (index >= 0)
        return tn_read_cells(evaluator, index, map);
    for (int c = 0; c < (map == TN_MAP_PLACE ? 3 : 1); c++)
        tn_plane_fill(&out[c], &evaluator->window, 0);
    return out;
}

static const TnPlane *shade_mortar(TnEvaluator *evaluator, TnPlane *out)
{
    return read_cells(evaluator, TN_MAP_MORTAR, out);
}

static const TnPlane *shade_cell_id(TnEvaluator *evaluator, TnPlane *out)
{
    return read_cells(evaluator, TN_MAP_ID, out);
}

static const TnPlane *shade_cell_color(TnEvaluator *evaluator, TnPlane *out)
{
    const TnPlan *plan = evaluator->plan;
    int index = tn_settings_cell_layer(plan->settings);
    for (int c = 0; c < 3; c++)
        tn_plane_fill(&out[c], &evaluator->window, 0);
    if (index >= 0)
        plan->blends->color(TN_COLOR_NORMAL, &plan->layers[index].lookup,
                            (TnTerm){tn_read_cells(evaluator, index, TN_MAP_ID), 0, 1},
                            (TnCoverage){.everywhere = 1}, &evaluator->window, out);
    return out;
}

static const TnPlane *shade_cell_uv(TnEvaluator *evaluator, TnPlane *out)
{
    const TnPlane *planes = read_cells(evaluator, TN_MAP_PLACE, out);
    if (evaluator->plan->settings->y_axis == TN_Y_DOWN)
        return planes;
    for (int c = 0; c < 3; c++)
        evaluator->plan->blends->copy((TnTerm){&planes[c], c == TN_Y, c == TN_Y ? -1 : 1},
                                      &evaluator->window, &out[c]);
    return out;
}

const TnMapKind tn_map_cell_color = {
    .name = "cell-color",
    .label = TN_LABEL("A color for each cell"),
    .channels = 3,
    .is_color = true,
    .is_bounded = true,
    .needs = TN_NEEDS_CELLS,
    .shade = shade_cell_color,
};

const TnMapKind tn_map_cell_uv = {
    .name = "cell-uv",
    .label = TN_LABEL("Cell UV and ID"),
    .channels = 3,
    .is_bounded = true,
    .is_directed = true,
    .needs = TN_NEEDS_CELLS,
    .mean = TN_MEAN_NONE,
    .shade = shade_cell_uv,
};

const TnMapKind tn_map_mortar = {
    .name = "mortar",
    .label = TN_LABEL("Mortar mask"),
    .channels = 1,
    .is_bounded = true,
    .needs = TN_NEEDS_CELLS,
    .shade = shade_mortar,
};

const TnMapKind tn_map_cell_id = {
    .name = "cell-id",
    .label = TN_LABEL("Cell IDs"),
    .channels = 1,
    .is_bounded = true,
    .needs = TN_NEEDS_CELLS,
    .mean = TN_MEAN_NONE,
    .shade = shade_cell_id,
};
