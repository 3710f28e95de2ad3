/* Which views the Show list offers for a recipe. */
#ifndef TN_VIEW_LIST_H
#define TN_VIEW_LIST_H

#include "core/preview/view-request.h"
#include "core/surface/maps.h"

/* TnShows, in the list's order. The first is the default. Entries past the count are zero. */
typedef struct {
    int count;
    int shows[TN_SHOW_MAP + TN_OUTPUT_COUNT];
} TnViewList;

/* `material` leaves out Result, since a material has several maps. */
TnViewList tn_view_list(const TnRecipe *recipe, const TnSettings *settings, bool material,
                        bool has_slices);

bool tn_view_list_has(const TnViewList *views, int show);

/* Translated. */
const char *tn_show_label(int show);

#endif
