/* Writes a material's group as a set of files: the recipe at full depth and any size, turned as the
 * group has been, with the artist's work laid over it. Normals and occlusion follow the height. */
#ifndef TN_PLUGIN_EXPORT_MATERIAL_H
#define TN_PLUGIN_EXPORT_MATERIAL_H

#include "plugin/export/group-export.h"

/* Also tells the user of what they may not expect. */
bool tn_group_export_write(const TnGroupExport *export, const TnMaterialChoices *choices,
                           GError **error);

#endif
