/* Writes a material as the set of files that an export target wants: all of them, or none.
 *
 * Fill a TnMaterialExport, check it and probe it. Then write it, from a plan or another origin. */
#ifndef TN_EXPORT_MATERIAL_H
#define TN_EXPORT_MATERIAL_H

#include "core/export/channel-pack.h"
#include "core/export/export.h"
#include "core/export/targets.h"
#include "core/recipe/recipe.h"

typedef struct {
    /* DIR/NAME. An extension such as ".dds" at its end means what `format` does. */
    const char *path;
    const TnTarget *target; /* NULL for the default */
    int width, height;
    int bits;               /* 0 for each file's own */
    const TnFormat *format; /* from tn_material_format_find(); NULL for each file's own */
    bool mipmaps;
    /* The material's recipe. It gives the depth, and the layers that a pack may name. */
    const TnRecipe *source;
    bool glows;         /* so there is an emission file */
    const char *recipe; /* the text that is kept in each file; NULL if it does not give them */
    /* The files that this export reads, which are no leftovers. Ends with NULL; may be NULL. */
    const char *const *inputs;
} TnMaterialExport;

/* Whether an enabled layer sets a glow. */
bool tn_material_glows(const TnSettings *settings);

/* Refuses what cannot be written, and touches no file. The calls below take a checked request. */
bool tn_material_export_check(const TnMaterialExport *request, GError **error);
/* The files that will be written. Free with g_strfreev(). */
char **tn_material_export_paths(const TnMaterialExport *request);
/* A translated sentence that tells the depth to displace by. */
char *tn_material_export_depth(const TnMaterialExport *request);
/* Translated sentences on the files that have this material's name but are not in the new set:
 * those that go with the old set, and those that stay. Ask before writing. Free with g_strfreev().
 */
char **tn_material_export_leftovers(const TnMaterialExport *request);
/* What an engine will refuse, as translated sentences. Free with g_strfreev(). */
char **tn_material_export_warnings(const TnMaterialExport *request);
/* Fails if a file could not be made. It leaves nothing but the folders that the target's patterns
 * name. Call it before a plan is made. */
bool tn_material_export_probe(const TnMaterialExport *request, GError **error);

/* From a recipe, in one pass: the plan that has the target's maps, and then its files. */
TnPlan *tn_material_export_prepare(const TnMaterialExport *request, const TnSettings *settings,
                                   TnSimd simd, const TnJob *job, GError **error);
bool tn_material_export_plan(const TnMaterialExport *request, const TnPlan *plan, const TnJob *job,
                             GError **error);

/* For a caller that makes the plan itself. The first sets the maps of `options`, and the way that
 * green points in `settings`. The second writes the files from an origin that gives those maps. */
bool tn_material_export_maps(const TnMaterialExport *request, TnSettings *settings,
                             TnPlanOptions *options, GError **error);
bool tn_material_export_origin(const TnMaterialExport *request, TnOrigin origin, const TnJob *job,
                               GError **error);

#endif
