/* Puts each row of the settings table on its tab, by its group and scope. */
#include "ui/settings/pages.h"

#include "core/recipe/model/layers.h"
#include "ui/layers/input-menus.h"
#include "ui/layers/material-page.h"
#include "ui/settings/gimp-gradients.h"
#include "ui/settings/setting-row.h"

#include <glib/gi18n-lib.h>

typedef enum {
    PAGE_NOISE,
    PAGE_SHAPE,
    PAGE_SPACE,
    PAGE_TONE,
    PAGE_COLOR,
    PAGE_SURFACE,
    PAGE_MASK,
    PAGE_FILTERS,
    PAGE_PICTURE,
    NO_PAGE,
} Page;

/* Shape also takes every group that has no tab of its own. */
static const struct {
    TnGroup group;
    const char *name, *label, *tooltip;
} TABS[] = {
    {TN_GROUP_MAIN, "tab-noise", N_("Noise"), N_("The kind of noise, and its size and detail")},
    {TN_GROUP_PATTERN, "tab-shape", N_("Shape"), N_("What is particular to this kind of noise")},
    {TN_GROUP_SPACE, "tab-space", N_("Space"), N_("Stretch, turn and bend the noise")},
    {TN_GROUP_TONE, "tab-tone", N_("Tone"), N_("Contrast, curve and bands")},
    {TN_GROUP_COLOR, "tab-color", N_("Color"), N_("The colors that the noise takes")},
    {TN_GROUP_SURFACE, "tab-surface", N_("Surface"), N_("Height, roughness, metal and glow")},
    {TN_GROUP_MASK, "tab-mask", N_("Mask"), N_("Where the layer acts")},
    {TN_GROUP_FILTERS, "tab-filters", N_("Filters"), N_("Grow, bevel, chip, drip and blur")},
    [PAGE_PICTURE] = {.group = TN_GROUP_OUTPUT}, /* its tab is among those of the whole recipe */
};

typedef struct {
    TnModel *model;
    GtkWidget *pages[PAGE_PICTURE], *tabs[PAGE_PICTURE], *no_shape;
    bool small_tabs;
    GtkWidget *noise, *material; /* a group has the last in place of a noise */
    int group; /* the id of the selected layer when last seen, if it was a group; else 0 */
} Pages;

static Page page_of(const TnSetting *setting)
{
    if (setting == TN_SETTING(ENABLED))
        return NO_PAGE; /* it is the eye in the list of layers */
    if (setting->scope == TN_SCOPE_PICTURE && setting->group != TN_GROUP_MAIN)
        return PAGE_PICTURE;
    for (Page page = 0; page <= PAGE_PICTURE; page++)
        if (TABS[page].group == setting->group)
            return page;
    return PAGE_SHAPE;
}

/* Most rows of Shape belong to one type or another, so graying them would bury the useful ones. */
static bool hides_when_unused(const TnSetting *setting)
{
    return page_of(setting) == PAGE_SHAPE || setting->kind == TN_KIND_PACK || setting->stands_for ||
           (page_of(setting) == PAGE_FILTERS &&
            (setting->kind == TN_KIND_SIGNAL || setting->fallback));
}

static bool is_shown(const TnModel *model, const TnSetting *setting)
{
    return tn_row_is_shown(model, setting, hides_when_unused(setting));
}

static bool has_row(const TnModel *model, Page page,
                    bool (*test)(const TnModel *, const TnSetting *))
{
    int count = 0;
    const TnSetting *settings = tn_settings_table(&count);
    for (int i = 0; i < count; i++)
        if (page_of(&settings[i]) == page && test(model, &settings[i]))
            return true;
    return false;
}

static void add_rows(GtkWidget *table, TnModel *model, Page page, int group)
{
    int count = 0;
    const TnSetting *settings = tn_settings_table(&count);
    for (int i = 0; i < count; i++)
        if (page_of(&settings[i]) == page && (int)settings[i].group == group &&
            &settings[i] != TN_SETTING(MATERIAL_SCALE))
            tn_row_add(table, model, &settings[i], hides_when_unused(&settings[i]));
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
    gtk_widget_set_visible(pages->pages[PAGE_SPACE],
                           !is_group || has_row(model, PAGE_SPACE, tn_model_applies));
    if (group == pages->group)
        return;
    pages->group = group;
    gtk_label_set_text(GTK_LABEL(pages->tabs[PAGE_NOISE]),
                       is_group ? _("Material") : _(TABS[PAGE_NOISE].label));
    if (is_group)
        gtk_notebook_set_current_page(GTK_NOTEBOOK(gtk_widget_get_parent(pages->tabs[PAGE_NOISE])),
                                      0);
}

/* All of the tabs fit only in small letters. */
static void show_filters(Pages *pages, bool shown)
{
    gtk_widget_set_visible(pages->pages[PAGE_FILTERS], shown);
    if (shown == pages->small_tabs)
        return;
    pages->small_tabs = shown;
    for (Page page = 0; page < PAGE_PICTURE; page++)
        gimp_label_set_attributes(GTK_LABEL(pages->tabs[page]), PANGO_ATTR_SCALE,
                                  shown ? PANGO_SCALE_SMALL : PANGO_SCALE_MEDIUM, -1);
}

/* One noise has no use for the last three pages, until it is a material. */
static void refresh(gpointer data)
{
    Pages *pages = data;
    const TnModel *model = pages->model;
    show_group(pages);
    show_filters(pages, model->layered || has_row(model, PAGE_FILTERS, tn_model_is_set));
    gtk_widget_set_visible(pages->pages[PAGE_SURFACE],
                           model->layered || model->request.into == TN_INTO_MATERIAL ||
                               has_row(model, PAGE_SURFACE, tn_model_is_set));
    gtk_widget_set_visible(pages->pages[PAGE_MASK],
                           model->layered || has_row(model, PAGE_MASK, tn_model_is_set));
    gtk_widget_set_visible(pages->no_shape, !has_row(model, PAGE_SHAPE, is_shown));
}

GtkWidget *tn_layer_pages_new(TnModel *model)
{
    Pages *pages = g_new0(Pages, 1);
    pages->model = model;
    GtkWidget *notebook = tn_notebook_new();
    for (Page page = 0; page < PAGE_PICTURE; page++) {
        GtkWidget *table = table_new();
        GtkWidget *rows = page == PAGE_NOISE ? tn_pack(table, tn_table_new()) : table;
        if (page == PAGE_MASK) {
            tn_pack(table, tn_mask_painter_new(model));
            tn_pack(table, tn_grunge_picker_new(model, "mask-"));
        }
        for (int group = 0; group < TN_GROUP_COUNT; group++)
            add_rows(rows, model, page, group);
        if (page == PAGE_NOISE) {
            tn_painting_row_add(rows, model);
            pages->noise = rows;
            pages->material = tn_pack(table, tn_material_page_new(model));
        }
        if (page == PAGE_SHAPE)
            pages->no_shape =
                tn_pack_wide(table, gtk_label_new(_("This type has no settings of its own.")));
        if (page == PAGE_COLOR)
            tn_pack_wide(table, tn_gimp_gradients_new(model));
        pages->pages[page] = tn_scrolled_page(table);
        pages->tabs[page] = tn_notebook_add(notebook, pages->pages[page], TABS[page].name,
                                            _(TABS[page].label), _(TABS[page].tooltip),
                                            page == PAGE_FILTERS ? TN_NO_KEY : (int)page + 1);
    }
    tn_bind(notebook, model, refresh, pages);
    return notebook;
}

GtkWidget *tn_picture_page_new(TnModel *model)
{
    GtkWidget *table = table_new();
    add_rows(table, model, PAGE_PICTURE, TN_GROUP_OUTPUT);
    tn_pack(table, tn_rule_new());
    for (int group = 0; group < TN_GROUP_COUNT; group++)
        if (group != TN_GROUP_OUTPUT)
            add_rows(table, model, PAGE_PICTURE, group);
    return tn_scrolled_page(table);
}
