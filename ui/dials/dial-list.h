/* A slider or a color for each dial of the recipe, or of one of its groups. */
#ifndef TN_DIAL_LIST_H
#define TN_DIAL_LIST_H

#include "ui/widgets.h"

enum { TN_NO_DIALS = -2 };

/* Gives a group, TN_WHOLE_RECIPE or TN_NO_DIALS. */
typedef int (*TnDialOwner)(const TnModel *model);

/* Adds them to a table. A control's name is `prefix`, which must last, and the dial's. */
void tn_dial_list_add(GtkWidget *table, TnModel *model, TnDialOwner owner, const char *prefix);

#endif
