#include "ui/preview/thumbnail-queue.h"

#include "ui/preview/errand.h"
#include "ui/preview/picture.h"
#include "ui/preview/preview.h"
#include "ui/preview/scene/flat.h"

enum {
    /* Microseconds. The real plan costs about a hundred times what the draft one does. */
    CHEAP_DRAFT_PLAN = 2000,
    /* A preview that plays, or takes minutes, still lets a thumbnail by now and then. */
    PAUSE_MS = 40,
    MOST_PAUSES = 10,
};

static const size_t CACHE_BYTES = (size_t)16 << 20;

struct TnThumbnailQueue {
    int side;
    TnThumbnailRendered rendered;
    void *data;
    GQueue orders;
    TnShotCache *cache;
    TnErrand *errand;
    guint timer;
    int pauses;
};

typedef struct {
    TnThumbnailQueue *queue;
    int index;
    TnRecipe *recipe; /* the topic's */
    TnTopic topic;
    TnFrame tile;
    /* Once its turn has come: */
    TnShot shot;
    TnShotCache *cache;
    TnScreenful *screenful;
} Order;

static void free_order(void *data)
{
    Order *order = data;
    tn_recipe_free(order->recipe);
    g_clear_pointer(&order->topic.inputs, tn_inputs_unref);
    tn_shot_clear(&order->shot);
    g_clear_pointer(&order->cache, tn_shot_cache_unref);
    g_free(order->screenful);
    g_free(order);
}

/* A draft's contrast is a little off, so it stands in only where the real plan is slow. */
static TnPicture *develop(const Order *order, const TnJob *job)
{
    const TnShot *shot = &order->shot;
    TnShot draft = tn_shot_draft(shot, tn_shot_side(shot));
    gint64 allowed = (gint64)CHEAP_DRAFT_PLAN * shot->subject->passes[TN_PASS_MAIN].layer_count;
    gint64 start = g_get_monotonic_time();
    g_autoptr(TnShotPlans) plans = tn_shot_plans_new(&draft, NULL, job, NULL);
    if (plans && g_get_monotonic_time() - start < allowed) {
        tn_shot_plans_unref(plans);
        plans = tn_shot_plans_new(shot, order->cache, job, NULL);
    }
    return plans ? tn_picture_render(shot, plans, job, NULL) : NULL;
}

static void render(void *data, GCancellable *cancellable)
{
    Order *order = data;
    TnJob job = {.threads = 1, .cancellable = cancellable};
    g_autoptr(TnPicture) picture = develop(order, &job);
    if (picture && picture->material)
        order->screenful = tn_draw_flat(picture->material, TN_LIGHT_DEFAULT, &job);
    else if (picture)
        order->screenful = g_steal_pointer(&picture->map);
}

static gboolean take_turn(gpointer data);

static void await_turn(TnThumbnailQueue *queue, guint milliseconds)
{
    if (!queue->errand && !queue->timer && !g_queue_is_empty(&queue->orders))
        queue->timer =
            g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, milliseconds, take_turn, queue, NULL);
}

static void on_rendered(void *data)
{
    const Order *order = data;
    TnThumbnailQueue *queue = order->queue;
    queue->errand = NULL;
    await_turn(queue, 0);
    if (order->screenful)
        queue->rendered(order->index, order->screenful, queue->data);
}

static void start(TnThumbnailQueue *queue, Order *order)
{
    static const TnErrandKind RENDER = {render, on_rendered, free_order, G_PRIORITY_DEFAULT_IDLE};
    order->shot.subject = tn_subject_new(&order->topic, NULL);
    if (!order->shot.subject) {
        free_order(order);
        return;
    }
    tn_shot_aim_at_middle(&order->shot, &order->tile, queue->side);
    order->cache = tn_shot_cache_for(order->shot.subject, &queue->cache, CACHE_BYTES);
    queue->errand = tn_errand_start(&RENDER, order);
}

static gboolean take_turn(gpointer data)
{
    TnThumbnailQueue *queue = data;
    queue->timer = 0;
    bool gives_way = tn_previews_are_busy() && queue->pauses < MOST_PAUSES;
    queue->pauses = gives_way ? queue->pauses + 1 : 0;
    if (!gives_way)
        start(queue, g_queue_pop_head(&queue->orders));
    await_turn(queue, gives_way ? PAUSE_MS : 0);
    return G_SOURCE_REMOVE;
}

TnThumbnailQueue *tn_thumbnail_queue_new(int side, TnThumbnailRendered rendered, void *data)
{
    TnThumbnailQueue *queue = g_new(TnThumbnailQueue, 1);
    *queue = (TnThumbnailQueue){side, rendered, data, .orders = G_QUEUE_INIT};
    return queue;
}

static GList *find_order(const TnThumbnailQueue *queue, int index)
{
    GList *link = queue->orders.head;
    while (link && ((const Order *)link->data)->index != index)
        link = link->next;
    return link;
}

void tn_thumbnail_queue_add(TnThumbnailQueue *queue, int index, const TnTopic *topic,
                            const TnFrame *tile)
{
    Order *order = g_new(Order, 1);
    *order = (Order){queue, index, tn_recipe_copy(topic->recipe), *topic, .tile = *tile};
    order->topic.recipe = order->recipe;
    if (topic->inputs)
        tn_inputs_ref(topic->inputs);
    GList *older = find_order(queue, index);
    if (older) {
        free_order(older->data);
        older->data = order;
    } else {
        g_queue_push_tail(&queue->orders, order);
    }
    await_turn(queue, 0);
}

void tn_thumbnail_queue_hurry(TnThumbnailQueue *queue, int index)
{
    GList *link = find_order(queue, index);
    if (link) {
        g_queue_unlink(&queue->orders, link);
        g_queue_push_head_link(&queue->orders, link);
    }
}

void tn_thumbnail_queue_cancel(TnThumbnailQueue *queue)
{
    g_queue_clear_full(&queue->orders, free_order);
    g_clear_handle_id(&queue->timer, g_source_remove);
    g_clear_pointer(&queue->errand, tn_errand_abandon);
}

void tn_thumbnail_queue_free(TnThumbnailQueue *queue)
{
    tn_thumbnail_queue_cancel(queue);
    g_clear_pointer(&queue->cache, tn_shot_cache_unref);
    g_free(queue);
}
