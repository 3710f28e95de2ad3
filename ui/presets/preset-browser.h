/* A grid of the presets' thumbnails, under a search field and a list of categories. */
#ifndef TN_PRESET_BROWSER_H
#define TN_PRESET_BROWSER_H

#include "core/recipe/presets/presets.h"
#include "ui/widgets.h"

typedef struct TnPresetBrowser TnPresetBrowser;

/* Adds it to a column, which then owns it. `selected` is called with `data` when the selection
 * has changed. */
TnPresetBrowser *tn_preset_browser_new(GtkWidget *column, const char *name, GCallback selected,
                                       void *data);

void tn_preset_browser_show_category(TnPresetBrowser *browser, const char *name);

/* Reads the user's folder again, and selects the preset called `name`, which may be NULL. */
void tn_preset_browser_reload(TnPresetBrowser *browser, const char *name);

/* Every TnPreset, whether it is in sight or not. These two last until the next reload. */
const GPtrArray *tn_preset_browser_presets(const TnPresetBrowser *browser);
const TnPreset *
tn_preset_browser_selected(const TnPresetBrowser *browser); /* NULL if there is none */

void tn_preset_browser_unselect(TnPresetBrowser *browser);

#endif
