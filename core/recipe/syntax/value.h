/* One setting's value, to and from text. Private to core/recipe. */
#ifndef TN_VALUE_H
#define TN_VALUE_H

#include "core/recipe/schema/table.h"

/* The layers that a signal may name, bottom first, and the one that reads it. */
typedef struct {
    int count, reader;
    size_t
        group_length; /* of the start of the reader's path that names its group, with the slash */
    const char *names[TN_MAX_RECIPE_LAYERS];
} TnReader;

/* Room for the value of any compound kind. All zero is none. */
typedef union {
    TnGradient gradient;
    TnCurve curve;
    TnSpan span;
    TnSignal signals[TN_MAX_MASK_SIGNALS];
    TnPack pack;
    TnTint tint;
    char name[TN_MAX_LAYER_NAME + 1];
} TnCompound;

/* A value that is being read. */
typedef struct {
    const TnSetting *setting;
    const char *shown_key; /* what messages call the setting */
    const TnReader *reader;
    GError **error;
} TnReading;

bool tn_number_check(const TnReading *reading, double value);
bool tn_number_read(const TnReading *reading, const char *text, double *value);
char *tn_number_write(const TnSetting *setting, double value);

size_t tn_compound_size(TnKind kind);
bool tn_compound_is_none(TnKind kind, const void *value);
bool tn_kind_has_signals(TnKind kind);
/* Lists the signals in a value that name a layer, and returns their count. */
enum { TN_MAX_SIGNALS = 4 };
int tn_compound_signals(TnKind kind, TnCompound *value, TnSignal *signals[TN_MAX_SIGNALS]);
bool tn_compound_read(const TnReading *reading, const char *text, TnCompound *value);
char *tn_compound_write(TnKind kind, const void *value, const TnReader *reader);

#define TN_DIAL_PREFIX "dial:"

/* A TnJoiners for recipes. */
const char *tn_value_joiners(const char *key);

/* What a recipe may say, translated. */
char *tn_value_describe(const TnSetting *setting);

#endif
