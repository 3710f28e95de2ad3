/* Renders thumbnails of recipes, one at a time on one core, while the main preview is idle. Call it
 * on the main thread; no call blocks. */
#ifndef TN_THUMBNAIL_QUEUE_H
#define TN_THUMBNAIL_QUEUE_H

#include "core/preview/scene/framebuffer.h"
#include "core/preview/view-request.h"

typedef struct TnThumbnailQueue TnThumbnailQueue;

/* The framebuffer is square, and lasts only for the call. */
typedef void (*TnThumbnailRendered)(int index, const TnFramebuffer *framebuffer, void *data);

TnThumbnailQueue *tn_thumbnail_queue_new(int side, TnThumbnailRendered rendered, void *data);

/* thumbnails.h explains these. */
void tn_thumbnail_queue_add(TnThumbnailQueue *queue, int index, const TnViewRequest *view_request,
                            const TnFrame *tile);
void tn_thumbnail_queue_hurry(TnThumbnailQueue *queue, int index);
void tn_thumbnail_queue_cancel(TnThumbnailQueue *queue);
void tn_thumbnail_queue_free(TnThumbnailQueue *queue);

#endif
