/* The first tab of a group, and the buttons that mask any layer by a grunge preset. */
#ifndef TN_MATERIAL_PAGE_H
#define TN_MATERIAL_PAGE_H

#include "ui/widgets.h"

/* How high the selected group lies, its scale, its mask and its dials. */
GtkWidget *tn_material_page_new(TnModel *model);

/* With the dials of the preset that was picked. Its widgets' names start with `prefix`, which must
 * last. */
GtkWidget *tn_grunge_picker_new(TnModel *model, const char *prefix);

#endif
