/* Draws the grips of a shape or a ramp, and turns drags into changes of the recipe. */
#include "ui/preview/shape-gizmo.h"

#include <math.h>

enum { RADIUS = 5, REACH = 11 };

void tn_shape_gizmo_place(TnShapeGizmo *gizmo, const TnModel *model, const double corner[2],
                          double tile_width, const double middle[2])
{
    TnGrips *grips = &gizmo->grips;
    gizmo->tile_width = tile_width;
    if (!model->settings || model->on_dials || model->packed ||
        !tn_grips_of(model->settings, model->layer, &model->frame, grips)) {
        grips->count = 0;
        return;
    }
    for (int axis = 0; axis < 2; axis++) {
        double period = grips->period[axis] * tile_width, start = corner[axis];
        double own = start + grips->at[TN_GRIP_MIDDLE][axis] * tile_width;
        start += period > 0 ? period * round((middle[axis] - own) / period) : 0;
        for (int grip = 0; grip < grips->count; grip++)
            grips->at[grip][axis] = start + grips->at[grip][axis] * tile_width;
    }
}

static void stroke(cairo_t *cr)
{
    cairo_set_source_rgba(cr, 0, 0, 0, 0.7);
    cairo_set_line_width(cr, 3.5);
    cairo_stroke_preserve(cr);
    cairo_set_source_rgb(cr, 0.45, 0.85, 1);
    cairo_set_line_width(cr, 1.5);
    cairo_stroke(cr);
}

void tn_shape_gizmo_draw(const TnShapeGizmo *gizmo, cairo_t *cr)
{
    const double *middle = gizmo->grips.at[TN_GRIP_MIDDLE];
    for (int grip = TN_GRIP_LENGTH; grip < gizmo->grips.count; grip++) {
        const double *at = gizmo->grips.at[grip];
        cairo_move_to(cr, middle[0], middle[1]);
        cairo_line_to(cr, at[0], at[1]);
        cairo_new_sub_path(cr);
        if (grip == TN_GRIP_LENGTH)
            cairo_arc(cr, at[0], at[1], RADIUS, 0, 2 * G_PI);
        else
            cairo_rectangle(cr, at[0] - RADIUS, at[1] - RADIUS, 2 * RADIUS, 2 * RADIUS);
    }
    stroke(cr);
}

TnGrip tn_shape_gizmo_grip_at(const TnShapeGizmo *gizmo, double x, double y)
{
    TnGrip found = TN_GRIP_MIDDLE;
    double nearest = REACH;
    for (int grip = TN_GRIP_LENGTH; grip < gizmo->grips.count; grip++) {
        double distance = hypot(x - gizmo->grips.at[grip][0], y - gizmo->grips.at[grip][1]);
        found = distance < nearest ? (TnGrip)grip : found;
        nearest = MIN(nearest, distance);
    }
    return found;
}

void tn_shape_gizmo_start(TnShapeGizmo *gizmo, const TnModel *model, double x, double y)
{
    tn_shape_gizmo_end(gizmo);
    gizmo->grip = tn_shape_gizmo_grip_at(gizmo, x, y);
    gizmo->recipe = tn_recipe_copy(model->chosen);
    gizmo->settings = tn_settings_ref(model->settings);
}

void tn_shape_gizmo_drag(const TnShapeGizmo *gizmo, TnModel *model, double dx, double dy)
{
    /* A key may have selected another layer, or undone one, in the middle of the drag. */
    if (model->layer >= gizmo->settings->layer_count)
        return;
    g_autoptr(GError) refusal = NULL;
    TnRecipe *recipe = tn_recipe_copy(gizmo->recipe);
    tn_grips_drag(recipe, gizmo->settings, model->layer, &model->frame, gizmo->grip,
                  (double[]){dx / gizmo->tile_width, dy / gizmo->tile_width}, &refusal);
    tn_model_take(model, recipe, gizmo, refusal);
}

void tn_shape_gizmo_end(TnShapeGizmo *gizmo)
{
    g_clear_pointer(&gizmo->recipe, tn_recipe_free);
    g_clear_pointer(&gizmo->settings, tn_settings_unref);
}
