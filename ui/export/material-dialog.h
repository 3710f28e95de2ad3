/* Asks where a material's maps are to be written, and for which engine. */
#ifndef TN_MATERIAL_DIALOG_H
#define TN_MATERIAL_DIALOG_H

#include "plugin/request/material-files.h"
#include "ui/export/form.h"

/* `remark` is shown under the list of files, and may be empty. True for OK, and then the user has
 * agreed to replace any files of those names. */
bool tn_material_dialog_run(const TnMaterialSource *source, const char *remark,
                            TnMaterialChoices *choices);

/* The same over `parent`, but it writes the files itself, from the recipe and these inputs. True if
 * it did. */
bool tn_material_dialog_export(GtkWidget *parent, const TnMaterialSource *source, TnInputs *inputs,
                               TnMaterialChoices *choices);

#endif
