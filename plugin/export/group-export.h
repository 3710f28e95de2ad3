/* What of a material's group goes into an export, and what stands in the way. It reads no pixels.
 *
 * Each map is taken with the user's visible layers above it. Its own visibility is ignored, since
 * seeing a map means hiding those above. */
#ifndef TN_GROUP_EXPORT_H
#define TN_GROUP_EXPORT_H

#include "plugin/document/material-group.h"
#include "plugin/document/owner.h"
#include "plugin/request/material-files.h"

#include <gegl.h>

typedef struct {
    TnImage image;
    TnRecipeOwner owner;
    TnMaterialGroup group;
    GeglRectangle bounds; /* of the maps */
    TnItems *left_out;    /* layers that are no paint: inputs, and other materials */
    TnMaterialSource source;
} TnGroupExport;

/* Clear the export either way. */
bool tn_group_export_open(TnImage image, TnItem drawable, TnGroupExport *export, GError **error);
void tn_group_export_clear(TnGroupExport *export);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnGroupExport, tn_group_export_clear)

/* The layers that are paint over a map, top first. */
TnItems *tn_paint_over(const TnGroupExport *export, const TnGroupMap *map);

/* Whether a file of these options' maps depends on the map of this role. */
bool tn_role_is_exported(const TnPlanOptions *options, TnOutput role);

/* Adds sentences on the layers that are not exported as the user may think. */
void tn_group_export_add_notes(const TnGroupExport *export, const TnPlanOptions *options,
                               GString *notes);

/* Says which of the user's layers go into which map. */
char *tn_group_export_list_paint(const TnGroupExport *export);

#endif
