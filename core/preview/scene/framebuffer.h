/* A framebuffer: pixels in the layout that cairo draws. */
#ifndef TN_FRAMEBUFFER_H
#define TN_FRAMEBUFFER_H

#include "core/parallel/parallel-render.h"

#define TN_OPAQUE 0xff000000U

typedef struct {
    int width, height;
    bool has_alpha;
    guint32 pixels[]; /* 0xAARRGGBB, premultiplied, as cairo's ARGB32 */
} TnFramebuffer;

/* The pixels are not set. Free it with g_free(). */
TnFramebuffer *tn_framebuffer_new(int width, int height);

/* Shares its boxes among the job's threads, and returns it. If cancelled, frees it and gives NULL.
 */
TnFramebuffer *tn_framebuffer_fill(TnFramebuffer *framebuffer, TnWork draw_box, void *data,
                                   const TnJob *job);

#endif
