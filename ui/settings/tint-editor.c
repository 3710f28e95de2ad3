/* The editor of a tint: sliders for hue, saturation and lightness. */
#include "ui/settings/editors.h"

#include "core/editing/color-shift.h"
#include "ui/dials/link-editor.h"
#include "ui/settings/number-field.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* A dial's color can lie further off than the sliders reach. */
static const TnSetting LIMITS[TN_SHIFT_PARTS] = {
    {.kind = TN_KIND_WHOLE, .min = -180, .max = 180, .slider_min = -180, .slider_max = 180},
    {.kind = TN_KIND_WHOLE, .min = -100, .max = 9999, .slider_min = -100, .slider_max = 100},
    {.kind = TN_KIND_WHOLE, .min = -100, .max = 9999, .slider_min = -100, .slider_max = 100},
};

static const struct {
    const char *name, *label, *tooltip;
} FIELDS[TN_SHIFT_PARTS] = {
    {"tint", N_("Hue:"), N_("Turns every color of the layer, by this many degrees")},
    {"tint-saturation", N_("Saturation:"), N_("Makes its colors grayer or stronger, in percent")},
    {"tint-lightness", N_("Lightness:"), N_("Makes its colors darker or lighter, in percent")},
};

typedef struct Editor Editor;

typedef struct {
    Editor *editor;
    TnNumberField field;
} Slider;

struct Editor {
    TnModel *model;
    Slider sliders[TN_SHIFT_PARTS];
    /* A tint's colors are rounded, so the sliders are read back only from one that they did not
     * make. */
    TnColorShift shift;
    TnTint tint;
};

static void set(void *data, double value)
{
    const Slider *slider = data;
    Editor *editor = slider->editor;
    TnModel *model = editor->model;
    double *part = &editor->shift.of[slider - editor->sliders];
    if (*part == value)
        return;
    *part = value;
    editor->tint = tn_tint_with_shift(model->chosen, tn_model_edited(model), editor->shift);
    tn_model_set_compound(model, TN_SETTING(TINT), &editor->tint, slider);
}

static void refresh(gpointer data)
{
    Editor *editor = data;
    const TnTint *tint = tn_model_get_compound(editor->model, TN_SETTING(TINT));
    if (memcmp(tint, &editor->tint, sizeof *tint) != 0)
        editor->shift = tn_shift_of_tint(tint);
    editor->tint = *tint;
    for (int i = 0; i < TN_SHIFT_PARTS; i++)
        tn_number_field_show(&editor->sliders[i].field, editor->shift.of[i]);
}

TnEditor tn_tint_editor_new(TnModel *model, const TnSetting *setting)
{
    Editor *editor = g_new0(Editor, 1);
    editor->model = model;
    GtkWidget *box = tn_column_new(0), *row = tn_pack(box, tn_row_new(TN_GAP));
    GtkWidget *table = tn_pack_wide(row, tn_table_new());
    for (int i = 0; i < TN_SHIFT_PARTS; i++) {
        Slider *slider = &editor->sliders[i];
        GtkWidget *line = tn_row_new(TN_GAP);
        *slider = (Slider){editor, {model, &LIMITS[i], set, .data = slider}};
        tn_number_field_build(&slider->field, line, FIELDS[i].name, _(FIELDS[i].tooltip));
        tn_table_add(table, _(FIELDS[i].label), line);
    }
    tn_link_editor_add(row, box, model, setting, 1, setting->key);
    tn_bind_in_sight(box, model, refresh, editor);
    return (TnEditor){box, editor->sliders[TN_HUE].field.spin};
}
