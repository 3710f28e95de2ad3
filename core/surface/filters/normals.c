#include "core/surface/filters/normals.h"

#include "core/surface/eval/globe.h"
#include "core/surface/eval/pull.h"

#include <string.h>

static void find_normals_in(const TnPlan *plan, const TnWindow *window, double relief,
                            const TnPlane *height, TnYAxis y_axis, TnPlane out[3])
{
    bool globe = tn_plan_is_globe(plan);
    /* Central differences span two samples, and `relief` is in widths. Pixels are square, and a
     * grid's samples may not be. */
    double across = -0.5 * relief * window->raster[TN_X], down = across;
    if (globe || window->raster[TN_X] != plan->samples.raster[TN_X] ||
        window->raster[TN_Y] != plan->samples.raster[TN_Y])
        down = -0.5 * relief * window->raster[TN_Y] / tn_plan_aspect(plan);
    float rows[TN_BLOCK_SIDE];
    for (int y = 0; y < window->height; y++) {
        double length = globe ? tn_globe_row_length(window, y) : 1;
        rows[y] = length > 0 ? (float)(across / length) : 0;
    }
    plan->blends->normals(height, rows, (float)(y_axis == TN_Y_UP ? -down : down), window, out);
}

void tn_find_normals(const TnEvaluator *evaluator, double relief, const TnPlane *height,
                     TnYAxis y_axis, TnPlane out[3])
{
    find_normals_in(evaluator->plan, &evaluator->window, relief, height, y_axis, out);
}

/* With its halo the window would not fit a plane, so this goes a quarter at a time. */
static void pull_upward_part(TnEvaluator *evaluator, int reader, double relief, TnPlane *out)
{
    enum { SIDE = TN_BLOCK_SIDE / 2 };
    const TnWindow *window = &evaluator->window;
    TnLazyImage image = tn_image_of_height(evaluator->plan, reader, false);
    TnPlane *normals = evaluator->memory.spare, *height = &normals[3];
    tn_plane_fill(out, window, 1);
    for (int y = 0; y < window->height; y += SIDE)
        for (int x = 0; x < window->width; x += SIDE) {
            TnWindow part = *window;
            part.x += x - 1;
            part.y += y - 1;
            part.width = part.height = SIDE + 2;
            tn_plane_fill(height, &part, 0);
            if (!tn_pull(evaluator, &image, &part, (TnSamples){(float *)height, TN_BLOCK_SIDE, 0}))
                return;
            find_normals_in(evaluator->plan, &part, relief, height, TN_Y_UP, normals);
            for (int row = 0; row < SIDE; row++)
                memcpy(&out->at[y + row][x], &normals[TN_Z].at[row + 1][1], SIDE * sizeof(float));
        }
}

const TnPlane *tn_read_slope(TnEvaluator *evaluator, int reader)
{
    TnSurface *surface = evaluator->surface;
    if (surface->signals[TN_SIGNAL_SLOPE])
        return surface->signals[TN_SIGNAL_SLOPE];
    double relief = tn_settings_relief_beneath(evaluator->plan->settings, reader);
    TnPlane *slope = &surface->memory.slope, *upward = slope;
    if (evaluator->pass->tasks[reader].pulls_slope) {
        pull_upward_part(evaluator, reader, relief, upward);
    } else {
        tn_find_normals(evaluator, relief, tn_surface_height(surface), TN_Y_UP,
                        evaluator->memory.spare);
        upward = &evaluator->memory.spare[TN_Z];
    }
    evaluator->plan->blends->copy_clamped((TnTerm){upward, 2, -2}, &evaluator->window, slope);
    return surface->signals[TN_SIGNAL_SLOPE] = slope;
}
