/* Places a window's samples by their angle and radius, and finds the way back. */
#include "core/surface/eval/polar-projection.h"

#include "core/noise/kernels/polar.h"
#include "core/noise/portable-math.h"

#include <math.h>

/* A ramp that is not moved outward ends at its rim, and does not start again in the corners. */
static void hold_at_rim(const TnNoise *noise, const TnWindow *window, TnPlane *radius)
{
    const float rim = 1 - 1.0f / 4096;
    if (noise->type != TN_TYPE_RAMP || noise->shift_y != 0 || noise->scroll_y != 0)
        return;
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < window->width; x++)
            radius->at[y][x] = fminf(radius->at[y][x], rim);
}

TnBlock tn_place_polar(TnEvaluator *evaluator, const TnField *field, bool moved)
{
    const double aspect = tn_frame_aspect(&evaluator->plan->frame);
    TnWindow window = evaluator->window;
    TnPlane *polar = evaluator->memory.projected, *displacement = evaluator->memory.displacement;
    if (!evaluator->is_projected)
        TN_KERNELS(tn_polar_kernels, field->basis.simd)->place(&window, aspect, polar);
    evaluator->is_projected = true;
    for (int a = TN_X; a <= TN_Y; a++)
        for (int y = 0; y < window.height; y++)
            for (int x = 0; x < window.width; x++)
                displacement[a].at[y][x] =
                    polar[a].at[y][x] + (moved ? displacement[a].at[y][x] : 0);
    hold_at_rim(&field->noise, &window, &displacement[TN_Y]);
    tn_plane_fill(&displacement[TN_Z], &window, 0);

    window.inset[TN_X] = window.inset[TN_Y] = 0;
    TnBlock block = tn_field_place(field, &window);
    block.gathered = true;
    block.displacement = displacement;
    /* The tile's height spans only the radius. */
    block.pixel *= (float)(2 / fmin(aspect, 1));
    return block;
}

void tn_polar_to_picture(const TnPlan *plan, double place[2])
{
    const double aspect = tn_frame_aspect(&plan->frame);
    const double radius = fmax(place[TN_Y], 0) * fmin(aspect, 1) / 2;
    double up, left;
    tn_cos_sin(place[TN_X] - floor(place[TN_X]), &up, &left);
    place[TN_X] = 0.5 - radius * left;
    place[TN_Y] = 0.5 - radius * up / aspect;
}
