#include "core/surface/eval/globe.h"

#include "core/noise/portable-math.h"
#include "core/surface/eval/polar-projection.h"

#include <math.h>

/* The equator is one tile long. */
static const double RADIUS = 0.15915494309189533577;

TnFrame tn_field_frame(const TnPlan *plan)
{
    TnFrame frame = plan->frame;
    frame.aspect =
        plan->settings->projection == TN_PROJECTION_FLAT ? tn_frame_aspect(&plan->frame) : 1;
    frame.width = plan->samples.raster[TN_X];
    frame.height = plan->samples.raster[TN_Y];
    return frame;
}

TnNoise tn_field_noise(const TnPlan *plan, int index)
{
    const TnLayer *layer = &plan->settings->layers[index];
    TnNoise noise = layer->noise;
    if (tn_plan_is_globe(plan)) {
        noise.dimensions = 3;
        noise.still = false;
        noise.skew = 0;
    }
    if (tn_is_polar(plan, &noise)) {
        noise.tile = true; /* or there would be a seam where x comes round */
        noise.skew = 0;
    }
    return noise;
}

static double share_of_tile(const TnWindow *window, int axis, int sample)
{
    int first = axis == TN_X ? window->x : window->y;
    return (first + sample + 0.5 + window->inset[axis]) / window->raster[axis];
}

double tn_globe_row_length(const TnWindow *window, int row)
{
    double cosine, sine;
    tn_cos_sin(share_of_tile(window, TN_Y, row) / 2, &cosine, &sine);
    return fabs(sine);
}

/* y is the axis through the poles. The globe is turned round it by `pan`. */
static void find_globe(TnEvaluator *evaluator, double pan)
{
    const TnWindow *window = &evaluator->window;
    TnPlane *globe = evaluator->memory.projected;
    double east[TN_BLOCK_SIDE], north[TN_BLOCK_SIDE];
    for (int x = 0; x < TN_BLOCK_SIDE; x++)
        tn_cos_sin(share_of_tile(window, TN_X, x) + (pan - floor(pan)), &east[x], &north[x]);
    for (int y = 0; y < window->height; y++) {
        double up, ring;
        tn_cos_sin(share_of_tile(window, TN_Y, y) / 2, &up, &ring);
        for (int x = 0; x < TN_BLOCK_SIDE; x++) {
            globe[TN_X].at[y][x] = (float)(RADIUS * ring * east[x]);
            globe[TN_Y].at[y][x] = (float)(-RADIUS * up);
            globe[TN_Z].at[y][x] = (float)(RADIUS * ring * north[x]);
        }
    }
    evaluator->is_projected = true;
    evaluator->globe_turns = pan;
}

static TnBlock place_on_globe(TnEvaluator *evaluator, const TnField *field, bool moved)
{
    const TnWindow *window = &evaluator->window;
    const TnPlane *globe = evaluator->memory.projected;
    TnPlane *displacement = evaluator->memory.displacement;
    double turns = evaluator->plan->settings->layers->noise.pan_x -
                   tn_noise_travel(&field->noise, 1, window->loop, TN_X);
    if (!evaluator->is_projected || evaluator->globe_turns != turns)
        find_globe(evaluator, turns);
    /* One loop along z may be shorter than the tile is wide, yet cells stay as deep as wide. */
    const double *lengths = field->basis.space.length;
    float depth = (float)(lengths[TN_X] / lengths[TN_Z]);
    for (int a = 0; a < TN_AXES; a++) {
        TnTerm term = {&globe[a], 0, a == TN_Z ? depth : 1};
        if (!moved || a == TN_Z)
            evaluator->plan->blends->copy(term, window, &displacement[a]);
        else
            for (int y = 0; y < window->height; y++)
                for (int x = 0; x < TN_BLOCK_SIDE; x++)
                    displacement[a].at[y][x] += globe[a].at[y][x];
    }

    TnWindow centered = *window;
    centered.inset[TN_X] = centered.inset[TN_Y] = 0;
    TnBlock block = tn_field_place(field, &centered);
    block.origin[TN_X] = 0;
    block.gathered = true;
    block.displacement = displacement;
    return block;
}

TnBlock tn_place_window(TnEvaluator *evaluator, const TnField *field, bool moved)
{
    if (tn_plan_is_globe(evaluator->plan))
        return place_on_globe(evaluator, field, moved);
    if (tn_is_polar(evaluator->plan, &field->noise))
        return tn_place_polar(evaluator, field, moved);
    TnBlock block = tn_field_place(field, &evaluator->window);
    if (moved)
        block.displacement = evaluator->memory.displacement;
    if (moved && block.dimensions == 3)
        tn_plane_fill(&evaluator->memory.displacement[TN_Z], &evaluator->window, 0);
    return block;
}
