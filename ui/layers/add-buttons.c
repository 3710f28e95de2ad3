/* Fills the Add menu, and opens the grid of materials. */
#include "ui/layers/add-buttons.h"

#include "ui/layers/edits.h"
#include "ui/layers/input-menus.h"
#include "ui/pictures/picture-commands.h"
#include "ui/presets/preset-picker.h"

#include <glib/gi18n-lib.h>

static void pick_material(TnModel *model, GtkWidget *widget)
{
    tn_pick_preset(widget, _("Add a Material"), NULL, tn_layer_add_material, model);
}

/* An item that opens a window. */
static GtkWidget *add_question(GtkWidget *menu, const char *label, const char *tooltip,
                               void (*ask)(TnModel *model, GtkWidget *parent), TnModel *model)
{
    GtkWidget *item = tn_menu_add(menu, label, NULL, NULL, NULL);
    gtk_widget_set_tooltip_text(item, tooltip);
    g_signal_connect_swapped(item, "activate", G_CALLBACK(ask), model);
    return item;
}

static void add_pictures(GtkWidget *menu, TnModel *model)
{
    GtkWidget *items[] = {
        add_question(menu, _("Carve…"), _("Cut lettering, a shape or a path into the surface"),
                     tn_carve_picture, model),
        add_question(menu, _("Emboss…"), _("Raise lettering, a shape or a path from the surface"),
                     tn_emboss_picture, model),
        add_question(menu, _("Scatter a Picture…"),
                     _("Strew a drawing, the layers of a group or a brush over the surface"),
                     tn_scatter_picture, model),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(items); i++)
        gtk_widget_set_sensitive(items[i], model->canvas->picker.pick != NULL);
}

static void fill_menu(GtkWidget *menu, TnModel *model)
{
    add_question(menu, _("A Material…"), _("Lay a whole preset on top, as one layer"),
                 pick_material, model);
    add_pictures(menu, model);
    tn_menu_add_rule(menu);
    g_autoptr(GPtrArray) ready = tn_ready_layers_list();
    for (guint i = 0; i < ready->len; i++) {
        const TnPreset *preset = ready->pdata[i];
        bool painted = g_str_equal(preset->name, TN_PAINTED_LAYER);
        GtkWidget *item =
            tn_menu_add(menu, preset->title, painted ? NULL : tn_layer_add, model, preset->name);
        gtk_widget_set_tooltip_text(item, preset->help);
        if (painted) {
            GtkWidget *paintings = gtk_menu_new();
            tn_painted_layer_menu_fill(paintings, model);
            gtk_menu_item_set_submenu(GTK_MENU_ITEM(item), paintings);
        }
    }
    tn_menu_add_rule(menu);
    gtk_widget_set_tooltip_text(tn_menu_add(menu, _("Shape"), tn_layer_add, model, TN_FRESH_SHAPE),
                                _("A painted line, a plate or a bolt. Drag it on the preview."));
    gtk_widget_set_tooltip_text(tn_menu_add(menu, _("Plain noise"), tn_layer_add, model, NULL),
                                _("Fine detail in the height and the color, to make your own"));
}

GtkWidget *tn_add_button_new(TnModel *model, const char *name)
{
    return tn_menu_button_new(_("Add…"), name,
                              _("Lay a material, dirt, moss, wear or your own paint on top"),
                              fill_menu, model);
}

GtkWidget *tn_add_material_button_new(TnModel *model)
{
    return tn_button_new(_("Add a Material…"), "add-material",
                         _("Lay a whole preset on top, as one layer"), G_CALLBACK(pick_material),
                         model);
}
