/* Builds a group's page, and the buttons that pick a grunge mask. */
#include "ui/layers/material-page.h"

#include "core/recipe/model/layers.h"
#include "ui/dials/dial-list.h"
#include "ui/layers/edits.h"
#include "ui/presets/preset-picker.h"
#include "ui/settings/number-field.h"
#include "ui/settings/setting-row.h"

#include <glib/gi18n-lib.h>

static const TnSetting LEVEL = {.kind = TN_KIND_NUMBER, .max = 1, .slider_max = 1};

static void show_in(TnModel *model, const TnPreset *preset)
{
    tn_layer_mask_by(model, preset, false);
}

static void wear_away(TnModel *model, const TnPreset *preset)
{
    tn_layer_mask_by(model, preset, true);
}

static void on_show_in(TnModel *model, GtkWidget *button)
{
    tn_pick_preset(button, _("Pick a Mask"), "masks", show_in, model);
}

static void on_wear_away(TnModel *model, GtkWidget *button)
{
    tn_pick_preset(button, _("Pick a Mask"), "masks", wear_away, model);
}

static int mask_group(const TnModel *model)
{
    int group = tn_mask_group(model->chosen, model->layer);
    return group < 0 ? TN_NO_DIALS : group;
}

static void add_grunge(GtkWidget *table, TnModel *model, const char *prefix)
{
    g_autofree char *show_name = g_strconcat(prefix, "show-in", NULL);
    g_autofree char *wear_name = g_strconcat(prefix, "wear-away", NULL);
    GtkWidget *buttons = tn_even_row_new(TN_GAP);
    tn_pack_wide(buttons, tn_button_new(_("Show in…"), show_name,
                                        _("Keep this layer only in a grunge preset's marks"),
                                        G_CALLBACK(on_show_in), model));
    tn_pack_wide(buttons, tn_button_new(_("Wear off…"), wear_name,
                                        _("Take this layer away in a grunge preset's marks"),
                                        G_CALLBACK(on_wear_away), model));
    tn_table_add(table, _("Grunge:"), buttons);
    tn_dial_list_add(table, model, mask_group, prefix);
}

GtkWidget *tn_grunge_picker_new(TnModel *model, const char *prefix)
{
    GtkWidget *table = tn_table_new();
    add_grunge(table, model, prefix);
    return table;
}

static int selected_group(const TnModel *model)
{
    return tn_recipe_layer_is_group(model->chosen, model->layer) ? model->layer : TN_NO_DIALS;
}

static void set_level(void *data, double level)
{
    TnModel *model = ((const TnNumberField *)data)->model;
    if (selected_group(model) == TN_NO_DIALS ||
        level == tn_material_level(model->chosen, model->layer))
        return;
    g_autoptr(GError) refusal = NULL;
    TnRecipe *recipe = tn_recipe_copy(model->chosen);
    tn_material_set_level(recipe, model->layer, level, &refusal);
    tn_model_take(model, recipe, data, refusal);
}

static void refresh(gpointer data)
{
    TnNumberField *level = data;
    tn_number_field_show(level, tn_material_level(level->model->chosen, level->model->layer));
}

GtkWidget *tn_material_page_new(TnModel *model)
{
    GtkWidget *table = tn_table_new(), *row = tn_row_new(TN_GAP);
    TnNumberField *level = g_new(TnNumberField, 1);
    *level = (TnNumberField){model, &LEVEL, set_level, .data = level};
    tn_number_field_build(level, row, "level",
                          _("How high this material lies. Low, it fills the hollows of what is "
                            "beneath. At 1 it covers all."));
    tn_table_add(table, _("Level:"), row);
    tn_row_add(table, model, TN_SETTING(MATERIAL_SCALE), false);
    add_grunge(table, model, "grunge-");
    tn_pack(table, tn_rule_new());
    tn_dial_list_add(table, model, selected_group, "own-");
    tn_bind_in_sight(table, model, refresh, level);
    return table;
}
