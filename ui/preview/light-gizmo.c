/* Draws the light gizmo, and converts between its position and the light's direction. */
#include "ui/preview/light-gizmo.h"

enum { RADIUS = 8, REACH = 20, RAYS = 8 };

static double sky_radius(const TnScene *scene)
{
    return MIN(scene->width, scene->height) / 2.0 - RADIUS;
}

static void find_gizmo(const TnScene *scene, double *x, double *y)
{
    *x = scene->width / 2.0 + scene->light.x * sky_radius(scene);
    *y = scene->height / 2.0 + scene->light.y * sky_radius(scene);
}

void tn_light_gizmo_draw(const TnScene *scene, cairo_t *cr)
{
    double x, y;
    find_gizmo(scene, &x, &y);
    cairo_arc(cr, x, y, RADIUS, 0, 2 * G_PI);
    for (int ray = 0; ray < RAYS; ray++) {
        double dx = cos(ray * 2 * G_PI / RAYS) * RADIUS;
        double dy = sin(ray * 2 * G_PI / RAYS) * RADIUS;
        cairo_move_to(cr, x + 1.5 * dx, y + 1.5 * dy);
        cairo_rel_line_to(cr, dx / 2, dy / 2);
    }
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_source_rgba(cr, 0, 0, 0, 0.7);
    cairo_set_line_width(cr, 4);
    cairo_stroke_preserve(cr);
    cairo_set_source_rgb(cr, 1, 0.87, 0.35);
    cairo_set_line_width(cr, 2);
    cairo_fill_preserve(cr);
    cairo_stroke(cr);
}

bool tn_light_gizmo_is_at(const TnScene *scene, double x, double y)
{
    double gizmo_x, gizmo_y;
    find_gizmo(scene, &gizmo_x, &gizmo_y);
    return hypot(x - gizmo_x, y - gizmo_y) <= REACH;
}

void tn_light_gizmo_move(TnScene *scene, double x, double y)
{
    double radius = sky_radius(scene);
    scene->light =
        tn_light_at((x - scene->width / 2.0) / radius, (y - scene->height / 2.0) / radius);
}
