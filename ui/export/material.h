/* Asks where a material's maps are to be written, and for which engine. */
#ifndef TN_EXPORT_MATERIAL_H
#define TN_EXPORT_MATERIAL_H

#include "plugin/request/export-choices.h"
#include "ui/export/form.h"

/* Lists the files that the present choices would write. Free with g_strfreev(). */
typedef char **(*TnListPaths)(void *data);

/* Keeps `choices` up to date for `describe` and `list_paths` while it is open. True for OK, and
 * then the user has agreed to replace any files of those names. */
bool tn_material_dialog_run(TnMaterialChoices *choices, TnDescribe describe, TnListPaths list_paths,
                            void *data);

#endif
