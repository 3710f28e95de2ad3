/* Where a shape or a ramp lies in the picture, and the settings that put it elsewhere. Lengths are
 * in widths of the tile from its top left corner, and angles in degrees, counterclockwise. */
#ifndef TN_GRIPS_H
#define TN_GRIPS_H

#include "core/noise/noise.h"
#include "core/recipe/recipe.h"

typedef enum {
    TN_GRIP_MIDDLE, /* moves it */
    TN_GRIP_LENGTH, /* turns and sizes it */
    TN_GRIP_WIDTH,  /* a shape's other size */
} TnGrip;

enum { TN_MAX_GRIPS = TN_GRIP_WIDTH + 1 };

typedef struct {
    int count;
    double at[TN_MAX_GRIPS][2];
    double period[2]; /* it repeats this far to the right and down; 0 if it does not */
} TnGrips;

/* False if the layer is no shape or ramp, or lies in another's cells. */
bool tn_grips_of(const TnSettings *settings, int layer, const TnFrame *frame, TnGrips *grips);

/* Changes `recipe` so that the grip moves by `by`. `settings` are the recipe's. */
bool tn_grips_drag(TnRecipe *recipe, const TnSettings *settings, int layer, const TnFrame *frame,
                   TnGrip grip, const double by[2], GError **error);

#endif
