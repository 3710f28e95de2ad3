/* Builds a setting's row from its kind, and shows, grays or hides it. */
#include "ui/settings/setting-row.h"

#include "core/recipe/model/dials.h"
#include "ui/dials/link-editor.h"
#include "ui/settings/editors.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef enum {
    LABEL_BESIDE,
    LABEL_ABOVE, /* the editor takes the whole width */
    LABEL_WITHIN,
} LabelPlace;

static const struct {
    TnEditorNew *editor_new;
    LabelPlace label;
} KINDS[] = {
    [TN_KIND_NUMBER] = {tn_number_editor_new, LABEL_BESIDE},
    [TN_KIND_WHOLE] = {tn_number_editor_new, LABEL_BESIDE},
    [TN_KIND_SEED] = {tn_seed_editor_new, LABEL_BESIDE},
    [TN_KIND_BOOLEAN] = {tn_boolean_editor_new, LABEL_WITHIN},
    [TN_KIND_CHOICE] = {tn_choice_editor_new, LABEL_BESIDE},
    [TN_KIND_GRADIENT] = {tn_gradient_editor_new, LABEL_ABOVE},
    [TN_KIND_CURVE] = {tn_curve_editor_new, LABEL_ABOVE},
    [TN_KIND_SPAN] = {tn_span_editor_new, LABEL_WITHIN},
    [TN_KIND_SIGNAL] = {tn_signal_editor_new, LABEL_BESIDE},
    [TN_KIND_MASK] = {tn_signal_editor_new, LABEL_ABOVE},
    [TN_KIND_CELLS] = {tn_signal_editor_new, LABEL_BESIDE},
    [TN_KIND_TINT] = {tn_tint_editor_new, LABEL_WITHIN},
    [TN_KIND_PACK] = {tn_pack_editor_new, LABEL_ABOVE},
};

typedef struct {
    TnModel *model;
    const TnSetting *setting;
    bool hides_when_unused;
    GtkWidget *line, *editor, *reset;
    GtkWidget *label, *remark; /* may be NULL */
} Row;

static bool is_about_layers(const TnSetting *setting)
{
    return setting->category == TN_CATEGORY_LINKS || setting == TN_SETTING(VARIATION) ||
           setting == TN_SETTING(COLOR_BLEND) || setting == TN_SETTING(HEIGHT_BLEND) ||
           setting == TN_SETTING(SOFTNESS) || setting == TN_SETTING(FILL_BY) ||
           setting == TN_SETTING(ANGLE_BY);
}

bool tn_row_is_shown(const TnModel *model, const TnSetting *setting, bool hides_when_unused)
{
    if (is_about_layers(setting) && !model->layered)
        return tn_model_is_set(model, setting);
    return !hides_when_unused || tn_model_applies(model, setting);
}

static bool is_rounded_by_tiling(const TnSetting *setting)
{
    return setting == TN_SETTING(FREQUENCY) || setting == TN_SETTING(FREQUENCY_Z) ||
           setting == TN_SETTING(SKEW) || setting == TN_SETTING(WARP_FREQUENCY) ||
           setting == TN_SETTING(ANGLE);
}

/* What is really used, or NULL if there is nothing to say. */
static char *describe_rounding(const TnModel *model, const TnSetting *setting)
{
    const TnNoise *noise = tn_model_noise(model);
    if (!noise)
        return NULL;
    TnRounding rounding = tn_rounding(noise, &model->frame);
    const double *counts = rounding.counts;
    if (setting == TN_SETTING(FREQUENCY))
        return noise->dimensions == 3
                   ? g_strdup_printf(_("%.4g × %.4g × %.4g cells"), counts[0], counts[1], counts[2])
                   : g_strdup_printf(_("%.4g × %.4g cells"), counts[0], counts[1]);
    double used = setting == TN_SETTING(FREQUENCY_Z) ? counts[2]
                  : setting == TN_SETTING(SKEW)      ? rounding.skew
                  : setting == TN_SETTING(ANGLE)     ? rounding.angle
                                                     : rounding.warp_frequency;
    return fabs(used - tn_model_get(model, setting)) > 1e-3
               ? g_strdup_printf(_("Rounded to %.4g to tile"), used)
               : NULL;
}

static void refresh(gpointer data)
{
    Row *row = data;
    const TnModel *model = row->model;
    bool applies = tn_model_applies(model, row->setting);
    gtk_widget_set_visible(row->line, tn_row_is_shown(model, row->setting, row->hides_when_unused));
    gtk_widget_set_sensitive(row->editor, applies);
    gtk_widget_set_child_visible(row->reset, tn_model_is_set(model, row->setting));
    if (row->label)
        gtk_widget_set_sensitive(row->label, applies);
    if (row->remark) {
        g_autofree char *text = applies ? describe_rounding(model, row->setting) : NULL;
        if (g_strcmp0(text ? text : "", gtk_label_get_text(GTK_LABEL(row->remark))) != 0)
            gtk_label_set_text(GTK_LABEL(row->remark), text ? text : "");
    }
}

static void on_reset(Row *row)
{
    tn_model_unset(row->model, row->setting);
}

static void lay_out(Row *row, GtkWidget *table)
{
    const TnSetting *setting = row->setting;
    /* Translators: a setting's label, as it stands before its control. */
    g_autofree char *caption = g_strdup_printf(_("%s:"), _(setting->label));
    GtkWidget *top = tn_row_new(0);
    if (KINDS[setting->kind].label == LABEL_ABOVE) {
        row->line = tn_pack(table, tn_column_new(0));
        row->label = tn_pack_wide(tn_pack(row->line, top), gtk_label_new_with_mnemonic(caption));
        tn_align(row->label, 0, 0.5F);
        tn_pack(row->line, row->editor);
        tn_pack(top, row->reset);
        return;
    }
    tn_pack_wide(top, row->editor);
    GtkWidget *margin = tn_pack(top, tn_column_new(0));
    bool is_block = setting->kind == TN_KIND_SPAN || setting->kind == TN_KIND_TINT;
    gtk_box_pack_start(GTK_BOX(margin), row->reset, !is_block, FALSE, 0);
    if (is_block) {
        row->line = tn_pack(table, top);
        return;
    }
    row->line = tn_table_nest(table);
    row->label =
        tn_table_add(row->line, KINDS[setting->kind].label == LABEL_BESIDE ? caption : "", top);
    if (tn_setting_can_follow(setting))
        tn_link_editor_add(row->editor, row->line, row->model, setting, 0, setting->key);
}

void tn_row_add(GtkWidget *table, TnModel *model, const TnSetting *setting, bool hides_when_unused)
{
    /* A picture is picked from the image, in a row of its own. */
    if (setting->kind == TN_KIND_NAME)
        return;
    Row *row = g_new0(Row, 1);
    row->model = model;
    row->setting = setting;
    row->hides_when_unused = hides_when_unused;
    TnEditor editor = KINDS[setting->kind].editor_new(model, setting);
    row->editor = editor.widget;

    g_autofree char *name = g_strconcat(setting->key, "-reset", NULL);
    row->reset = tn_icon_button_new(GIMP_ICON_RESET, name, _("Go back to the default"),
                                    G_CALLBACK(on_reset), row);
    gtk_widget_set_can_focus(row->reset, FALSE);
    lay_out(row, table);
    if (row->label) {
        gtk_label_set_mnemonic_widget(GTK_LABEL(row->label), editor.control);
        gimp_help_set_help_data(row->label, _(setting->help), NULL);
    }
    if (is_rounded_by_tiling(setting)) {
        g_autofree char *remark_name = g_strconcat(setting->key, "-used", NULL);
        row->remark = tn_remark_new(remark_name);
        tn_table_add(table, "", row->remark);
    }
    tn_bind_in_sight(table, model, refresh, row);
}
