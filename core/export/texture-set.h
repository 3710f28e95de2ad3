/* Works out the files that a material's export stands for, from its request and its target. */
#ifndef TN_TEXTURE_SET_H
#define TN_TEXTURE_SET_H

#include "core/export/material.h"

typedef struct {
    const TnTarget *target;
    char *prefix; /* the folder as it was typed, with its separator; may be empty */
    char *name;
    double relief;
    TnAlphaCounts alpha_counts; /* of the base color, once it is written */
    char *software;             /* what each picture says wrote it: see leftovers.h */

    int count; /* of pictures */
    const TnTargetFile *files[TN_MAX_MAPS];
    TnMap maps[TN_MAX_MAPS];
    TnYAxis y_axes[TN_MAX_MAPS];
    TnExport pictures[TN_MAX_MAPS];

    const char *material_path;             /* the .gltf or .tres, or NULL */
    const char *import_paths[TN_MAX_MAPS]; /* each picture's .import, or NULL */
    GPtrArray *paths;                      /* owns all the paths; the pictures come first */
} TnTextureSet;

bool tn_texture_set_init(TnTextureSet *set, const TnMaterialExport *request, GError **error);
void tn_texture_set_clear(TnTextureSet *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnTextureSet, tn_texture_set_clear)

/* What an engine's material takes a picture for. */
typedef enum {
    TN_SLOT_BASE_COLOR,
    TN_SLOT_NORMAL,
    TN_SLOT_ORM,
    TN_SLOT_HEIGHT,
    TN_SLOT_EMISSION,
    TN_SLOT_COUNT,
} TnTextureSlot;

/* The index of the first picture that fits, or -1. */
int tn_texture_set_find(const TnTextureSet *set, TnTextureSlot slot);
typedef enum { TN_ALPHA_OPAQUE, TN_ALPHA_CUT_OUT, TN_ALPHA_BLEND } TnAlphaMode;

/* How an engine should draw the base color's alpha. Ask once the pictures are written. */
TnAlphaMode tn_texture_set_alpha_mode(const TnTextureSet *set);

/* A picture's path from the set's folder. */
const char *tn_texture_set_relative_path(const TnTextureSet *set, int index);

#endif
