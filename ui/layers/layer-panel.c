/* Builds the Recipe Layers tab. */
#include "ui/layers/layer-panel.h"

#include "core/recipe/model/layers.h"
#include "ui/layers/add-buttons.h"
#include "ui/layers/edits.h"
#include "ui/layers/input-menus.h"
#include "ui/layers/layer-list.h"
#include "ui/questions.h"

#include <glib/gi18n-lib.h>

enum { EXPLANATION_WIDTH = 250 };

static const struct {
    const char *name, *label, *tooltip;
} SOLOS[] = {
    [TN_SOLO_NONE] = {"view-all", N_("All"), N_("Show the whole picture")},
    [TN_SOLO_LAYER] = {"view-layer", N_("Layer"), N_("Show the selected layer's noise alone")},
    [TN_SOLO_MASK] = {"view-mask", N_("Mask"),
                      N_("Show its mask alone: it acts where that is white")},
    [TN_SOLO_MASK_OVER] = {"view-both", N_("Overlay"),
                           N_("Show its mask as a tint on the material")},
};

typedef struct {
    TnModel *model;
    GtkWidget *list, *raise, *lower, *delete, *views, *solos[G_N_ELEMENTS(SOLOS)];
} Panel;

static char *rename_to(void *model, G_GNUC_UNUSED GtkWidget *dialog, const char *name,
                       GError **error)
{
    return tn_layer_rename(model, name, error) ? g_strdup(name) : NULL;
}

static void on_rename(Panel *panel)
{
    TnModel *model = panel->model;
    g_autofree char *name = g_strdup(tn_recipe_layer_short_name(model->chosen, model->layer));
    TnQuestion question = {_("Rename Layer"),
                           _("The layer's name, in letters, digits and hyphens:"), _("_Rename"),
                           name};
    g_free(tn_ask_for_title(panel->list, &question, rename_to, model));
}

static void on_view(Panel *panel, GtkToggleButton *button)
{
    if (panel->model->refreshing || !gtk_toggle_button_get_active(button))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(SOLOS); i++)
        if (panel->solos[i] == GTK_WIDGET(button))
            panel->model->solo = (TnSolo)i;
    tn_model_changed(panel->model);
}

static void refresh(gpointer data)
{
    const Panel *panel = data;
    const TnModel *model = panel->model;
    bool above = tn_recipe_layer_beside(model->chosen, model->layer, true) >= 0;
    bool beneath = tn_recipe_layer_beside(model->chosen, model->layer, false) >= 0;
    gtk_widget_set_sensitive(panel->raise, above);
    gtk_widget_set_sensitive(panel->lower, beneath);
    gtk_widget_set_sensitive(panel->delete, above || beneath);
    gtk_widget_set_sensitive(panel->views, model->layered);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(panel->solos[model->solo]), TRUE);
}

static GtkWidget *tools_new(Panel *panel)
{
    TnModel *model = panel->model;
    GtkWidget *tools = tn_row_new(0);
    tn_pack_wide(tools, tn_add_button_new(model, "add-layer"));
    panel->raise = tn_pack(tools, tn_icon_button_new(GIMP_ICON_GO_UP, "raise-layer",
                                                     _("Raise the layer (Ctrl+Up)"),
                                                     G_CALLBACK(tn_layer_raise), model));
    panel->lower = tn_pack(tools, tn_icon_button_new(GIMP_ICON_GO_DOWN, "lower-layer",
                                                     _("Lower the layer (Ctrl+Down)"),
                                                     G_CALLBACK(tn_layer_lower), model));
    tn_pack(tools,
            tn_icon_button_new(GIMP_ICON_OBJECT_DUPLICATE, "duplicate-layer",
                               _("Duplicate the layer"), G_CALLBACK(tn_layer_duplicate), model));
    tn_pack(tools, tn_icon_button_new(GIMP_ICON_EDIT, "rename-layer", _("Rename the layer (F2)"),
                                      G_CALLBACK(on_rename), panel));
    panel->delete = tn_pack(tools, tn_icon_button_new(GIMP_ICON_EDIT_DELETE, "delete-layer",
                                                      _("Delete the layer (Delete)"),
                                                      G_CALLBACK(tn_layer_delete), model));
    return tools;
}

static GtkWidget *views_new(Panel *panel)
{
    GtkWidget *views = tn_row_new(0);
    for (size_t i = 0; i < G_N_ELEMENTS(SOLOS); i++) {
        GtkWidget *button = panel->solos[i] = gtk_radio_button_new_with_label_from_widget(
            GTK_RADIO_BUTTON(panel->solos[0]), _(SOLOS[i].label));
        gtk_toggle_button_set_mode(GTK_TOGGLE_BUTTON(button), FALSE);
        tn_pack_wide(views, tn_describe(button, SOLOS[i].name, _(SOLOS[i].tooltip)));
        g_signal_connect_swapped(button, "toggled", G_CALLBACK(on_view), panel);
    }
    return views;
}

GtkWidget *tn_layer_panel_new(TnModel *model)
{
    Panel *panel = g_new0(Panel, 1);
    panel->model = model;
    GtkWidget *window = NULL;
    panel->list = tn_layer_list_new(model, &window);
    g_signal_connect_swapped(panel->list, "row-activated", G_CALLBACK(on_rename), panel);

    GtkWidget *box = tn_column_new(TN_GAP);
    gtk_container_set_border_width(GTK_CONTAINER(box), TN_GAP);
    tn_pack(box, tools_new(panel));
    tn_pack_wide(box, window);
    panel->views = tn_pack(box, views_new(panel));
    GtkWidget *explanation = tn_pack(box, tn_long_remark_new("about-layers", EXPLANATION_WIDTH));
    gtk_label_set_text(GTK_LABEL(explanation),
                       _("These layers build the texture, and are kept in its recipe. They are not "
                         "layers of the image."));
    tn_bind_in_sight(box, model, refresh, panel);
    return box;
}
