/* The Presets tab: the preset browser, and the buttons that save, rename and delete a preset. */
#ifndef TN_PRESET_PAGE_H
#define TN_PRESET_PAGE_H

#include "ui/widgets.h"

GtkWidget *tn_preset_page_new(TnModel *model);

#endif
