/* The keys under which a plan's results are kept. Each covers just what its result depends on, so
 * that a new color, say, leaves every noise and height in the cache. */
#ifndef TN_KEYS_H
#define TN_KEYS_H

#include "core/surface/plan/planned.h"

#define TN_KEY_ADD(key, value) tn_key_add(key, &(value), sizeof(value))

TnKey tn_noise_key(const TnNoise *noise, const TnFrame *frame);
TnKey tn_signal_key(const TnPlan *plan, int reader, TnSignal signal);
TnKey tn_window_key(TnKey key, const TnWindow *window);

/* The same noise with its range, and none of the tone that follows. */
TnNoise tn_noise_without_tone(const TnNoise *noise);

/* Sets the layers' keys and the heights'. `extent` may be NULL. */
void tn_plan_set_keys(TnPlan *plan, const TnExtent *extent);

#endif
