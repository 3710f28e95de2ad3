/* The preview without its widgets: a renderer whose results go to a viewport shader. Call it on the
 * main thread; no call blocks. */
#ifndef TN_PREVIEW_H
#define TN_PREVIEW_H

#include "core/preview/render-request.h"
#include "core/preview/scene/framebuffer.h"

typedef struct TnPreview TnPreview;

/* The newest pixels. */
typedef struct {
    TnFramebuffer *framebuffer; /* NULL until the first arrive */
    TnSceneShape shape;         /* if flat, it shows part of the tile; if not, the whole scene */
    bool draft;
} TnPreviewImage;

/* Called in the default main context, when the image has changed or the work has ended. */
typedef void (*TnPreviewChanged)(const GError *error, void *data);

TnPreview *tn_preview_new(TnPreviewChanged changed, void *data);

typedef enum {
    TN_PLAYBACK_STILL,
    TN_PLAYBACK_PLAYING,    /* nothing is shaded at full quality */
    TN_PLAYBACK_NEXT_FRAME, /* the same, and no drafts: a slow recipe plays slowly rather than
                             * coarsely
                             */
} TnPlayback;

/* Does only what differs from the last call. */
void tn_preview_show(TnPreview *preview, const TnRenderRequest *request, const TnScene *scene,
                     TnPlayback playback);

const TnPreviewImage *tn_preview_image(const TnPreview *preview);

/* False once the final image has arrived. */
bool tn_preview_is_busy(const TnPreview *preview);

/* Whether any preview is, so that thumbnails can wait. */
bool tn_previews_are_busy(void);

/* No callback runs after this. */
void tn_preview_free(TnPreview *preview);

#endif
