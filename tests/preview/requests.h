/* Helpers for the preview's tests: they make render requests and check the results. */
#ifndef TN_REQUESTS_H
#define TN_REQUESTS_H

#include "core/preview/render-result.h"

/* Three layers, of which the last is masked by the first's height and has every map. */
#define LAYERED                                                                                    \
    "relief=0.03 [stones] combine=stones frequency=4 height=0..0.8 gradient=0:#444,1:#998 "        \
    "[grain] type=perlin frequency=12 height=-0.1..0.1 per-cell=stones "                           \
    "[rust] type=billow mask=-height*self mask-high=0.5 gradient=0:#310,1:#c60 metallic=1 "        \
    "roughness=0.2..0.9 glow=0..0.5 "

TnRecipe *parse(const char *text);

/* `view_request` needs no recipe or destination. */
TnRenderRequest make_request(const char *text, TnViewRequest view_request, TnFrame tile, int slice,
                             TnViewport viewport);
TnRenderRequest make_square_request(const char *text, int show, int side);

/* The recipe's own map at 8 bits, straight from the core. Free it with g_free(). */
guint8 *render_tile(const char *text, const TnFrame *frame, int slice, size_t *channels);

/* The framebuffer must be the request's box of the recipe's own gray or color map, or one of its
 * four noises. */
void assert_shows(const TnFramebuffer *framebuffer, const TnRenderRequest *request,
                  const char *text);

void assert_same(const TnFramebuffer *a, const TnFramebuffer *b);

/* Renders it with no cache, on one thread. */
TnRenderResult *render_request(const TnRenderRequest *request);

#endif
