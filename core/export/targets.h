/* Export targets: the files that a pipeline wants of a material. Each is read from a key file,
 * whose syntax is in docs/targets.md. Call these on one thread. A target lasts as long as the
 * process. */
#ifndef TN_TARGETS_H
#define TN_TARGETS_H

#include "core/export/formats/format-table.h"
#include "core/surface/plan.h"

#include <glib.h>

/* What is written beside the pictures. */
typedef enum {
    TN_ENGINE_NONE,
    TN_ENGINE_GLTF,      /* NAME.gltf */
    TN_ENGINE_GODOT,     /* NAME.tres, and a .import for each picture */
    TN_ENGINE_TERRAIN3D, /* a .import for each picture */
} TnEngine;

typedef struct {
    char *pattern; /* its name, with no extension, and "/" after any folder */
    char *pack;    /* as text, since the signals that it may name are the recipe's */
    const TnFormat *format;
    int bits;        /* 0 for the usual */
    bool has_y_axis; /* if not, green points as the recipe says */
    TnYAxis y_axis;
    bool mipmaps; /* where the format holds them */
    bool always;  /* even if the material has nothing for it */
    int line, pack_line, bits_line;
} TnTargetFile;

typedef struct {
    /* What tn_target_find() finds it by, also in a later process: a word, or an absolute path. */
    char *name;
    char *label;   /* for artists, untranslated */
    char *path;    /* of its file; NULL if it is built in */
    char *text;    /* of its file */
    char *problem; /* why its file is broken, with the path and the line; else NULL */
    TnEngine engine;
    int engine_line;
    int file_count;
    TnTargetFile files[TN_MAX_MAPS];
} TnTarget;

/* tilenoise/targets in the user's configuration folder. */
char *tn_targets_folder(void);

/* The built-in targets, of which the first is the default; the user's own, broken ones too; then
 * the files that tn_target_find() has read. `count` may be NULL. */
const TnTarget *tn_targets(int *count);

/* A row of tn_targets(), by its name in any letter case, or by the path of its file. A broken or
 * unknown one is refused. */
const TnTarget *tn_target_find(const char *name, GError **error);

/* The format that a word such as "tif" or ".TIFF" names, if a material can be written in it. */
const TnFormat *tn_material_format_find(const char *word, GError **error);

/* Puts the target's file and the line before the error's message, and returns false. */
bool tn_prefix_target(const TnTarget *target, int line, GError **error);

#endif
