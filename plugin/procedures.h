/* What each PDB procedure does. main.c declares their arguments. */
#ifndef TN_PROCEDURES_H
#define TN_PROCEDURES_H

#include "plugin/host.h"

typedef struct {
    GimpRunMode mode;
    const GimpParam *arguments; /* after the run mode; those that a menu leaves out are zero */
    gint32 made;                /* the image or layer to return */
} TnCall;

/* False with no error means that the user canceled. */
typedef bool TnProcedure(TnCall *call, GError **error);

TnProcedure tn_run_noise, tn_run_basic, tn_run_slices, tn_run_material;
TnProcedure tn_run_export, tn_run_split_atlas;

/* The settings that plug-in-tilenoise-basic takes after the image and the drawable. */
enum { TN_BASIC_COUNT = 9 };
extern const char *const tn_basic_keys[TN_BASIC_COUNT];

#endif
