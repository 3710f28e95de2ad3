/* A material group as a set of files, as it looks now. Each map is taken with the user's visible
 * layers above it. Its own visibility is ignored, since seeing a map means hiding those above. */
#ifndef TN_PLUGIN_EXPORT_MATERIAL_H
#define TN_PLUGIN_EXPORT_MATERIAL_H

#include "plugin/document/owner.h"
#include "plugin/request/export-choices.h"

typedef struct {
    TnRendered group;
    GArray *maps; /* of TnGroupMap */
    GeglRectangle bounds;
    bool glows;
    TnYAxis y_axis;
} TnGroupExport;

/* Refuses a group that has lost a map. Clear the export either way. */
bool tn_group_export_open(TnImage image, TnItem drawable, TnGroupExport *export, GError **error);
void tn_group_export_clear(TnGroupExport *export);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnGroupExport, tn_group_export_clear)

/* What the files will be, in words; NULL if they cannot be written so. */
char *tn_group_export_describe(const TnGroupExport *export, const TnMaterialChoices *choices,
                               GError **error);

/* The files of choices that could be described. Free with g_strfreev(). */
char **tn_group_export_paths(const TnGroupExport *export, const TnMaterialChoices *choices);

/* Writes them, and tells the user of what they may not expect. */
bool tn_group_export_write(const TnGroupExport *export, const TnMaterialChoices *choices,
                           GError **error);

#endif
