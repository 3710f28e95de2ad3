/* Turns the thumbnail queue's framebuffers into GdkPixbufs. */
#include "ui/preview/thumbnails.h"

#include "core/preview/thumbnail-queue.h"
#include "ui/host/host.h"

/* Thin lines would break up at a thumbnail's own size. */
enum { OVERSAMPLING = 2 };

struct TnThumbnails {
    int side;
    TnThumbnailReady ready;
    void *data;
    TnThumbnailQueue *queue;
};

GdkPixbuf *tn_pixbuf_of_framebuffer(const TnFramebuffer *framebuffer)
{
    GdkPixbuf *large =
        gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, framebuffer->width, framebuffer->height);
    const guint32 *pixel = framebuffer->pixels;
    for (int y = 0; y < framebuffer->height; y++) {
        guchar *out = gdk_pixbuf_get_pixels(large) + (size_t)y * gdk_pixbuf_get_rowstride(large);
        for (int x = 0; x < framebuffer->width; x++, pixel++)
            for (int shift = 16; shift >= 0; shift -= 8)
                *out++ = (*pixel >> shift & 255) + (255 - (*pixel >> 24)) / 2; /* over gray */
    }
    return large;
}

static void on_rendered(int index, const TnFramebuffer *framebuffer, void *data)
{
    const TnThumbnails *thumbnails = data;
    g_autoptr(GdkPixbuf) large = tn_pixbuf_of_framebuffer(framebuffer);
    g_autoptr(GdkPixbuf) small =
        gdk_pixbuf_scale_simple(large, thumbnails->side, thumbnails->side, GDK_INTERP_TILES);
    thumbnails->ready(index, small, thumbnails->data);
}

TnThumbnails *tn_thumbnails_new(int side, TnThumbnailReady ready, void *data)
{
    side *= tn_scale_factor(NULL);
    TnThumbnails *thumbnails = g_new(TnThumbnails, 1);
    *thumbnails = (TnThumbnails){
        side, ready, data, tn_thumbnail_queue_new(side * OVERSAMPLING, on_rendered, thumbnails)};
    return thumbnails;
}

void tn_thumbnails_add(TnThumbnails *thumbnails, int index, const TnViewRequest *view_request,
                       const TnFrame *tile)
{
    tn_thumbnail_queue_add(thumbnails->queue, index, view_request, tile);
}

void tn_thumbnails_hurry(TnThumbnails *thumbnails, int index)
{
    tn_thumbnail_queue_hurry(thumbnails->queue, index);
}

void tn_thumbnails_cancel(TnThumbnails *thumbnails)
{
    tn_thumbnail_queue_cancel(thumbnails->queue);
}

void tn_thumbnails_free(TnThumbnails *thumbnails)
{
    tn_thumbnail_queue_free(thumbnails->queue);
    g_free(thumbnails);
}

GdkPixbuf *tn_thumbnail_blank(int side)
{
    side *= tn_scale_factor(NULL);
    GdkPixbuf *blank = gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, side, side);
    gdk_pixbuf_fill(blank, 0x80808040);
    return blank;
}
