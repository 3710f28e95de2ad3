/* Connects the preview's renderer to its viewport shader, and keeps the newest image. */
#include "core/preview/preview.h"

#include "core/preview/renderer.h"
#include "core/preview/viewport-shader.h"

struct TnPreview {
    TnPreviewChanged changed;
    void *data;
    TnRenderer *renderer;
    TnViewportShader *shader;
    TnRenderRequest request; /* the last one asked for */
    bool rendering;
    TnPreviewImage image;
};

static GSList *previews;

static void on_drawn(TnFramebuffer *framebuffer, TnSceneShape shape, bool draft, void *data)
{
    TnPreview *preview = data;
    g_free(preview->image.framebuffer);
    preview->image = (TnPreviewImage){framebuffer, shape, draft};
    preview->changed(NULL, preview->data);
}

static void on_result(TnRenderResult *result, const GError *error, bool finished, void *data)
{
    TnPreview *preview = data;
    preview->rendering = !finished;
    if (result)
        tn_viewport_shader_set_result(preview->shader, result, finished);
    else
        preview->changed(error, preview->data);
}

TnPreview *tn_preview_new(TnPreviewChanged changed, void *data)
{
    TnPreview *preview = g_new(TnPreview, 1);
    *preview = (TnPreview){changed, data, tn_renderer_new(on_result, preview),
                           .shader = tn_viewport_shader_new(on_drawn, preview)};
    previews = g_slist_prepend(previews, preview);
    return preview;
}

void tn_preview_show(TnPreview *preview, const TnRenderRequest *request, const TnScene *scene,
                     TnPlayback playback)
{
    if (!preview->request.view || !tn_render_request_equal(request, &preview->request)) {
        tn_render_request_clear(&preview->request);
        preview->request = tn_render_request_copy(request);
        preview->rendering = true;
        tn_renderer_request(preview->renderer, request, playback != TN_PLAYBACK_NEXT_FRAME);
        tn_viewport_shader_expect_result(preview->shader);
    }
    tn_viewport_shader_set_scene(preview->shader, scene, playback != TN_PLAYBACK_STILL);
}

const TnPreviewImage *tn_preview_image(const TnPreview *preview)
{
    return &preview->image;
}

bool tn_preview_is_busy(const TnPreview *preview)
{
    return preview->rendering || tn_viewport_shader_is_busy(preview->shader);
}

bool tn_previews_are_busy(void)
{
    for (const GSList *link = previews; link; link = link->next)
        if (tn_preview_is_busy(link->data))
            return true;
    return false;
}

void tn_preview_free(TnPreview *preview)
{
    previews = g_slist_remove(previews, preview);
    tn_renderer_close(preview->renderer);
    tn_viewport_shader_free(preview->shader);
    tn_render_request_clear(&preview->request);
    g_free(preview->image.framebuffer);
    g_free(preview);
}
