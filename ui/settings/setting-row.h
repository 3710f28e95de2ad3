/* A setting's row: its label, its editor, and a button that takes it back to its default. */
#ifndef TN_SETTING_ROW_H
#define TN_SETTING_ROW_H

#include "ui/widgets.h"

/* A setting that has no effect is grayed, or with `hides_when_unused` hidden. */
bool tn_row_is_shown(const TnModel *model, const TnSetting *setting, bool hides_when_unused);

/* `table` is from tn_table_new(). The row is kept up to date while that is in sight. */
void tn_row_add(GtkWidget *table, TnModel *model, const TnSetting *setting, bool hides_when_unused);

#endif
