/* The page of presets: their browser, and the buttons that save, rename and delete the user's own.
 */
#ifndef TN_PRESET_PAGE_H
#define TN_PRESET_PAGE_H

#include "ui/widgets.h"

GtkWidget *tn_preset_page_new(TnModel *model);

#endif
