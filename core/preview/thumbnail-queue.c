#include "core/preview/thumbnail-queue.h"

#include "core/preview/errand.h"
#include "core/preview/preview.h"
#include "core/preview/render-result.h"
#include "core/preview/scene/flat.h"

enum {
    /* Microseconds. The real plan costs about a hundred times what the draft one does. */
    CHEAP_DRAFT_PLAN = 2000,
    /* A preview that plays, or takes minutes, still lets a thumbnail by now and then. */
    PAUSE_MS = 40,
    MAX_PAUSES = 10,
};

static const size_t CACHE_BYTES = (size_t)16 << 20;

struct TnThumbnailQueue {
    int side;
    TnThumbnailRendered rendered;
    void *data;
    GQueue items;
    TnPreviewCache *cache;
    TnErrand *errand;
    guint timer;
    int pauses;
};

typedef struct {
    TnThumbnailQueue *queue;
    int index;
    TnRecipe *recipe; /* the view request's */
    TnViewRequest view_request;
    TnFrame tile;
    /* Once its turn has come: */
    TnRenderRequest request;
    TnPreviewCache *cache;
    TnFramebuffer *framebuffer;
} Item;

static void free_item(void *data)
{
    Item *item = data;
    tn_recipe_free(item->recipe);
    g_clear_pointer(&item->view_request.inputs, tn_inputs_unref);
    tn_render_request_clear(&item->request);
    g_clear_pointer(&item->cache, tn_preview_cache_unref);
    g_free(item->framebuffer);
    g_free(item);
}

/* A draft's contrast is a little off, so it stands in only where the real plan is slow. */
static TnRenderResult *render_maps(const Item *item, const TnJob *job)
{
    const TnRenderRequest *request = &item->request;
    TnRenderRequest draft = tn_render_request_draft(request, tn_render_request_side(request));
    gint64 allowed = (gint64)CHEAP_DRAFT_PLAN * request->view->passes[TN_PASS_MAIN].layer_count;
    gint64 start = g_get_monotonic_time();
    g_autoptr(TnPreviewPlans) plans = tn_preview_plans_new(&draft, NULL, job, NULL);
    if (plans && g_get_monotonic_time() - start < allowed) {
        tn_preview_plans_unref(plans);
        plans = tn_preview_plans_new(request, item->cache, job, NULL);
    }
    return plans ? tn_render_result_new(request, plans, job, NULL) : NULL;
}

static void render(void *data, GCancellable *cancellable)
{
    Item *item = data;
    TnJob job = {.threads = 1, .cancellable = cancellable};
    g_autoptr(TnRenderResult) result = render_maps(item, &job);
    if (result && result->material)
        item->framebuffer = tn_draw_flat(result->material, TN_LIGHT_DEFAULT, &job);
    else if (result)
        item->framebuffer = g_steal_pointer(&result->map);
}

static gboolean start_next(gpointer data);

static void schedule_next(TnThumbnailQueue *queue, guint milliseconds)
{
    if (!queue->errand && !queue->timer && !g_queue_is_empty(&queue->items))
        queue->timer =
            g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, milliseconds, start_next, queue, NULL);
}

static void on_rendered(void *data)
{
    const Item *item = data;
    TnThumbnailQueue *queue = item->queue;
    queue->errand = NULL;
    schedule_next(queue, 0);
    if (item->framebuffer)
        queue->rendered(item->index, item->framebuffer, queue->data);
}

static void start(TnThumbnailQueue *queue, Item *item)
{
    static const TnErrandKind RENDER = {render, on_rendered, free_item, G_PRIORITY_DEFAULT_IDLE};
    item->request.view = tn_resolved_view_new(&item->view_request, NULL);
    if (!item->request.view) {
        free_item(item);
        return;
    }
    tn_render_request_fit_middle(&item->request, &item->tile, queue->side);
    item->cache = tn_preview_cache_for(item->request.view, &queue->cache, CACHE_BYTES);
    queue->errand = tn_errand_start(&RENDER, item);
}

static gboolean start_next(gpointer data)
{
    TnThumbnailQueue *queue = data;
    queue->timer = 0;
    bool gives_way = tn_previews_are_busy() && queue->pauses < MAX_PAUSES;
    queue->pauses = gives_way ? queue->pauses + 1 : 0;
    if (!gives_way)
        start(queue, g_queue_pop_head(&queue->items));
    schedule_next(queue, gives_way ? PAUSE_MS : 0);
    return G_SOURCE_REMOVE;
}

TnThumbnailQueue *tn_thumbnail_queue_new(int side, TnThumbnailRendered rendered, void *data)
{
    TnThumbnailQueue *queue = g_new(TnThumbnailQueue, 1);
    *queue = (TnThumbnailQueue){side, rendered, data, .items = G_QUEUE_INIT};
    return queue;
}

static GList *find_item(const TnThumbnailQueue *queue, int index)
{
    GList *link = queue->items.head;
    while (link && ((const Item *)link->data)->index != index)
        link = link->next;
    return link;
}

void tn_thumbnail_queue_add(TnThumbnailQueue *queue, int index, const TnViewRequest *view_request,
                            const TnFrame *tile)
{
    Item *item = g_new(Item, 1);
    *item =
        (Item){queue, index, tn_recipe_copy(view_request->recipe), *view_request, .tile = *tile};
    item->view_request.recipe = item->recipe;
    if (view_request->inputs)
        tn_inputs_ref(view_request->inputs);
    GList *older = find_item(queue, index);
    if (older) {
        free_item(older->data);
        older->data = item;
    } else {
        g_queue_push_tail(&queue->items, item);
    }
    schedule_next(queue, 0);
}

void tn_thumbnail_queue_hurry(TnThumbnailQueue *queue, int index)
{
    GList *link = find_item(queue, index);
    if (link) {
        g_queue_unlink(&queue->items, link);
        g_queue_push_head_link(&queue->items, link);
    }
}

void tn_thumbnail_queue_cancel(TnThumbnailQueue *queue)
{
    g_queue_clear_full(&queue->items, free_item);
    g_clear_handle_id(&queue->timer, g_source_remove);
    g_clear_pointer(&queue->errand, tn_errand_abandon);
}

void tn_thumbnail_queue_free(TnThumbnailQueue *queue)
{
    tn_thumbnail_queue_cancel(queue);
    g_clear_pointer(&queue->cache, tn_preview_cache_unref);
    g_free(queue);
}
