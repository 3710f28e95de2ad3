/* Works out the size and the box to render, for a viewport, a thumbnail or a draft. */
#include "core/preview/render-request.h"

#include <math.h>
#include <string.h>

enum { CLOUD_SIDE = 128 };

/* A tile that is more oblong than this is seen more coarsely, so that its plan stays small. */
enum { MAX_ASPECT = 16, MAX_SOLID_ASPECT = 4 };

TnRenderRequest tn_render_request_copy(const TnRenderRequest *request)
{
    return (TnRenderRequest){tn_resolved_view_ref(request->view), request->frame, request->box};
}

void tn_render_request_clear(TnRenderRequest *request)
{
    g_clear_pointer(&request->view, tn_resolved_view_unref);
}

static int scaled(int length, double scale)
{
    return MAX(1, (int)lround(length * scale));
}

static void shrink_frame(TnFrame *frame, double scale)
{
    if (frame->aspect == 0)
        frame->aspect = (double)frame->height / frame->width;
    frame->width = scaled(frame->width, scale);
    frame->height = scaled(frame->height, scale);
}

/* Where the view starts along one axis. If the tiles do not all fit, it looks at the middle of a
 * single tile, or else at the place where tiles meet. */
static int view_start(int side, int tiles, int visible)
{
    int middle = tiles == 1 ? side / 2 : side;
    return CLAMP(middle - visible / 2, 0, side * tiles - visible) % side;
}

static double scale_to_fit(const TnFrame *tile, int width, int height)
{
    return MIN((double)width / tile->width, (double)height / tile->height);
}

static double scale_of(const TnFrame *tile, const TnViewport *viewport)
{
    int tiles = viewport->tiles;
    return viewport->actual_size
               ? 1
               : scale_to_fit(tile, viewport->width / tiles, viewport->height / tiles);
}

TnLayout tn_layout(const TnFrame *tile, const TnViewport *viewport)
{
    double scale = scale_of(tile, viewport);
    TnLayout layout = {.tile_width = scaled(tile->width, scale),
                       .tile_height = scaled(tile->height, scale)};
    layout.width = CLAMP(viewport->width, 1, layout.tile_width * viewport->tiles);
    layout.height = CLAMP(viewport->height, 1, layout.tile_height * viewport->tiles);
    layout.period_x = MIN(layout.width, layout.tile_width);
    layout.period_y = MIN(layout.height, layout.tile_height);
    return layout;
}

static void fit_at_all(TnRenderRequest *request, const TnFrame *tile, int slice, double scale)
{
    request->frame = *tile;
    if (scale < 1)
        shrink_frame(&request->frame, scale);
    request->box = (TnBox){0, 0, request->frame.width, request->frame.height, slice};
}

/* A single picture counts as one slice of a cube. */
static void fit_at_volume(TnRenderRequest *request, const TnFrame *tile)
{
    int depth = tile->depth ? tile->depth : MAX(tile->width, tile->height);
    double scale = MIN(scale_to_fit(tile, CLOUD_SIDE, CLOUD_SIDE), (double)CLOUD_SIDE / depth);
    fit_at_all(request, tile, 0, scale);
    request->frame.depth = scaled(depth, MIN(scale, 1));
}

void tn_render_request_fit(TnRenderRequest *request, const TnFrame *tile, int slice,
                           const TnViewport *viewport)
{
    if (request->view->kind == TN_VIEW_VOLUME) {
        fit_at_volume(request, tile);
    } else if (request->view->kind == TN_VIEW_SOLID) {
        /* A globe is wrapped once, and so is seen larger. */
        bool globe = request->view->settings->projection == TN_PROJECTION_SPHERE;
        int side = MIN(viewport->width, viewport->height);
        fit_at_all(request, tile, slice,
                   scale_to_fit(tile, globe ? 2 * side : side, side * MAX_SOLID_ASPECT));
    } else {
        fit_at_all(request, tile, slice, scale_of(tile, viewport));
        TnLayout layout = tn_layout(tile, viewport);
        if (viewport->actual_size)
            request->box = (TnBox){view_start(tile->width, viewport->tiles, layout.width),
                                   view_start(tile->height, viewport->tiles, layout.height),
                                   layout.period_x, layout.period_y, slice};
    }
}

void tn_render_request_fit_middle(TnRenderRequest *request, const TnFrame *tile, int side)
{
    bool wide = tile->width > tile->height;
    fit_at_all(
        request, tile, 0,
        scale_to_fit(tile, wide ? side * MAX_ASPECT : side, wide ? side : side * MAX_ASPECT));
    const TnFrame *frame = &request->frame;
    int square = MIN(frame->width, frame->height);
    request->box =
        (TnBox){(frame->width - square) / 2, (frame->height - square) / 2, square, square, 0};
}

int tn_render_request_side(const TnRenderRequest *request)
{
    int side = MAX(request->box.width, request->box.height);
    return request->view->kind == TN_VIEW_VOLUME ? (int)(side * sqrt(request->frame.depth)) : side;
}

TnRenderRequest tn_render_request_draft(const TnRenderRequest *request, int side)
{
    TnRenderRequest draft = *request;
    draft.frame.draft = true;
    double scale = (double)side / tn_render_request_side(request);
    if (scale >= 1)
        return draft;
    if (request->view->kind == TN_VIEW_VOLUME) {
        scale = cbrt(scale * scale);
        draft.frame.depth = scaled(request->frame.depth, scale);
    }
    shrink_frame(&draft.frame, scale);
    draft.box.x = (int)(request->box.x * scale) % draft.frame.width;
    draft.box.y = (int)(request->box.y * scale) % draft.frame.height;
    draft.box.width = scaled(request->box.width, scale);
    draft.box.height = scaled(request->box.height, scale);
    return draft;
}

bool tn_render_request_shares_plans(const TnRenderRequest *a, const TnRenderRequest *b)
{
    return a->frame.width == b->frame.width && a->frame.height == b->frame.height &&
           a->frame.depth == b->frame.depth && a->frame.aspect == b->frame.aspect &&
           a->frame.draft == b->frame.draft && tn_resolved_view_equal(a->view, b->view);
}

bool tn_render_request_equal(const TnRenderRequest *a, const TnRenderRequest *b)
{
    return tn_render_request_shares_plans(a, b) && memcmp(&a->box, &b->box, sizeof a->box) == 0;
}
