/* The sun icon that is dragged over the preview to move the light. It stays within the largest
 * circle that fits. */
#ifndef TN_LIGHT_GIZMO_H
#define TN_LIGHT_GIZMO_H

#include "core/preview/scene/scene.h"

#include <cairo.h>

void tn_light_gizmo_draw(const TnScene *scene, cairo_t *cr);
bool tn_light_gizmo_is_at(const TnScene *scene, double x, double y);
void tn_light_gizmo_move(TnScene *scene, double x, double y);

#endif
