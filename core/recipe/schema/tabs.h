/* The tabs of the dialog, which are also the sections of the reference page. */
#ifndef TN_TABS_H
#define TN_TABS_H

#include "core/recipe/schema/table.h"

typedef enum {
    TN_TAB_NOISE,
    TN_TAB_SHAPE,
    TN_TAB_SPACE,
    TN_TAB_TONE,
    TN_TAB_COLOR,
    TN_TAB_SURFACE,
    TN_TAB_MASK,
    TN_TAB_FILTERS,
    TN_TAB_OUTPUT,
    TN_TAB_COUNT,
} TnTab;

typedef struct {
    TnCategory category;
    const char *name;            /* of its widget */
    const char *label, *tooltip; /* untranslated */
} TnTabInfo;

const TnTabInfo *tn_tab(TnTab tab);

/* Shape takes every category that has no tab of its own. */
TnTab tn_setting_tab(const TnSetting *setting);

#endif
