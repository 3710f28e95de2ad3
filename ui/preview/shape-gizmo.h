/* The grips on the preview that move, turn and size the selected layer's shape or ramp. */
#ifndef TN_SHAPE_GIZMO_H
#define TN_SHAPE_GIZMO_H

#include "core/editing/grips.h"
#include "ui/widgets.h"

/* All zero has no grips. */
typedef struct {
    TnGrips grips; /* in the units of widget sizes */
    double tile_width;
    /* During a drag: what is dragged, and the recipe as it was before. */
    TnGrip grip;
    TnRecipe *recipe;
    const TnSettings *settings;
} TnShapeGizmo;

/* `corner` is where a tile's top left corner is drawn. The grips go on the copy of the shape that
 * is nearest to `middle`. */
void tn_shape_gizmo_place(TnShapeGizmo *gizmo, const TnModel *model, const double corner[2],
                          double tile_width, const double middle[2]);

void tn_shape_gizmo_draw(const TnShapeGizmo *gizmo, cairo_t *cr);

/* Anywhere but on another grip, it is the middle. */
TnGrip tn_shape_gizmo_grip_at(const TnShapeGizmo *gizmo, double x, double y);

void tn_shape_gizmo_start(TnShapeGizmo *gizmo, const TnModel *model, double x, double y);
void tn_shape_gizmo_drag(const TnShapeGizmo *gizmo, TnModel *model, double dx, double dy);
void tn_shape_gizmo_end(TnShapeGizmo *gizmo);

#endif
