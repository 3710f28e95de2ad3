#include "core/preview/viewport-shader.h"

#include "core/preview/errand.h"
#include "core/preview/scene/cloud.h"
#include "core/preview/scene/flat.h"
#include "core/preview/scene/solids.h"

enum {
    FRAME_MICROSECONDS = 28000, /* with the screen's own work, 30 frames a second */
    REST_MS = 80,
};

struct TnViewportShader {
    TnDrawn drawn;
    void *data;
    TnRenderResult *result;
    TnScene scene;
    bool playing;
    bool last;     /* no other picture is coming */
    bool outdated; /* the picture or the scene is newer than any drawing */
    bool slow[TN_SCENE_SHAPES];

    TnErrand *errand;
    guint rest;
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

static void draw(void *data, GCancellable *cancellable)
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
}

static void free_drawing(void *data)
{
    Drawing *drawing = data;
    tn_render_result_unref(drawing->result);
    g_free(drawing->framebuffer);
    g_free(drawing);
}

static void on_drawn(void *data);

static void start(TnViewportShader *shader, TnQuality quality)
{
    static const TnErrandKind DRAW = {draw, on_drawn, free_drawing, G_PRIORITY_HIGH_IDLE};
    Drawing *drawing = g_new(Drawing, 1);
    *drawing =
        (Drawing){shader, tn_render_result_ref(shader->result), shader->scene, .quality = quality};
    shader->quality = quality;
    shader->errand = tn_errand_start(&DRAW, drawing);
}

/* After a change of view, the picture for it may still be on its way. */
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
    g_clear_handle_id(&shader->rest, g_source_remove);
    g_clear_pointer(&shader->errand, tn_errand_abandon);
    shader->refining = false;
}

/* A first drawing is never given up, or a moving pointer would get none. */
static void catch_up(TnViewportShader *shader)
{
    if (shader->refining)
        stop(shader);
    shader->outdated = shader->errand != NULL;
    if (!shader->errand && can_draw(shader))
        start(shader, shader->slow[shader->scene.shape] ? TN_QUALITY_COARSE : TN_QUALITY_PLAIN);
}

static gboolean refine(gpointer data)
{
    TnViewportShader *shader = data;
    shader->rest = 0;
    start(shader, shader->quality + 1);
    return G_SOURCE_REMOVE;
}

static void on_drawn(void *data)
{
    Drawing *drawing = data;
    TnViewportShader *shader = drawing->shader;
    TnSceneShape shape = drawing->scene.shape;
    bool draft = drawing->result->draft;
    shader->errand = NULL;
    if (drawing->quality == TN_QUALITY_PLAIN)
        shader->slow[shape] = drawing->took > FRAME_MICROSECONDS;
    if (shader->outdated) {
        catch_up(shader);
    } else if (shape != TN_SCENE_FLAT && drawing->quality != TN_QUALITY_FINE && shader->last &&
               !shader->playing) {
        shader->rest = g_timeout_add(shader->refining ? 0 : REST_MS, refine, shader);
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
        catch_up(shader);
    }
}

static bool look_alike(const TnScene *a, const TnScene *b)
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
    bool same = look_alike(scene, &shader->scene) && playing == shader->playing;
    shader->scene = *scene;
    shader->playing = playing;
    if (!same)
        catch_up(shader);
}

void tn_viewport_shader_expect_result(TnViewportShader *shader)
{
    shader->last = false;
    if (shader->refining)
        stop(shader);
}

bool tn_viewport_shader_is_busy(const TnViewportShader *shader)
{
    return shader->errand || shader->rest;
}

void tn_viewport_shader_free(TnViewportShader *shader)
{
    stop(shader);
    g_clear_pointer(&shader->result, tn_render_result_unref);
    g_free(shader);
}
