/* Commands on the selected recipe layer. Each makes one undo step, or shows why it cannot. */
#ifndef TN_EDITS_H
#define TN_EDITS_H

#include "core/editing/layer-edits.h"
#include "ui/model.h"

/* `name` is as for tn_add_ready_layer(). */
void tn_layer_add(TnModel *model, const char *name);
void tn_layer_add_material(TnModel *model, const TnPreset *preset);
void tn_layer_mask_by(TnModel *model, const TnPreset *preset, bool inverted);

void tn_layer_duplicate(TnModel *model);
void tn_layer_delete(TnModel *model);
void tn_layer_raise(TnModel *model);
void tn_layer_lower(TnModel *model);
/* Moves it to just above or beneath another layer. */
void tn_layer_drop(TnModel *model, int onto, bool above);

/* Returns the error instead of showing it. */
bool tn_layer_rename(TnModel *model, const char *name, GError **error);

/* Shows or hides any layer, without selecting it. */
void tn_layer_toggle(TnModel *model, int layer);

#endif
