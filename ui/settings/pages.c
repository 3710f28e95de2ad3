/* Puts each row of the settings table on its tab, by its group and scope. */
#include "ui/settings/pages.h"

#include "ui/layers/input-menus.h"
#include "ui/settings/gimp-gradients.h"
#include "ui/settings/setting-row.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef enum {
    PAGE_NOISE,
    PAGE_SHAPE,
    PAGE_SPACE,
    PAGE_TONE,
    PAGE_COLOR,
    PAGE_SURFACE,
    PAGE_MASK,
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
    [PAGE_PICTURE] = {.group = TN_GROUP_OUTPUT}, /* its tab is among those of the whole recipe */
};

typedef struct {
    TnModel *model;
    GtkWidget *pages[PAGE_PICTURE], *no_shape;
} Pages;

static Page page_of(const TnSetting *setting)
{
    if (strcmp(setting->key, "enabled") == 0)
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
    return page_of(setting) == PAGE_SHAPE || setting->kind == TN_KIND_PACK;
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
        if (page_of(&settings[i]) == page && (int)settings[i].group == group)
            tn_row_add(table, model, &settings[i], hides_when_unused(&settings[i]));
}

static GtkWidget *table_new(void)
{
    GtkWidget *table = tn_table_new();
    gtk_container_set_border_width(GTK_CONTAINER(table), TN_GAP);
    return table;
}

/* One noise has no use for these two pages, until it is a material. */
static void refresh(gpointer data)
{
    const Pages *pages = data;
    const TnModel *model = pages->model;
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
        if (page == PAGE_MASK)
            tn_pack(table, tn_mask_painter_new(model));
        for (int group = 0; group < TN_GROUP_COUNT; group++)
            add_rows(table, model, page, group);
        if (page == PAGE_NOISE)
            tn_painting_row_add(table, model);
        if (page == PAGE_SHAPE)
            pages->no_shape =
                tn_pack_wide(table, gtk_label_new(_("This type has no settings of its own.")));
        if (page == PAGE_COLOR)
            tn_pack_wide(table, tn_gimp_gradients_new(model));
        pages->pages[page] = tn_scrolled_page(table);
        tn_notebook_add(notebook, pages->pages[page], TABS[page].name, _(TABS[page].label),
                        _(TABS[page].tooltip), (int)page + 1);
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
