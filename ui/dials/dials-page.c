/* Builds the page of dials, and switches between it and a layer's tabs. */
#include "ui/dials/dials-page.h"

#include "ui/dials/dial-list.h"
#include "ui/layers/add-buttons.h"

enum { PAGE_TABS, PAGE_DIALS };

typedef struct {
    TnModel *model;
    GtkNotebook *notebook;
} Pages;

static int whole_recipe(G_GNUC_UNUSED const TnModel *model)
{
    return TN_WHOLE_RECIPE;
}

static void refresh(gpointer data)
{
    const Pages *pages = data;
    gtk_notebook_set_current_page(pages->notebook, pages->model->on_dials ? PAGE_DIALS : PAGE_TABS);
}

/* A tab's key turns to it from the dials too. */
static void on_turned(const Pages *pages)
{
    TnModel *model = pages->model;
    if (!model->refreshing && gtk_widget_get_mapped(GTK_WIDGET(pages->notebook)) &&
        gtk_notebook_get_current_page(pages->notebook) == PAGE_TABS)
        tn_model_select(model, model->layer);
}

static GtkWidget *page_new(TnModel *model)
{
    GtkWidget *table = tn_table_new();
    gtk_container_set_border_width(GTK_CONTAINER(table), TN_GAP);
    tn_dial_list_add(table, model, whole_recipe, "dial-");

    GtkWidget *box = tn_column_new(0);
    tn_pack_wide(box, tn_scrolled_page(table));
    GtkWidget *buttons = tn_pack(box, tn_row_new(TN_GAP));
    gtk_container_set_border_width(GTK_CONTAINER(buttons), TN_GAP);
    tn_pack_wide(buttons, tn_add_material_button_new(model));
    tn_pack_wide(buttons, tn_add_button_new(model, "add-more"));
    GtkWidget *frame = gtk_frame_new(NULL);
    gtk_container_add(GTK_CONTAINER(frame), box);
    return frame;
}

GtkWidget *tn_dials_or_pages_new(TnModel *model, GtkWidget *tabs)
{
    Pages *pages = g_new(Pages, 1);
    GtkWidget *notebook =
        g_object_new(GTK_TYPE_NOTEBOOK, "show-tabs", FALSE, "show-border", FALSE, NULL);
    *pages = (Pages){model, GTK_NOTEBOOK(notebook)};
    gtk_container_add(GTK_CONTAINER(notebook), tabs);
    gtk_container_add(GTK_CONTAINER(notebook), page_new(model));
    g_signal_connect_swapped(notebook, "notify::page", G_CALLBACK(on_turned), pages);
    tn_bind(notebook, model, refresh, pages);
    return notebook;
}
