/* Allocates a framebuffer, and fills it in parallel. */
#include "core/preview/scene/framebuffer.h"

TnFramebuffer *tn_framebuffer_new(int width, int height)
{
    TnFramebuffer *framebuffer = g_malloc(sizeof *framebuffer + sizeof(guint32) * width * height);
    framebuffer->width = width;
    framebuffer->height = height;
    framebuffer->has_alpha = false;
    return framebuffer;
}

TnFramebuffer *tn_framebuffer_fill(TnFramebuffer *framebuffer, TnWork draw_box, void *data,
                                   const TnJob *job)
{
    TnBox all = {.width = framebuffer->width, .height = framebuffer->height};
    if (tn_parallel_for(&all, draw_box, data, job))
        return framebuffer;
    g_free(framebuffer);
    return NULL;
}
