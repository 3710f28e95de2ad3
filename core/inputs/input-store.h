/* What TnInputs holds. Private to this folder. */
#ifndef TN_INPUT_STORE_H
#define TN_INPUT_STORE_H

#include "core/inputs/inputs.h"

/* One channel of one picture. It owns its values. */
typedef struct {
    TnInput input;
    bool misses_shape;
} TnStoredInput;

struct TnInputs {
    TnInputSource source;
    GHashTable *stored; /* from "PICTURE:CHANNEL" to a TnStoredInput */
};

#endif
