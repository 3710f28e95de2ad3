#include "ui/screen.h"

#include "ui/preview/light.h"
#include "ui/preview/renderer.h"

#include <math.h>

enum { LEAST_SIDE = 256, LAMP_RADIUS = 8, LAMP_REACH = 20 };

typedef enum { DRAG_NONE, DRAG_PAN, DRAG_LIGHT } Drag;

struct TnScreen {
    TnModel *model;
    GtkWidget *area;
    void (*busy)(bool busy, void *data);
    void *busy_data;
    TnRenderer *renderer;

    TnView view;
    TnShot shot; /* the last one asked for */
    TnLayout layout;
    bool stale; /* the recipe has no picture, so the last one is dimmed */
    TnPicture *picture;
    guint32 *lit; /* the picture under the light, made when it is drawn */
    TnLight light;

    Drag drag;
    double grip[2], gripped_pan[2];
};

static const char *const PAN_KEYS[2] = {"pan-x", "pan-y"};

static void on_picture(TnPicture *picture, const GError *error, bool finished, void *data)
{
    TnScreen *screen = data;
    if (picture) {
        g_clear_pointer(&screen->picture, tn_picture_free);
        g_clear_pointer(&screen->lit, g_free);
        screen->picture = picture;
        gtk_widget_queue_draw(screen->area);
    } else {
        tn_model_warn(screen->model, error->message);
    }
    if (finished)
        screen->busy(false, screen->busy_data);
}

static void update(TnScreen *screen)
{
    if (!gtk_widget_get_realized(screen->area))
        return;
    const TnModel *model = screen->model;
    const TnView *view = &screen->view;
    GtkAllocation room;
    gtk_widget_get_allocation(screen->area, &room);
    TnViewport viewport = {room.width, room.height, view->tiles, view->actual_size};
    TnShot shot = {0};
    screen->layout = tn_shot_set_view(&shot, &model->frame, view->slice, &viewport);
    screen->stale = model->problem || !tn_shot_set_subject(&shot, model->request.recipe,
                                                           model->destination, view->show, NULL);
    gtk_widget_queue_draw(screen->area);
    if (screen->stale || tn_shot_equal(&shot, &screen->shot))
        return;
    bool next_frame = model->playing && (model->last_edit == tn_setting_find("z") ||
                                         tn_shot_shares_plans(&shot, &screen->shot));
    screen->shot = shot;
    tn_renderer_request(screen->renderer, &shot, !next_frame);
    screen->busy(true, screen->busy_data);
}

void tn_screen_show(TnScreen *screen, const TnView *view)
{
    screen->view = *view;
    update(screen);
}

static bool is_lit(const TnScreen *screen)
{
    return screen->picture && screen->picture->normals && !screen->stale;
}

/* The light's sky is the largest disc that fits the area. */
static double sky_radius(const TnScreen *screen, double middle[2])
{
    GtkAllocation room;
    gtk_widget_get_allocation(screen->area, &room);
    middle[0] = room.width / 2.0;
    middle[1] = room.height / 2.0;
    return MIN(middle[0], middle[1]) - LAMP_RADIUS;
}

static void find_lamp(const TnScreen *screen, double place[2])
{
    double radius = sky_radius(screen, place);
    place[0] += screen->light.x * radius;
    place[1] += screen->light.y * radius;
}

static void draw_lamp(const TnScreen *screen, cairo_t *cr)
{
    double place[2];
    find_lamp(screen, place);
    cairo_arc(cr, place[0], place[1], LAMP_RADIUS, 0, 2 * G_PI);
    for (int ray = 0; ray < 8; ray++) {
        double dx = cos(ray * G_PI / 4) * LAMP_RADIUS;
        double dy = sin(ray * G_PI / 4) * LAMP_RADIUS;
        cairo_move_to(cr, place[0] + 1.5 * dx, place[1] + 1.5 * dy);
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

static void draw_picture(TnScreen *screen, cairo_t *cr)
{
    const TnPicture *picture = screen->picture;
    if (picture->normals && !screen->lit) {
        screen->lit = g_new(guint32, (size_t)picture->width * picture->height);
        tn_light_shade(screen->light, picture, screen->lit);
    }
    guint32 *pixels = picture->normals ? screen->lit : picture->pixels;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (guchar *)pixels, CAIRO_FORMAT_ARGB32, picture->width, picture->height, 4 * picture->width);

    const TnLayout *layout = &screen->layout;
    GtkAllocation room;
    gtk_widget_get_allocation(screen->area, &room);
    cairo_save(cr);
    cairo_translate(cr, floor((room.width - layout->width) / 2.0),
                    floor((room.height - layout->height) / 2.0));
    cairo_rectangle(cr, 0, 0, layout->width, layout->height);
    cairo_clip(cr);
    if (picture->has_alpha && !screen->stale) {
        cairo_pattern_t *checks =
            gimp_cairo_checkerboard_create(cr, GIMP_CHECK_SIZE_SM, NULL, NULL);
        cairo_set_source(cr, checks);
        cairo_paint(cr);
        cairo_pattern_destroy(checks);
    }
    cairo_scale(cr, (double)layout->period_x / picture->width,
                (double)layout->period_y / picture->height);
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_REPEAT);
    cairo_pattern_set_filter(cairo_get_source(cr),
                             picture->draft ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
    cairo_paint_with_alpha(cr, screen->stale ? 0.25 : 1);
    cairo_restore(cr);
    cairo_surface_destroy(surface);
}

static gboolean on_expose(TnScreen *screen)
{
    if (!screen->picture)
        return FALSE;
    cairo_t *cr = gdk_cairo_create(gtk_widget_get_window(screen->area));
    draw_picture(screen, cr);
    if (is_lit(screen))
        draw_lamp(screen, cr);
    cairo_destroy(cr);
    return TRUE;
}

static bool is_on_lamp(const TnScreen *screen, double x, double y)
{
    double place[2];
    find_lamp(screen, place);
    return is_lit(screen) && hypot(x - place[0], y - place[1]) <= LAMP_REACH;
}

static void move_light(TnScreen *screen, double x, double y)
{
    double middle[2];
    double radius = sky_radius(screen, middle);
    screen->light = tn_light_at((x - middle[0]) / radius, (y - middle[1]) / radius);
    g_clear_pointer(&screen->lit, g_free);
    gtk_widget_queue_draw(screen->area);
}

static void pan(TnScreen *screen, const double pointer[2])
{
    TnModel *model = screen->model;
    const int tile[2] = {screen->layout.tile_width, screen->layout.tile_height};
    TnRecipe *recipe = tn_model_edit(model, screen);
    for (int axis = 0; axis < 2; axis++) {
        double value =
            screen->gripped_pan[axis] - (pointer[axis] - screen->grip[axis]) / tile[axis];
        tn_recipe_set(recipe, model->channel, tn_setting_find(PAN_KEYS[axis]),
                      round(value * 1e5) / 1e5 + 0.0, NULL);
    }
    tn_model_changed(model);
}

static gboolean on_press(TnScreen *screen, const GdkEventButton *event)
{
    if (event->type != GDK_BUTTON_PRESS || event->button > 2 || screen->stale)
        return FALSE;
    screen->drag = is_on_lamp(screen, event->x, event->y) ? DRAG_LIGHT : DRAG_PAN;
    screen->grip[0] = event->x;
    screen->grip[1] = event->y;
    for (int axis = 0; axis < 2; axis++)
        screen->gripped_pan[axis] = tn_model_get(screen->model, tn_setting_find(PAN_KEYS[axis]));
    screen->model->last_edit = NULL;
    return TRUE;
}

static gboolean on_motion(TnScreen *screen, const GdkEventMotion *event)
{
    if (screen->drag == DRAG_LIGHT) {
        move_light(screen, event->x, event->y);
    } else if (screen->drag == DRAG_PAN) {
        pan(screen, (double[]){event->x, event->y});
    } else {
        GdkCursor *cursor = gdk_cursor_new_for_display(
            gtk_widget_get_display(screen->area),
            is_on_lamp(screen, event->x, event->y) ? GDK_HAND2 : GDK_FLEUR);
        gdk_window_set_cursor(gtk_widget_get_window(screen->area), cursor);
        gdk_cursor_unref(cursor);
    }
    return TRUE;
}

static gboolean on_release(TnScreen *screen)
{
    screen->drag = DRAG_NONE;
    return FALSE;
}

static gboolean on_configure(TnScreen *screen)
{
    update(screen);
    return FALSE;
}

static void free_screen(gpointer data)
{
    TnScreen *screen = data;
    g_clear_pointer(&screen->picture, tn_picture_free);
    g_free(screen->lit);
    g_free(screen);
}

static void on_destroy(TnScreen *screen)
{
    g_clear_pointer(&screen->renderer, tn_renderer_close);
}

TnScreen *tn_screen_new(TnModel *model, void (*busy)(bool busy, void *data), void *data)
{
    TnScreen *screen = g_new0(TnScreen, 1);
    screen->model = model;
    screen->busy = busy;
    screen->busy_data = data;
    screen->view = (TnView){.show = TN_SHOW_RESULT, .tiles = 1};
    screen->light = TN_LIGHT_DEFAULT;
    screen->renderer = tn_renderer_new(on_picture, screen);

    GtkWidget *area = screen->area = gtk_drawing_area_new();
    gtk_widget_set_name(area, "preview");
    gtk_widget_set_size_request(area, LEAST_SIDE, LEAST_SIDE);
    gtk_widget_add_events(area, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                    GDK_POINTER_MOTION_MASK);
    g_signal_connect_swapped(area, "expose-event", G_CALLBACK(on_expose), screen);
    g_signal_connect_swapped(area, "configure-event", G_CALLBACK(on_configure), screen);
    g_signal_connect_swapped(area, "button-press-event", G_CALLBACK(on_press), screen);
    g_signal_connect_swapped(area, "button-release-event", G_CALLBACK(on_release), screen);
    g_signal_connect_swapped(area, "motion-notify-event", G_CALLBACK(on_motion), screen);
    g_signal_connect_swapped(area, "destroy", G_CALLBACK(on_destroy), screen);
    g_object_set_data_full(G_OBJECT(area), "tilenoise-screen", screen, free_screen);
    return screen;
}

GtkWidget *tn_screen_widget(const TnScreen *screen)
{
    return screen->area;
}
