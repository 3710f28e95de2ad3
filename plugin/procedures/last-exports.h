/* Where and how a material or a stack was last exported. That is kept with its group or image, in
 * the XCF too. A duplicate gets the choices but not the path, so that it overwrites no files. */
#ifndef TN_LAST_EXPORTS_H
#define TN_LAST_EXPORTS_H

#include "plugin/host/gimp-calls.h"
#include "plugin/request/export-choices.h"

/* Both leave the path NULL if there is no export to repeat. `group` may be TN_NONE, for exports
 * from the dialog's recipe. */
void tn_recall_material_export(TnImage image, TnItem group, TnMaterialChoices *choices);
void tn_recall_volume_export(TnImage image, TnExportChoices *choices);

void tn_keep_material_export(TnImage image, TnItem group, const TnMaterialChoices *choices);
void tn_keep_volume_export(TnImage image, const TnExportChoices *choices);

/* Beside the image's own file, under its name with `ending` for the extension. */
char *tn_suggest_export_path(TnImage image, const char *ending, const char *otherwise);

#endif
