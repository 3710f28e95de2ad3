/* Asks where and how a stack of layers is to be written. */
#ifndef TN_VOLUME_DIALOG_H
#define TN_VOLUME_DIALOG_H

#include "plugin/request/export-choices.h"
#include "ui/export/form.h"

/* Keeps `choices` up to date for `describe` while it is open. True for OK, and then the user has
 * agreed to replace any file of that name. */
bool tn_export_dialog_run(TnExportChoices *choices, TnDescribe describe, void *data);

#endif
