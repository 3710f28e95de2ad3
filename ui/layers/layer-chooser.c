/* The switch between the dials and the layers, and the lists of layers and of four noises. */
#include "ui/layers/layer-chooser.h"

#include "core/recipe/model/dials.h"
#include "core/recipe/model/layers.h"

#include <glib/gi18n-lib.h>

static const char *const CHANNELS[TN_MAX_CHANNELS] = {N_("Red channel"), N_("Green channel"),
                                                      N_("Blue channel"), N_("Alpha channel")};

typedef struct {
    TnModel *model;
    GtkWidget *table, *channel_line, *channels, *layer_line, *layers;
    GtkWidget *caption, *switcher, *to_dials, *to_layers;
    char names[TN_MAX_RECIPE_LAYERS * (TN_MAX_LAYER_PATH + 1) + 1]; /* those that `layers` has */
} Chooser;

static void on_channel_chosen(Chooser *chooser)
{
    if (chooser->model->refreshing)
        return;
    chooser->model->channel = tn_combo_get(chooser->channels);
    chooser->model->last_edit = NULL;
    tn_model_changed(chooser->model);
}

static void on_layer_chosen(Chooser *chooser)
{
    tn_model_select(chooser->model, tn_combo_get(chooser->layers));
}

static void on_switched(Chooser *chooser)
{
    if (chooser->model->refreshing)
        return;
    chooser->model->on_dials = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(chooser->to_dials));
    tn_model_changed(chooser->model);
}

static void refresh_layers(Chooser *chooser)
{
    const TnRecipe *recipe = chooser->model->chosen;
    int count = tn_recipe_n_layers(recipe);
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(names, "%s ", tn_recipe_layer_name(recipe, i));
    if (g_str_equal(names->str, chooser->names))
        return;
    g_strlcpy(chooser->names, names->str, sizeof chooser->names);
    tn_combo_clear(chooser->layers);
    for (int i = count - 1; i >= 0; i--)
        tn_combo_add(chooser->layers, i, tn_recipe_layer_name(recipe, i));
}

static void refresh(gpointer data)
{
    Chooser *chooser = data;
    const TnModel *model = chooser->model;
    refresh_layers(chooser);
    tn_combo_set(chooser->layers, model->layer);
    tn_combo_set(chooser->channels, model->channel);
    bool has_dials = tn_recipe_dial_count(model->chosen, TN_WHOLE_RECIPE) > 0;
    gtk_toggle_button_set_active(
        GTK_TOGGLE_BUTTON(model->on_dials ? chooser->to_dials : chooser->to_layers), TRUE);
    gtk_widget_set_visible(chooser->switcher, has_dials);
    gtk_widget_set_visible(chooser->caption, !has_dials);
    gtk_widget_set_child_visible(chooser->layers, model->layered && !model->on_dials);
    gtk_widget_set_visible(chooser->layer_line, model->layered || has_dials);
    gtk_widget_set_visible(chooser->channel_line, model->packed);
    gtk_widget_set_visible(chooser->table, model->layered || model->packed || has_dials);
}

static GtkWidget *switcher_new(Chooser *chooser)
{
    GtkWidget *row = tn_row_new(0);
    chooser->to_dials = tn_describe(gtk_radio_button_new_with_label(NULL, _("Dials")), "show-dials",
                                    _("The few controls that direct the whole material"));
    chooser->to_layers = tn_describe(gtk_radio_button_new_with_label_from_widget(
                                         GTK_RADIO_BUTTON(chooser->to_dials), _("Layers")),
                                     "show-layers", _("Every setting of each of its layers"));
    gtk_toggle_button_set_mode(GTK_TOGGLE_BUTTON(tn_pack(row, chooser->to_dials)), FALSE);
    gtk_toggle_button_set_mode(GTK_TOGGLE_BUTTON(tn_pack(row, chooser->to_layers)), FALSE);
    g_signal_connect_swapped(chooser->to_dials, "toggled", G_CALLBACK(on_switched), chooser);
    return row;
}

GtkWidget *tn_layer_chooser_new(TnModel *model)
{
    Chooser *chooser = g_new0(Chooser, 1);
    chooser->model = model;
    chooser->table = tn_table_new();
    chooser->layers = tn_combo_new("layer", _("The recipe's layer that the settings below change"));
    chooser->caption = tn_table_add(chooser->table, _("Edit the layer:"), chooser->layers);
    chooser->layer_line = gtk_widget_get_parent(chooser->caption);
    chooser->switcher = tn_pack(chooser->layer_line, switcher_new(chooser));
    gtk_box_reorder_child(GTK_BOX(chooser->layer_line), chooser->switcher, 0);
    g_signal_connect_swapped(chooser->layers, "changed", G_CALLBACK(on_layer_chosen), chooser);

    chooser->channels = tn_combo_new("channel", _("Change the settings of all four noises in the "
                                                  "pack, or override them for one channel"));
    tn_combo_add(chooser->channels, TN_WHOLE_RECIPE, _("All channels"));
    for (int channel = 0; channel < TN_MAX_CHANNELS; channel++)
        tn_combo_add(chooser->channels, channel, _(CHANNELS[channel]));
    chooser->channel_line =
        gtk_widget_get_parent(tn_table_add(chooser->table, _("Edit:"), chooser->channels));
    g_signal_connect_swapped(chooser->channels, "changed", G_CALLBACK(on_channel_chosen), chooser);
    tn_bind(chooser->table, model, refresh, chooser);
    return chooser->table;
}
