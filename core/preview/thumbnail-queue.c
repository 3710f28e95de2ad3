/* The queue of thumbnails to render. Each runs in a GTask when the main preview is idle. */
#include "core/preview/thumbnail-queue.h"

#include "core/preview/debounce.h"
#include "core/preview/preview.h"
#include "core/preview/render-result.h"
#include "core/preview/scene/flat.h"

enum {
    /* Microseconds. The real plan costs about a hundred times what the draft one does. */
    CHEAP_DRAFT_PLAN = 2000,
    /* A thumbnail waits for a busy preview, but only this long. */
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
    GCancellable *running; /* of the item in progress, or NULL */
    TnDebounce next;
    int pauses;
};

typedef struct {
    TnThumbnailQueue *queue;
    int index;
    TnRecipe *recipe; /* the view request's */
    TnViewRequest view_request;
    TnFrame tile;
    /* Set when it starts: */
    TnRenderRequest request;
    TnPreviewCache *cache;
    TnFramebuffer *framebuffer;
} Item;

static void free_item(void *data)
{
    Item *item = data;
    tn_recipe_free(item->recipe);
    tn_settings_unref(item->view_request.settings);
    g_clear_pointer(&item->view_request.inputs, tn_inputs_unref);
    tn_render_request_clear(&item->request);
    g_clear_pointer(&item->cache, tn_preview_cache_unref);
    g_free(item->framebuffer);
    g_free(item);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Item, free_item)

/* A draft's contrast is a little off, so it is used only where the real plan is slow. */
static TnRenderResult *render_maps(const Item *item, const TnJob *job)
{
    const TnRenderRequest *request = &item->request;
    TnRenderRequest draft = tn_render_request_draft(request, tn_render_request_side(request));
    gint64 allowed = (gint64)CHEAP_DRAFT_PLAN * request->view->settings->layer_count;
    gint64 start = g_get_monotonic_time();
    g_autoptr(TnPreviewPlans) plans = tn_preview_plans_new(&draft, NULL, job, NULL);
    if (plans && g_get_monotonic_time() - start < allowed) {
        tn_preview_plans_unref(plans);
        plans = tn_preview_plans_new(request, item->cache, job, NULL);
    }
    return plans ? tn_render_result_new(request, plans, job, NULL) : NULL;
}

static void render(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                   GCancellable *cancellable)
{
    Item *item = data;
    TnJob job = {.threads = 1, .cancellable = cancellable};
    g_autoptr(TnRenderResult) result = render_maps(item, &job);
    if (result && result->material)
        item->framebuffer = tn_draw_flat(result->material, TN_LIGHT_DEFAULT, &job);
    else if (result)
        item->framebuffer = g_steal_pointer(&result->map);
    g_task_return_boolean(task, TRUE);
}

static void start_next(gpointer data);

static void schedule_next(TnThumbnailQueue *queue, guint milliseconds)
{
    if (!queue->running && !tn_debounce_is_pending(&queue->next) &&
        !g_queue_is_empty(&queue->items))
        tn_debounce(&queue->next, milliseconds, start_next, queue);
}

static void on_rendered(G_GNUC_UNUSED GObject *source, GAsyncResult *task, gpointer data)
{
    g_autoptr(Item) item = data;
    if (!g_task_propagate_boolean(G_TASK(task), NULL))
        return; /* cancelled, and the queue may be gone */
    TnThumbnailQueue *queue = item->queue;
    g_clear_object(&queue->running);
    schedule_next(queue, 0);
    if (item->framebuffer)
        queue->rendered(item->index, item->framebuffer, queue->data);
}

static void start(TnThumbnailQueue *queue, Item *item)
{
    item->request.view = tn_resolved_view_new(&item->view_request, NULL);
    if (!item->request.view) {
        free_item(item);
        return;
    }
    tn_render_request_fit_middle(&item->request, &item->tile, queue->side);
    item->cache = tn_preview_cache_for(item->request.view, &queue->cache, CACHE_BYTES);
    queue->running = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, queue->running, on_rendered, item);
    g_task_set_task_data(task, item, NULL);
    g_task_set_priority(task, G_PRIORITY_DEFAULT_IDLE);
    g_task_run_in_thread(task, render);
}

static void start_next(gpointer data)
{
    TnThumbnailQueue *queue = data;
    bool waits = tn_previews_are_busy() && queue->pauses < MAX_PAUSES;
    queue->pauses = waits ? queue->pauses + 1 : 0;
    if (!waits)
        start(queue, g_queue_pop_head(&queue->items));
    schedule_next(queue, waits ? PAUSE_MS : 0);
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
    if (view_request->settings)
        tn_settings_ref(view_request->settings);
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
    tn_debounce_cancel(&queue->next);
    g_cancellable_cancel(queue->running);
    g_clear_object(&queue->running);
}

void tn_thumbnail_queue_free(TnThumbnailQueue *queue)
{
    tn_thumbnail_queue_cancel(queue);
    g_clear_pointer(&queue->cache, tn_preview_cache_unref);
    g_free(queue);
}
