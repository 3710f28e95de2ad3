#include "ui/thumbnails.h"

/* Thin lines would break up at a thumbnail's own size. */
enum { OVERSAMPLING = 2 };

/* A tile that is more oblong than this gets a coarser thumbnail, so that its plan stays small. */
enum { MOST_ASPECT = 16 };

/* Microseconds. The real plan costs about a hundred times what the draft one does. */
enum { CHEAP_DRAFT_PLAN = 2000 };

struct TnThumbnails {
    int side;
    TnThumbnailReady ready;
    void *data;
    GThreadPool *pool;
    GCancellable *cancellable;
};

typedef struct {
    TnThumbnails *owner; /* may be gone once `cancellable` is cancelled */
    GCancellable *cancellable;
    TnShot shot;
    int index, side;
    GdkPixbuf *thumbnail;
} Order;

static gboolean deliver(gpointer data)
{
    Order *order = data;
    if (order->thumbnail && !g_cancellable_is_cancelled(order->cancellable))
        order->owner->ready(order->index, order->thumbnail, order->owner->data);
    g_clear_object(&order->thumbnail);
    g_object_unref(order->cancellable);
    g_free(order);
    return G_SOURCE_REMOVE;
}

static GdkPixbuf *scale_to(const TnPicture *picture, int side)
{
    g_autoptr(GdkPixbuf) large =
        gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, picture->width, picture->height);
    const guint32 *pixel = picture->pixels;
    for (int y = 0; y < picture->height; y++) {
        guchar *out = gdk_pixbuf_get_pixels(large) + (size_t)y * gdk_pixbuf_get_rowstride(large);
        for (int x = 0; x < picture->width; x++, pixel++)
            for (int shift = 16; shift >= 0; shift -= 8)
                *out++ = (*pixel >> shift & 255) + (255 - (*pixel >> 24)) / 2; /* over gray */
    }
    return gdk_pixbuf_scale_simple(large, side, side, GDK_INTERP_TILES);
}

/* A draft's contrast is a little off, so it stands in only where the real plan is slow. */
static TnPicture *develop(const TnShot *shot, const TnJob *job)
{
    TnShot draft = tn_shot_draft(shot, shot->window.width);
    gint64 start = g_get_monotonic_time();
    g_autoptr(TnShotPlans) plans = tn_shot_plans_new(&draft, job, NULL);
    if (plans && g_get_monotonic_time() - start < CHEAP_DRAFT_PLAN) {
        tn_shot_plans_unref(plans);
        plans = tn_shot_plans_new(shot, job, NULL);
    }
    return plans ? tn_picture_render(shot, plans, job, NULL) : NULL;
}

static void render(gpointer data, G_GNUC_UNUSED gpointer pool_data)
{
    Order *order = data;
    TnJob job = {.threads = 1, .cancellable = order->cancellable};
    g_autoptr(TnPicture) picture = develop(&order->shot, &job);
    if (picture)
        order->thumbnail = scale_to(picture, order->side);
    g_idle_add(deliver, order);
}

TnThumbnails *tn_thumbnails_new(int side, TnThumbnailReady ready, void *data)
{
    TnThumbnails *thumbnails = g_new(TnThumbnails, 1);
    *thumbnails = (TnThumbnails){side, ready, data, g_thread_pool_new(render, NULL, 1, FALSE, NULL),
                                 g_cancellable_new()};
    return thumbnails;
}

static void view_middle(TnShot *shot, const TnFrame *tile, int side)
{
    bool wide = tile->width > tile->height;
    TnViewport room = {wide ? side * MOST_ASPECT : side, wide ? side : side * MOST_ASPECT, 1,
                       false};
    tn_shot_set_view(shot, tile, 0, &room);
    const TnFrame *frame = &shot->frame;
    int square = MIN(frame->width, frame->height);
    shot->window =
        (TnBox){(frame->width - square) / 2, (frame->height - square) / 2, square, square, 0};
}

void tn_thumbnails_add(TnThumbnails *thumbnails, int index, const TnRecipe *recipe,
                       TnDestination destination, const TnFrame *tile, int show)
{
    g_autofree Order *order = g_new0(Order, 1);
    if (!tn_shot_set_subject(&order->shot, recipe, destination, show, NULL))
        return;
    view_middle(&order->shot, tile, thumbnails->side * OVERSAMPLING);
    order->side = thumbnails->side;
    order->owner = thumbnails;
    order->cancellable = g_object_ref(thumbnails->cancellable);
    order->index = index;
    g_thread_pool_push(thumbnails->pool, g_steal_pointer(&order), NULL);
}

void tn_thumbnails_cancel(TnThumbnails *thumbnails)
{
    g_cancellable_cancel(thumbnails->cancellable);
    g_object_unref(thumbnails->cancellable);
    thumbnails->cancellable = g_cancellable_new();
}

void tn_thumbnails_free(TnThumbnails *thumbnails)
{
    g_cancellable_cancel(thumbnails->cancellable);
    g_object_unref(thumbnails->cancellable);
    g_thread_pool_free(thumbnails->pool, FALSE, FALSE);
    g_free(thumbnails);
}

GdkPixbuf *tn_thumbnail_blank(int side)
{
    GdkPixbuf *blank = gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, side, side);
    gdk_pixbuf_fill(blank, 0x80808040);
    return blank;
}
