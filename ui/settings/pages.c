/* Puts each row of the settings table on its tab. */
#include "ui/settings/pages.h"

#include "core/recipe/model/layers.h"
#include "core/recipe/schema/tabs.h"
#include "ui/layers/input-menus.h"
#include "ui/layers/material-page.h"
#include "ui/pictures/picture-commands.h"
#include "ui/settings/gimp-gradients.h"
#include "ui/settings/setting-row.h"

#include <glib/gi18n-lib.h>

/* The layer's own tabs come before Output, which is among those of the whole recipe. */
enum { LAYER_TABS = TN_TAB_OUTPUT };

typedef struct {
    TnModel *model;
    GtkWidget *pages[LAYER_TABS], *tabs[LAYER_TABS], *no_shape;
    bool small_tabs;
    GtkWidget *noise, *material; /* a group has the last in place of a noise */
    int group; /* the id of the selected layer when last seen, if it was a group; else 0 */
} Pages;

static TnTab page_of(const TnSetting *setting)
{
    /* That one is the eye in the list of layers. */
    return setting == TN_SETTING(ENABLED) ? TN_TAB_COUNT : tn_setting_tab(setting);
}

/* Most rows of Shape belong to one type or another, so graying them would bury the useful ones. */
static bool hides_when_unused(const TnSetting *setting)
{
    return page_of(setting) == TN_TAB_SHAPE || setting->kind == TN_KIND_PACK ||
           setting->stands_for ||
           (page_of(setting) == TN_TAB_FILTERS &&
            (setting->kind == TN_KIND_SIGNAL || setting->default_number));
}

static bool is_shown(const TnModel *model, const TnSetting *setting)
{
    return tn_row_is_shown(model, setting, hides_when_unused(setting));
}

static bool has_row(const TnModel *model, TnTab page,
                    bool (*test)(const TnModel *, const TnSetting *))
{
    int count = 0;
    const TnSetting *settings = tn_settings_table(&count);
    for (int i = 0; i < count; i++)
        if (page_of(&settings[i]) == page && test(model, &settings[i]))
            return true;
    return false;
}

static void add_rows(GtkWidget *table, TnModel *model, TnTab page, int category)
{
    int count = 0;
    const TnSetting *settings = tn_settings_table(&count);
    for (int i = 0; i < count; i++) {
        if (page_of(&settings[i]) != page || (int)settings[i].category != category ||
            &settings[i] == TN_SETTING(MATERIAL_SCALE))
            continue;
        tn_row_add(table, model, &settings[i], hides_when_unused(&settings[i]));
        if (&settings[i] == TN_SETTING(STAMP))
            tn_stamp_row_add(table, model);
    }
}

static GtkWidget *table_new(void)
{
    GtkWidget *table = tn_table_new();
    gtk_container_set_border_width(GTK_CONTAINER(table), TN_GAP);
    return table;
}

static void show_group(Pages *pages)
{
    const TnModel *model = pages->model;
    bool is_group = tn_recipe_layer_is_group(model->chosen, model->layer);
    int group = is_group ? tn_recipe_layer_id(model->chosen, model->layer) : 0;
    gtk_widget_set_visible(pages->noise, !is_group);
    gtk_widget_set_visible(pages->material, is_group);
    gtk_widget_set_visible(pages->pages[TN_TAB_SPACE],
                           !is_group || has_row(model, TN_TAB_SPACE, tn_model_applies));
    if (group == pages->group)
        return;
    pages->group = group;
    gtk_label_set_text(GTK_LABEL(pages->tabs[TN_TAB_NOISE]),
                       is_group ? _("Material") : _(tn_tab(TN_TAB_NOISE)->label));
    if (is_group)
        gtk_notebook_set_current_page(
            GTK_NOTEBOOK(gtk_widget_get_parent(pages->tabs[TN_TAB_NOISE])), 0);
}

/* All of the tabs fit only in small letters. */
static void show_filters(Pages *pages, bool shown)
{
    gtk_widget_set_visible(pages->pages[TN_TAB_FILTERS], shown);
    if (shown == pages->small_tabs)
        return;
    pages->small_tabs = shown;
    for (TnTab page = 0; page < TN_TAB_OUTPUT; page++)
        gimp_label_set_attributes(GTK_LABEL(pages->tabs[page]), PANGO_ATTR_SCALE,
                                  shown ? PANGO_SCALE_SMALL : PANGO_SCALE_MEDIUM, -1);
}

/* One noise has no use for the last three pages, until it is a material. */
static void refresh(gpointer data)
{
    Pages *pages = data;
    const TnModel *model = pages->model;
    show_group(pages);
    show_filters(pages, model->layered || has_row(model, TN_TAB_FILTERS, tn_model_is_set));
    gtk_widget_set_visible(pages->pages[TN_TAB_SURFACE],
                           model->layered || model->request.into == TN_INTO_MATERIAL ||
                               has_row(model, TN_TAB_SURFACE, tn_model_is_set));
    gtk_widget_set_visible(pages->pages[TN_TAB_MASK],
                           model->layered || has_row(model, TN_TAB_MASK, tn_model_is_set));
    gtk_widget_set_visible(pages->no_shape, !has_row(model, TN_TAB_SHAPE, is_shown));
}

GtkWidget *tn_layer_pages_new(TnModel *model)
{
    Pages *pages = g_new0(Pages, 1);
    pages->model = model;
    GtkWidget *notebook = tn_notebook_new();
    for (TnTab page = 0; page < TN_TAB_OUTPUT; page++) {
        GtkWidget *table = table_new();
        GtkWidget *rows = page == TN_TAB_NOISE ? tn_pack(table, tn_table_new()) : table;
        if (page == TN_TAB_MASK) {
            tn_pack(table, tn_mask_painter_new(model));
            tn_pack(table, tn_grunge_picker_new(model, "mask-"));
        }
        for (int category = 0; category < TN_CATEGORY_COUNT; category++)
            add_rows(rows, model, page, category);
        if (page == TN_TAB_NOISE) {
            tn_painting_row_add(rows, model);
            pages->noise = rows;
            pages->material = tn_pack(table, tn_material_page_new(model));
        }
        if (page == TN_TAB_SHAPE)
            pages->no_shape =
                tn_pack_wide(table, gtk_label_new(_("This type has no settings of its own.")));
        if (page == TN_TAB_COLOR) {
            tn_pack(table, tn_gradient_sources_new(model));
            tn_pack_wide(table, tn_gimp_gradients_new(model));
        }
        pages->pages[page] = tn_scrolled_page(table);
        pages->tabs[page] = tn_notebook_add(notebook, pages->pages[page], tn_tab(page)->name,
                                            _(tn_tab(page)->label), _(tn_tab(page)->tooltip),
                                            page == TN_TAB_FILTERS ? TN_NO_KEY : (int)page + 1);
    }
    tn_bind(notebook, model, refresh, pages);
    return notebook;
}

GtkWidget *tn_picture_page_new(TnModel *model)
{
    GtkWidget *table = table_new();
    add_rows(table, model, TN_TAB_OUTPUT, TN_CATEGORY_OUTPUT);
    tn_pack(table, tn_rule_new());
    for (int category = 0; category < TN_CATEGORY_COUNT; category++)
        if (category != TN_CATEGORY_OUTPUT)
            add_rows(table, model, TN_TAB_OUTPUT, category);
    return tn_scrolled_page(table);
}
