/* Writes a material as the set of files that an export target wants: all of them, or none. */
#ifndef TN_EXPORT_MATERIAL_H
#define TN_EXPORT_MATERIAL_H

#include "core/export/channel-pack.h"
#include "core/export/export.h"
#include "core/export/targets.h"

typedef struct {
    const char *path;       /* DIR/NAME. A ".png" or ".gltf" at its end is dropped */
    const TnTarget *target; /* NULL for the default */
    int width, height;
    int bits;           /* 8 or 16; 0 for each file's usual */
    bool glows;         /* so there is an emission file */
    const char *recipe; /* kept in each file; may be NULL */
} TnMaterialExport;

/* A target by its name, or a refusal that lists them. */
const TnTarget *tn_target_find(const char *name, GError **error);

/* Whether an enabled layer sets a glow. */
bool tn_material_glows(const TnSettings *settings);

/* Refuses what cannot be written, and touches no file. The calls below take a checked request. */
bool tn_material_export_check(const TnMaterialExport *request, GError **error);
/* The set's files. Free with g_strfreev(). */
char **tn_material_export_paths(const TnMaterialExport *request);
/* Fails if a file could not be made, and leaves nothing. Call it before a plan is made. */
bool tn_material_export_probe(const TnMaterialExport *request, GError **error);

/* From a recipe, in one pass: the plan that has the target's maps, and then its files. */
TnPlan *tn_material_export_prepare(const TnMaterialExport *request, const TnSettings *settings,
                                   TnSimd simd, const TnJob *job, GError **error);
bool tn_material_export_plan(const TnMaterialExport *request, const TnPlan *plan, const TnJob *job,
                             GError **error);

/* From finished maps, whose normals have their green as `y_axis` says. The reader is asked for
 * TN_OUTPUT_COLOR, GRAY, NORMAL, OCCLUSION, ROUGHNESS, METALLIC, and EMISSION if it glows. */
bool tn_material_export_reader(const TnMaterialExport *request, TnMapReader reader,
                               void *reader_data, TnYAxis y_axis, const TnJob *job, GError **error);

#endif
