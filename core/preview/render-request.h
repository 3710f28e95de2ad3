/* A request to render a resolved view: at what size, and which box of the tile. */
#ifndef TN_RENDER_REQUEST_H
#define TN_RENDER_REQUEST_H

#include "core/preview/resolved-view.h"

typedef struct {
    TnResolvedView *view;
    TnFrame frame;
    TnBox box; /* no larger than the frame; it wraps around the edges */
} TnRenderRequest;

/* How tiles lie on the screen. */
typedef struct {
    int width, height;           /* of all that is visible */
    int tile_width, tile_height; /* of one tile */
    int period_x, period_y;      /* of the request's box, which repeats to fill what is visible */
} TnLayout;

typedef struct {
    int width, height; /* in device pixels */
    int tiles;         /* along each side */
    bool actual_size;  /* one pixel of the tile to one of the screen, instead of fitted */
} TnViewport;

/* A copy has a reference of its own to the resolved view, which clearing drops. */
TnRenderRequest tn_render_request_copy(const TnRenderRequest *request);
void tn_render_request_clear(TnRenderRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnRenderRequest, tn_render_request_clear)

/* For a flat view of a tile of the size that OK renders. */
TnLayout tn_layout(const TnFrame *tile, const TnViewport *viewport);

/* Sets the frame and the box to suit the resolved view. A tile is never rendered larger than it is,
 * so a small one shows its real pixels. */
void tn_render_request_fit(TnRenderRequest *request, const TnFrame *tile, int slice,
                           const TnViewport *viewport);

/* The same, for the tile's middle square, `side` pixels wide at most. */
void tn_render_request_fit_middle(TnRenderRequest *request, const TnFrame *tile, int side);

/* The side of a square that has at least as many samples. */
int tn_render_request_side(const TnRenderRequest *request);

/* The same view as a draft, whose tn_render_request_side() is about `side` at most. It borrows the
 * resolved view.
 */
TnRenderRequest tn_render_request_draft(const TnRenderRequest *request, int side);

/* True if the two can use the same plans. */
bool tn_render_request_shares_plans(const TnRenderRequest *a, const TnRenderRequest *b);

bool tn_render_request_equal(const TnRenderRequest *a, const TnRenderRequest *b);

#endif
