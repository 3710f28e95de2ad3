/* What the preview's tests share. */
#ifndef TN_TEST_SHOTS_H
#define TN_TEST_SHOTS_H

#include "ui/preview/picture.h"

/* Three layers, of which the last is masked by the first's height and has every map. */
#define LAYERED                                                                                    \
    "relief=0.03 [stones] combine=stones frequency=4 height=0..0.8 gradient=0:#444,1:#998 "        \
    "[grain] type=perlin frequency=12 height=-0.1..0.1 per-cell=stones "                           \
    "[rust] type=billow mask=-height*self mask-high=0.5 gradient=0:#310,1:#c60 metallic=1 "        \
    "roughness=0.2..0.9 glow=0..0.5 "

TnRecipe *parse(const char *text);

/* `topic` needs no recipe or destination. */
TnShot shoot(const char *text, TnTopic topic, TnFrame tile, int slice, TnViewport viewport);
TnShot shoot_square(const char *text, int show, int side);

/* The recipe's own map at 8 bits, straight from the core. Free it with g_free(). */
guint8 *render_tile(const char *text, const TnFrame *frame, int slice, size_t *channels);

/* The screenful must be the shot's box of the recipe's own gray or color map, or one of its four
 * noises. */
void assert_shows(const TnScreenful *screenful, const TnShot *shot, const char *text);

void assert_same(const TnScreenful *a, const TnScreenful *b);

/* Renders it with no cache, on one thread. */
TnPicture *develop(const TnShot *shot);

#endif
