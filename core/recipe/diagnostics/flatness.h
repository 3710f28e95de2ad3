/* Whether a picture is all one value, judged from a small render. Private to core/recipe. */
#ifndef TN_FLATNESS_H
#define TN_FLATNESS_H

#include "core/surface/plan.h"

/* False too if it cannot be told: a layer reads an input, or memory runs out. */
bool tn_is_flat(const TnSettings *settings, const TnFrame *frame);

#endif
