/* The table of export targets: the files that each engine wants of a material. */
#ifndef TN_TARGETS_H
#define TN_TARGETS_H

#include "core/surface/plan.h"

#include <glib.h>

typedef struct {
    const char *suffix; /* the file is NAME_suffix.png */
    TnMap map;
    int usual_bits;
} TnTargetFile;

typedef struct {
    const char *name;  /* for --target */
    const char *label; /* for artists, untranslated */
    /* NULL after the last. An emission file is left out if nothing glows. */
    const TnTargetFile *files[TN_MAX_MAPS + 1];
    bool follows_recipe; /* green points as the recipe has it, whatever y_axis says */
    TnYAxis y_axis;
    bool has_gltf;
} TnTarget;

/* The first is the default. */
const TnTarget *tn_targets(int *count);
/* In any letter case. NULL if there is none. */
const TnTarget *tn_target_named(const char *name);
/* "maps, gltf, ..." */
char *tn_target_list(void);

#endif
