/* The “Edit the layer” and “Edit” lists above the settings. */
#include "ui/layers/layer-chooser.h"

#include "core/recipe/model/layers.h"

#include <glib/gi18n-lib.h>

static const char *const CHANNELS[TN_MAX_CHANNELS] = {N_("Red channel"), N_("Green channel"),
                                                      N_("Blue channel"), N_("Alpha channel")};

typedef struct {
    TnModel *model;
    GtkWidget *table, *channel_line, *channels, *layer_line, *layers;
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
    gtk_widget_set_visible(chooser->layer_line, model->layered);
    gtk_widget_set_visible(chooser->channel_line, model->packed);
    gtk_widget_set_visible(chooser->table, model->layered || model->packed);
}

GtkWidget *tn_layer_chooser_new(TnModel *model)
{
    Chooser *chooser = g_new0(Chooser, 1);
    chooser->model = model;
    chooser->table = tn_table_new();
    chooser->layers = tn_combo_new("layer", _("The recipe's layer that the settings below change"));
    chooser->layer_line =
        gtk_widget_get_parent(tn_table_add(chooser->table, _("Edit the layer:"), chooser->layers));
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
