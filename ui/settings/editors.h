/* An editor for each kind of setting. It works on the selected layer, and keeps itself up to date
 * while it is in sight. */
#ifndef TN_EDITORS_H
#define TN_EDITORS_H

#include "ui/widgets.h"

typedef struct {
    GtkWidget *widget;
    GtkWidget
        *control; /* the child that the label's mnemonic focuses; named after the setting's key */
} TnEditor;

typedef TnEditor TnEditorNew(TnModel *model, const TnSetting *setting);

TnEditorNew tn_number_editor_new, tn_seed_editor_new, tn_boolean_editor_new, tn_choice_editor_new,
    tn_gradient_editor_new, tn_curve_editor_new, tn_span_editor_new, tn_signal_editor_new,
    tn_pack_editor_new, tn_tint_editor_new;

#endif
