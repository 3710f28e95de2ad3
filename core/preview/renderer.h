/* Renders the preview off the main thread. A new request cancels older work, and a slow one gives
 * low-resolution drafts first. No call blocks. */
#ifndef TN_RENDERER_H
#define TN_RENDERER_H

#include "core/preview/render-result.h"

typedef struct TnRenderer TnRenderer;

/* Runs in the default main context, and takes ownership of the result. It is NULL if `error` is
 * set. `finished` says that nothing more will come for the requests asked for so far. */
typedef void (*TnResultReady)(TnRenderResult *result, const GError *error, bool finished,
                              void *data);

TnRenderer *tn_renderer_new(TnResultReady ready, void *data);

/* Without `drafts`, only the finished picture comes, which suits the frames of an animation. */
void tn_renderer_request(TnRenderer *renderer, const TnRenderRequest *request, bool drafts);

/* Nothing is delivered after this. Work that cannot be cancelled ends by itself. */
void tn_renderer_close(TnRenderer *renderer);

#endif
