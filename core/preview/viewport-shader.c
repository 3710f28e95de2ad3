/* Picks the quality at which the viewport is shaded, and runs that in a GTask. */
#include "core/preview/viewport-shader.h"

#include "core/preview/debounce.h"
#include "core/preview/scene/cloud.h"
#include "core/preview/scene/flat.h"
#include "core/preview/scene/solids.h"

enum {
    FRAME_MICROSECONDS = 28000, /* leaves GTK time to reach 30 frames a second */
    REFINE_AFTER_MS = 80,
};

struct TnViewportShader {
    TnDrawn drawn;
    void *data;
    TnRenderResult *result;
    TnScene scene;
    bool playing;
    bool last;     /* no newer result is expected */
    bool outdated; /* the result or the scene changed during the drawing */
    bool slow[TN_SCENE_SHAPES];

    GCancellable *running; /* of the drawing in progress, or NULL */
    TnDebounce refinement;
    bool refining;
    TnQuality quality; /* of the last drawing that was started */
};

typedef struct {
    TnViewportShader *shader;
    TnRenderResult *result;
    TnScene scene;
    TnQuality quality;
    TnFramebuffer *framebuffer;
    gint64 took;
} Drawing;

static void draw(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                 GCancellable *cancellable)
{
    Drawing *drawing = data;
    const TnRenderResult *result = drawing->result;
    const TnScene *scene = &drawing->scene;
    TnJob job = {.cancellable = cancellable};
    gint64 start = g_get_monotonic_time();
    if (scene->shape == TN_SCENE_FLAT)
        drawing->framebuffer = tn_draw_flat(result->material, scene->light, &job);
    else if (scene->shape == TN_SCENE_CLOUD)
        drawing->framebuffer = tn_draw_cloud(result->volume, scene, drawing->quality, &job);
    else
        drawing->framebuffer = tn_draw_solid(result->material, scene, drawing->quality, &job);
    drawing->took = g_get_monotonic_time() - start;
    g_task_return_boolean(task, TRUE);
}

static void free_drawing(Drawing *drawing)
{
    tn_render_result_unref(drawing->result);
    g_free(drawing->framebuffer);
    g_free(drawing);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Drawing, free_drawing)

static void on_drawn(GObject *source, GAsyncResult *task, gpointer data);

static void start(TnViewportShader *shader, TnQuality quality)
{
    Drawing *drawing = g_new(Drawing, 1);
    *drawing =
        (Drawing){shader, tn_render_result_ref(shader->result), shader->scene, .quality = quality};
    shader->quality = quality;
    shader->running = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, shader->running, on_drawn, drawing);
    g_task_set_task_data(task, drawing, NULL);
    g_task_set_priority(task, G_PRIORITY_HIGH_IDLE);
    g_task_run_in_thread(task, draw);
}

/* After a change of view, its result may not have been rendered yet. */
static bool can_draw(const TnViewportShader *shader)
{
    const TnRenderResult *result = shader->result;
    if (!result)
        return false;
    if (shader->scene.shape == TN_SCENE_CLOUD)
        return result->volume;
    return result->material &&
           (result->material->level_count > 0) == (shader->scene.shape != TN_SCENE_FLAT);
}

static void stop(TnViewportShader *shader)
{
    tn_debounce_cancel(&shader->refinement);
    g_cancellable_cancel(shader->running);
    g_clear_object(&shader->running);
    shader->refining = false;
}

/* Only refinements are cancelled, or nothing would be drawn while the pointer moves. */
static void redraw(TnViewportShader *shader)
{
    if (shader->refining)
        stop(shader);
    shader->outdated = shader->running != NULL;
    if (!shader->running && can_draw(shader))
        start(shader, shader->slow[shader->scene.shape] ? TN_QUALITY_COARSE : TN_QUALITY_PLAIN);
}

static void refine(gpointer data)
{
    TnViewportShader *shader = data;
    start(shader, shader->quality + 1);
}

static void on_drawn(G_GNUC_UNUSED GObject *source, GAsyncResult *task, gpointer data)
{
    g_autoptr(Drawing) drawing = data;
    if (!g_task_propagate_boolean(G_TASK(task), NULL))
        return; /* cancelled, and the shader may be gone */
    TnViewportShader *shader = drawing->shader;
    TnSceneShape shape = drawing->scene.shape;
    bool draft = drawing->result->draft;
    g_clear_object(&shader->running);
    if (drawing->quality == TN_QUALITY_PLAIN)
        shader->slow[shape] = drawing->took > FRAME_MICROSECONDS;
    if (shader->outdated) {
        redraw(shader);
    } else if (shape != TN_SCENE_FLAT && drawing->quality != TN_QUALITY_FINE && shader->last &&
               !shader->playing) {
        tn_debounce(&shader->refinement, shader->refining ? 0 : REFINE_AFTER_MS, refine, shader);
        shader->refining = true;
    }
    shader->drawn(g_steal_pointer(&drawing->framebuffer), shape, draft, shader->data);
}

TnViewportShader *tn_viewport_shader_new(TnDrawn drawn, void *data)
{
    TnViewportShader *shader = g_new0(TnViewportShader, 1);
    shader->drawn = drawn;
    shader->data = data;
    return shader;
}

void tn_viewport_shader_set_result(TnViewportShader *shader, TnRenderResult *result, bool last)
{
    shader->last = last;
    g_clear_pointer(&shader->result, tn_render_result_unref);
    shader->result = result;
    if (result->map) {
        stop(shader);
        shader->drawn(g_steal_pointer(&result->map), TN_SCENE_FLAT, result->draft, shader->data);
    } else {
        redraw(shader);
    }
}

static bool scenes_match(const TnScene *a, const TnScene *b)
{
    if (a->shape != b->shape || a->light.x != b->light.x || a->light.y != b->light.y)
        return false;
    return a->shape == TN_SCENE_FLAT ||
           (a->width == b->width && a->height == b->height && a->tiles == b->tiles &&
            a->pose.yaw == b->pose.yaw && a->pose.pitch == b->pose.pitch &&
            a->coverage == b->coverage);
}

void tn_viewport_shader_set_scene(TnViewportShader *shader, const TnScene *scene, bool playing)
{
    bool same = scenes_match(scene, &shader->scene) && playing == shader->playing;
    shader->scene = *scene;
    shader->playing = playing;
    if (!same)
        redraw(shader);
}

void tn_viewport_shader_expect_result(TnViewportShader *shader)
{
    shader->last = false;
    if (shader->refining)
        stop(shader);
}

bool tn_viewport_shader_is_busy(const TnViewportShader *shader)
{
    return shader->running || tn_debounce_is_pending(&shader->refinement);
}

void tn_viewport_shader_free(TnViewportShader *shader)
{
    stop(shader);
    g_clear_pointer(&shader->result, tn_render_result_unref);
    g_free(shader);
}
