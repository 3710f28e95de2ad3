/* A window that offers the presets as a grid, to take one as a material or a mask. */
#ifndef TN_PRESET_PICKER_H
#define TN_PRESET_PICKER_H

#include "core/recipe/presets/presets.h"
#include "ui/widgets.h"

typedef void (*TnPresetUse)(TnModel *model, const TnPreset *preset);

/* Calls `use`, unless the user cancels. `category` is the one to start with, or NULL for all. */
void tn_pick_preset(GtkWidget *parent, const char *title, const char *category, TnPresetUse use,
                    TnModel *model);

#endif
