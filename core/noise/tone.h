/* A field with its range and tone: from raw values to those from 0 to 1. */
#ifndef TN_TONE_H
#define TN_TONE_H

#include "core/noise/field.h"
#include "core/noise/spline.h"

/* Plain data, which may be copied. */
typedef struct {
    TnField field;
    TnTone tone;
    TnSpline evening, curve; /* after the range, and after the levels */
    bool vector;             /* the tone is for curl's three parts, not for its length */
} TnToned;

/* Fits the range, if the noise asks for that. False if memory runs out or `parallel` gives up. */
bool tn_toned_init(TnToned *toned, const TnNoise *noise, const TnFrame *frame, bool vector,
                   const TnParallelFor *parallel);

/* For range=full: the least and greatest that the field rendered. */
void tn_toned_set_extent(TnToned *toned, float min, float max);

/* Tones what the field rendered. With type=none there is no range step, so any values will do. */
void tn_toned_apply(const TnToned *toned, const TnWindow *window, TnPlane *plane);

#endif
