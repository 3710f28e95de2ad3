/* Paints the preview's framebuffer, and handles drags on it. */
#include "ui/preview/preview-area.h"

#include "core/editing/dial-links.h"
#include "ui/pictures/seamless-progress.h"
#include "ui/preview/light-gizmo.h"
#include "ui/preview/shape-gizmo.h"

enum { MIN_SIDE = 256 };

/* Radians for a drag across the whole picture. */
static const double TURN = 2.6;

typedef enum { DRAG_NONE, DRAG_PAN, DRAG_TURN, DRAG_LIGHT, DRAG_SHAPE } Drag;

struct TnPreviewArea {
    TnModel *model;
    GtkWidget *widget;
    void (*busy)(bool busy, void *data);
    void *busy_data;
    TnPreview *preview;

    TnViewOptions view;
    TnRenderRequest request; /* its view is NULL if the recipe cannot be rendered */
    TnScene scene;
    TnPose poses[TN_SCENE_SHAPES];
    TnLayout layout;
    int scale; /* the scene and the layout are in device pixels, this many to a widget unit */

    TnShapeGizmo gizmo;
    Drag drag;
    double grip[2], gripped_pan[2];
    TnPose gripped_pose;
};

static const char *const PAN_KEYS[2] = {"pan-x", "pan-y"};

static void on_preview_changed(const GError *error, void *data)
{
    TnPreviewArea *area = data;
    if (error)
        tn_model_warn(area->model, error->message);
    gtk_widget_queue_draw(area->widget);
    area->busy(tn_preview_is_busy(area->preview), area->busy_data);
}

static void show_scene(TnPreviewArea *area)
{
    area->scene.pose = area->poses[area->scene.shape];
    if (area->request.view)
        tn_preview_show(area->preview, &area->request, &area->scene, area->view.playback);
    on_preview_changed(NULL, area);
}

static void place_gizmo(TnPreviewArea *area)
{
    const TnLayout *layout = &area->layout;
    const TnRenderRequest *request = &area->request;
    area->gizmo.grips.count = 0;
    if (!request->view || area->scene.shape != TN_SCENE_FLAT)
        return;
    double left = floor((area->scene.width - layout->width) / 2.0) -
                  (double)request->box.x / request->frame.width * layout->tile_width;
    double top = floor((area->scene.height - layout->height) / 2.0) -
                 (double)request->box.y / request->frame.height * layout->tile_height;
    double scale = area->scale;
    tn_shape_gizmo_place(&area->gizmo, area->model, (double[]){left / scale, top / scale},
                         layout->tile_width / scale,
                         (double[]){area->scene.width / scale / 2, area->scene.height / scale / 2});
}

static void update(TnPreviewArea *area)
{
    if (!gtk_widget_get_realized(area->widget))
        return;
    const TnModel *model = area->model;
    const TnViewOptions *view = &area->view;
    GtkAllocation room;
    gtk_widget_get_allocation(area->widget, &room);
    area->scale = tn_scale_factor(area->widget);
    room.width *= area->scale;
    room.height *= area->scale;
    TnViewport viewport = {room.width, room.height, view->tiles, view->actual_size};
    area->layout = tn_layout(&model->frame, &viewport);
    area->scene = (TnScene){
        tn_show_shape(view->show), room.width, room.height, view->tiles, area->scene.light,
        .coverage = view->coverage};

    tn_render_request_clear(&area->request);
    TnViewRequest view_request = {model->request.recipe, model->destination,
                                  model->inputs,         view->show,
                                  model->layer,          model->settings};
    if (!model->problem)
        area->request.view = tn_resolved_view_new(&view_request, NULL);
    if (area->request.view)
        tn_render_request_fit(&area->request, &model->frame, view->slice, &viewport);
    place_gizmo(area);
    show_scene(area);
}

void tn_preview_area_show(TnPreviewArea *area, const TnViewOptions *view)
{
    area->view = *view;
    update(area);
}

static bool is_lit(const TnPreviewArea *area)
{
    return area->request.view && area->request.view->kind != TN_VIEW_MAP;
}

/* The light gizmo is drawn and dragged in widget units. */
static TnScene scene_in_widget_units(const TnPreviewArea *area)
{
    TnScene scene = area->scene;
    scene.width /= area->scale;
    scene.height /= area->scale;
    return scene;
}

static void paint_image(const TnPreviewArea *area, const TnPreviewImage *image, cairo_t *cr)
{
    TnFramebuffer *framebuffer = image->framebuffer;
    const TnScene *scene = &area->scene;
    bool flat = image->shape == TN_SCENE_FLAT;
    TnLayout layout = flat ? area->layout
                           : (TnLayout){scene->width, scene->height, .period_x = scene->width,
                                        .period_y = scene->height};
    cairo_translate(cr, floor((scene->width - layout.width) / 2.0),
                    floor((scene->height - layout.height) / 2.0));
    cairo_rectangle(cr, 0, 0, layout.width, layout.height);
    cairo_clip(cr);
    if (framebuffer->has_alpha && area->request.view) {
        cairo_pattern_t *checks = tn_checks_new(cr);
        cairo_set_source(cr, checks);
        cairo_paint(cr);
        cairo_pattern_destroy(checks);
    }
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (guchar *)framebuffer->pixels, CAIRO_FORMAT_ARGB32, framebuffer->width, framebuffer->height,
        4 * framebuffer->width);
    cairo_scale(cr, (double)layout.period_x / framebuffer->width,
                (double)layout.period_y / framebuffer->height);
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), flat ? CAIRO_EXTEND_REPEAT : CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cr),
                             flat && !image->draft ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
    cairo_paint_with_alpha(cr, area->request.view ? 1 : 0.25);
    cairo_surface_destroy(surface);
}

static void draw(void *data, cairo_t *cr)
{
    const TnPreviewArea *area = data;
    const TnPreviewImage *image = tn_preview_image(area->preview);
    if (!image->framebuffer)
        return;
    cairo_save(cr);
    cairo_scale(cr, 1.0 / area->scale, 1.0 / area->scale);
    paint_image(area, image, cr);
    cairo_restore(cr);
    TnScene scene = scene_in_widget_units(area);
    tn_shape_gizmo_draw(&area->gizmo, cr);
    if (is_lit(area))
        tn_light_gizmo_draw(&scene, cr);
}

static void pan(TnPreviewArea *area, const double moved[2])
{
    TnModel *model = area->model;
    const int tile[2] = {area->layout.tile_width, area->layout.tile_height};
    TnRecipe *recipe = tn_model_edit(model, area);
    for (int axis = 0; axis < 2; axis++) {
        const TnSetting *setting = tn_setting_find(PAN_KEYS[axis]);
        double value = area->gripped_pan[axis] - moved[axis] / tile[axis];
        tn_set_keeping_links(recipe, tn_model_edited(model), setting,
                             round(value * 1e5) / 1e5 + 0.0, NULL);
    }
    tn_model_changed(model);
}

static void turn(TnPreviewArea *area, const double moved[2])
{
    const TnScene *scene = &area->scene;
    double radians = TURN / MIN(scene->width, scene->height);
    area->poses[scene->shape] =
        tn_pose_at(scene->shape, area->gripped_pose.yaw + moved[0] * radians,
                   area->gripped_pose.pitch + moved[1] * radians);
    show_scene(area);
}

static Drag drag_from(const TnPreviewArea *area, double x, double y)
{
    TnScene scene = scene_in_widget_units(area);
    bool on_grip = tn_shape_gizmo_grip_at(&area->gizmo, x, y) != TN_GRIP_MIDDLE;
    if (!on_grip && is_lit(area) && tn_light_gizmo_is_at(&scene, x, y))
        return DRAG_LIGHT;
    if (area->gizmo.grips.count)
        return DRAG_SHAPE;
    return area->scene.shape == TN_SCENE_FLAT ? DRAG_PAN : DRAG_TURN;
}

static void reset_scene(TnPreviewArea *area)
{
    area->scene.light = TN_LIGHT_DEFAULT;
    for (int shape = 0; shape < TN_SCENE_SHAPES; shape++)
        area->poses[shape] = tn_pose_default(shape);
}

static gboolean on_press(TnPreviewArea *area, const GdkEventButton *event)
{
    if (event->button > 2 || !area->request.view)
        return FALSE;
    if (event->type == GDK_2BUTTON_PRESS) {
        reset_scene(area);
        show_scene(area);
    }
    area->drag = drag_from(area, event->x, event->y);
    if (area->drag == DRAG_SHAPE)
        tn_shape_gizmo_start(&area->gizmo, area->model, event->x, event->y);
    area->grip[0] = event->x;
    area->grip[1] = event->y;
    area->gripped_pose = area->scene.pose;
    for (int axis = 0; axis < 2; axis++)
        area->gripped_pan[axis] = tn_model_get(area->model, tn_setting_find(PAN_KEYS[axis]));
    area->model->last_edit = NULL;
    return TRUE;
}

static gboolean on_motion(TnPreviewArea *area, const GdkEventMotion *event)
{
    const double moved[2] = {(event->x - area->grip[0]) * area->scale,
                             (event->y - area->grip[1]) * area->scale};
    if (area->drag == DRAG_LIGHT) {
        TnScene scene = scene_in_widget_units(area);
        tn_light_gizmo_move(&scene, event->x, event->y);
        area->scene.light = scene.light;
        show_scene(area);
    } else if (area->drag == DRAG_SHAPE) {
        tn_shape_gizmo_drag(&area->gizmo, area->model, moved[0] / area->scale,
                            moved[1] / area->scale);
    } else if (area->drag == DRAG_PAN) {
        pan(area, moved);
    } else if (area->drag == DRAG_TURN) {
        turn(area, moved);
    } else {
        bool on_grip = drag_from(area, event->x, event->y) == DRAG_LIGHT ||
                       tn_shape_gizmo_grip_at(&area->gizmo, event->x, event->y) != TN_GRIP_MIDDLE;
        tn_set_cursor(area->widget, on_grip ? GDK_HAND2 : GDK_FLEUR);
    }
    return TRUE;
}

static gboolean on_release(TnPreviewArea *area)
{
    area->drag = DRAG_NONE;
    tn_shape_gizmo_end(&area->gizmo);
    return FALSE;
}

static gboolean on_configure(TnPreviewArea *area)
{
    update(area);
    return FALSE;
}

static void on_destroy(TnPreviewArea *area)
{
    area->model->canvas->sharing->progress = NULL;
    tn_shape_gizmo_end(&area->gizmo);
    g_clear_pointer(&area->preview, tn_preview_free);
    tn_render_request_clear(&area->request);
}

TnPreviewArea *tn_preview_area_new(TnModel *model, void (*busy)(bool busy, void *data), void *data)
{
    TnPreviewArea *area = g_new0(TnPreviewArea, 1);
    area->model = model;
    area->scale = 1;
    area->busy = busy;
    area->busy_data = data;
    area->view = (TnViewOptions){.show = TN_SHOW_RESULT, .tiles = 1};
    area->preview = tn_preview_new(on_preview_changed, area);
    reset_scene(area);

    GtkWidget *widget = area->widget = gtk_drawing_area_new();
    gtk_widget_set_name(widget, "preview");
    gtk_widget_set_size_request(widget, MIN_SIDE, MIN_SIDE);
    gtk_widget_add_events(widget, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                      GDK_POINTER_MOTION_MASK);
    tn_on_draw(widget, draw, area);
    model->canvas->sharing->progress = tn_draw_seamless_progress;
    model->canvas->sharing->progress_data = widget;
    g_signal_connect_swapped(widget, "configure-event", G_CALLBACK(on_configure), area);
    g_signal_connect_swapped(widget, "notify::scale-factor", G_CALLBACK(update), area);
    g_signal_connect_swapped(widget, "button-press-event", G_CALLBACK(on_press), area);
    g_signal_connect_swapped(widget, "button-release-event", G_CALLBACK(on_release), area);
    g_signal_connect_swapped(widget, "motion-notify-event", G_CALLBACK(on_motion), area);
    g_signal_connect_swapped(widget, "destroy", G_CALLBACK(on_destroy), area);
    g_object_set_data_full(G_OBJECT(widget), "tilenoise-preview-area", area, g_free);
    return area;
}

GtkWidget *tn_preview_area_widget(const TnPreviewArea *area)
{
    return area->widget;
}
