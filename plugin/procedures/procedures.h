/* What each procedure does. procedure-table.c declares their arguments. */
#ifndef TN_PROCEDURES_H
#define TN_PROCEDURES_H

#include "plugin/host/gimp-calls.h"

enum { TN_MAX_ARGUMENTS = 9 };

/* The default of an argument whose setting follows other settings. */
enum { TN_AUTOMATIC = -99 };

typedef struct {
    const char *text; /* NULL for a number */
    double number;
} TnValue;

typedef struct {
    GimpRunMode mode;
    TnImage image;      /* TN_NONE if the procedure takes none */
    TnItem drawable;    /* the first, if GIMP 3 gave several */
    int drawable_count; /* 1 in GIMP 2.10 */
    GFile *file;        /* for Export As */
    /* The table's own arguments, in its order. */
    TnValue values[TN_MAX_ARGUMENTS];
    TnImage made_image;
    TnItem made_layer;
} TnCall;

/* False with no error means that the user canceled. */
typedef bool TnRun(TnCall *call, GError **error);

TnRun tn_run_noise, tn_run_basic, tn_run_slices, tn_run_material, tn_run_update;
TnRun tn_run_export, tn_run_export_as, tn_run_export_material, tn_run_export_material_again;
TnRun tn_run_split_atlas;

/* The settings that plug-in-tilenoise-basic takes. */
extern const char *const tn_basic_keys[TN_MAX_ARGUMENTS];

#endif
