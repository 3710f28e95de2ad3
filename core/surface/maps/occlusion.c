/* Occlusion compares a pixel with its blurred surroundings at three radii. */
#include "core/surface/maps/occlusion.h"
#include "core/surface/eval/globe.h"
#include "core/surface/filters/height-grid.h"

#include <math.h>

/* The widest radius, in cells. Each other is a third of the last. */
static const double WIDEST_RADIUS = 0.5;
static const float STRENGTH = 2;

/* A grid has this many samples to a radius, whatever the picture's size. */
enum { TAPS = TN_MAX_TAPS };

/* A bell that ends at `reach` samples. */
static void set_weights(float weights[2 * TAPS + 1], double reach)
{
    double bell[2 * TAPS + 1], total = 0;
    for (int tap = -TAPS; tap <= TAPS; tap++) {
        double part = fmax(1 - tap * tap / ((reach + 0.5) * (reach + 0.5)), 0);
        total += bell[tap + TAPS] = part * part;
    }
    for (int tap = 0; tap <= 2 * TAPS; tap++)
        weights[tap] = (float)(bell[tap] / total);
}

void tn_plan_surroundings(TnPlan *plan)
{
    TnNoise noise = tn_field_noise(plan, tn_settings_main_layer(plan->settings));
    double aspect = tn_plan_aspect(plan);
    double radius =
        WIDEST_RADIUS * fmin(noise.stretch, 1) / tn_space(&noise, &plan->frame).length[TN_X];
    int spare = TAPS + 3 + plan->settings->antialias;
    for (int scale = 0; scale < TN_OCCLUSION_SCALES; scale++) {
        TnHeightGrid *grid = &plan->surroundings[scale];
        grid->clamped = true;
        grid->taps = TAPS;
        grid->supersampling = 1;
        for (int a = TN_X; a <= TN_Y; a++) {
            double length = a == TN_Y ? aspect : 1;
            /* Even, so that a pan of half a tile lands on the same samples. */
            int count = (int)fmin(2 * ceil(TAPS / radius * length / 2), plan->samples.raster[a]);
            grid->count[a] = count;
            set_weights(grid->weights[a], fmin(radius / length * count, TAPS));
        }
        tn_grid_lay(plan, grid, plan->settings->layer_count, (int[]){spare, spare});
        plan->steepness[scale] = (float)(plan->settings->relief / radius);
        radius /= 3;
    }
}

/* Adds the slope from each sample up to its surroundings, where they are higher. */
static void add_enclosure(TnEvaluator *evaluator, int scale, TnPlane *out)
{
    const TnPlan *plan = evaluator->plan;
    const TnWindow *window = &evaluator->window;
    const TnHeightGrid *grid = &plan->surroundings[scale];
    const TnPlane *height = tn_surface_clamped_height(evaluator->surface);
    TnBlurred around;
    if (!tn_grid_blur(evaluator, grid, 0, 1, &around))
        return;
    TnGridPlaces places[2];
    for (int a = TN_X; a <= TN_Y; a++)
        for (int i = 0, last = (a == TN_X ? window->width : window->height) - 1; i < TN_BLOCK_SIDE;
             i++) {
            double position = tn_grid_position(grid, window, a, i < last ? i : last);
            double whole = floor(position);
            places[a].samples[i] = (int)whole - around.first[a];
            places[a].shares[i] = (float)(position - whole);
        }
    plan->blends->enclose(around.values, around.stride, places, height, plan->steepness[scale],
                          window, out);
}

static const TnPlane *shade_occlusion(TnEvaluator *evaluator, TnPlane *out)
{
    const TnWindow *window = &evaluator->window;
    tn_plane_fill(out, window, 0);
    for (int scale = 0; scale < TN_OCCLUSION_SCALES; scale++)
        add_enclosure(evaluator, scale, out);
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < window->width; x++)
            out->at[y][x] = 1 / (1 + STRENGTH * out->at[y][x]);
    return out;
}

const TnMapKind tn_map_occlusion = {
    .name = "occlusion",
    .label = TN_LABEL("Ambient occlusion"),
    .channels = 1,
    .is_bounded = true,
    .needs = TN_NEEDS_HEIGHT | TN_NEEDS_SURROUNDINGS,
    .shade = shade_occlusion,
};
