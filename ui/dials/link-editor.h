/* The knob beside a control, whose menu makes it follow a dial, and the line that shows the link.
 */
#ifndef TN_LINK_EDITOR_H
#define TN_LINK_EDITOR_H

#include "ui/widgets.h"

typedef struct TnLinkEditor TnLinkEditor;

/* Adds the knob to `row`, and the line to `column`, which then owns the editor. `part` is that of a
 * TnControl, and `name` is the control's. One plain noise with no dials shows neither. */
TnLinkEditor *tn_link_editor_add(GtkWidget *row, GtkWidget *column, TnModel *model,
                                 const TnSetting *setting, int part, const char *name);

/* For a control that shows the selected point of a curve or a gradient. */
void tn_link_editor_set_part(TnLinkEditor *editor, int part);

#endif
