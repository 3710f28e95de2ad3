#include "ui/layers/paintings.h"

#include "core/recipe/model/layers.h"
#include "ui/layers/edits.h"

#include <glib/gi18n-lib.h>

/* Makes the recipe read the painting. Returns the layer to select, or -1. */
typedef int (*Use)(const TnModel *model, TnRecipe *recipe, const char *painting, GError **error);

static bool exists(const TnModel *model, const char *name)
{
    const TnInputSource *paintings = &model->canvas->inputs;
    return paintings->measure && paintings->measure(paintings->data, name, &(int){0}, &(int){0});
}

/* What a layer must be called to read the painting, or NULL if no layer can be. */
static char *layer_name_for(const TnModel *model, const char *painting)
{
    g_autoptr(TnRecipe) trial = tn_recipe_new();
    bool fits = tn_recipe_make_layered(trial, NULL) &&
                tn_recipe_rename_layer(trial, 0, painting, NULL) &&
                exists(model, tn_recipe_layer_name(trial, 0));
    return fits ? g_strdup(tn_recipe_layer_name(trial, 0)) : NULL;
}

static char *unused_name(const TnModel *model, const char *stem)
{
    for (int number = 1;; number++) {
        g_autofree char *name =
            number > 1 ? g_strdup_printf("%.24s-%d", stem, number) : g_strdup_printf("%.28s", stem);
        if (!exists(model, name) && tn_recipe_find_layer(model->chosen, name) < 0)
            return g_steal_pointer(&name);
    }
}

/* With no `painting`, a channel is made, but only once the recipe has taken its name. */
static void apply(TnModel *model, Use use, const char *painting, const char *stem)
{
    const TnInputSource *paintings = &model->canvas->inputs;
    g_autofree char *name = painting ? g_strdup(painting) : unused_name(model, stem);
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(model->chosen);
    g_autoptr(GError) error = NULL;
    int layer = use(model, recipe, name, &error);
    if (layer < 0 || (!painting && !paintings->add_channel(paintings->data, name, &error))) {
        tn_model_warn(model, error->message);
        return;
    }
    if (painting)
        paintings->select(paintings->data, name);
    tn_model_replace(model, recipe, layer);
    g_autofree char *notice = g_strdup_printf(
        _("Move this window aside, take a brush, and paint with white on “%s”. The preview follows "
          "when you come back."),
        name);
    tn_model_tell(model, notice);
}

static void fill(GtkWidget *menu, TnModel *model, TnMenuAction chosen)
{
    const TnInputSource *paintings = &model->canvas->inputs;
    GtkWidget *fresh = tn_menu_add(menu, _("On a New Channel"), chosen, model, NULL);
    gtk_widget_set_sensitive(fresh, paintings->add_channel != NULL);
    g_auto(GStrv) names = paintings->list ? paintings->list(paintings->data) : NULL;
    for (int i = 0; names && names[i]; i++) {
        if (i == 0)
            tn_menu_add_rule(menu);
        g_autofree char *name = layer_name_for(model, names[i]);
        GtkWidget *item = tn_menu_add(menu, names[i], chosen, model, name);
        gtk_widget_set_sensitive(item, name != NULL);
        if (!name)
            gtk_widget_set_tooltip_text(item, _("To use this, give it a name of plain letters, "
                                                "digits and hyphens, such as “paint”."));
    }
}

static int add_on_top(G_GNUC_UNUSED const TnModel *model, TnRecipe *recipe, const char *painting,
                      GError **error)
{
    int top = tn_layer_add_to(recipe, TN_PAINTED_LAYER, error);
    int reader = top;
    while (reader > 0 && tn_recipe_get(recipe, reader, tn_setting_find("type")) != TN_TYPE_INPUT)
        reader--;
    return top >= 0 && tn_recipe_rename_layer(recipe, reader, painting, error) ? top : -1;
}

static void on_layer_chosen(TnModel *model, const char *painting)
{
    apply(model, add_on_top, painting, "paint");
}

void tn_painted_layer_menu_fill(GtkWidget *menu, TnModel *model)
{
    fill(menu, model, on_layer_chosen);
}

static bool only_serves_others(const TnRecipe *recipe, int layer)
{
    static const char *const SPANS[] = {"height", "roughness", "metallic", "glow"};
    const TnGradient *gradient = tn_recipe_get_compound(recipe, layer, tn_setting_find("gradient"));
    bool acts = gradient->count > 0;
    for (size_t i = 0; i < G_N_ELEMENTS(SPANS); i++) {
        const TnSpan *span = tn_recipe_get_compound(recipe, layer, tn_setting_find(SPANS[i]));
        acts |= span->set;
    }
    return !acts;
}

/* The layer that reads the painting goes just beneath, unless there is one already. */
static int make_mask(const TnModel *model, TnRecipe *recipe, const char *painting, GError **error)
{
    if (!tn_layers_begin(recipe, error))
        return -1;
    const TnSetting *type = tn_setting_find("type");
    int layer = model->layer;
    int reader = tn_recipe_find_layer(recipe, painting);
    if (reader < 0 || tn_recipe_get(recipe, reader, type) != TN_TYPE_INPUT) {
        reader = tn_recipe_add_layer(recipe, "painting", error);
        if (reader < 0 || !tn_recipe_rename_layer(recipe, reader, painting, error))
            return -1;
        tn_recipe_set(recipe, reader, type, TN_TYPE_INPUT, NULL);
    }
    if (reader > layer) {
        if (!tn_recipe_move_layer(recipe, reader, layer, error))
            return -1;
        reader = layer++;
    }
    TnSignal mask[TN_MAX_MASK_SIGNALS] = {{.kind = TN_SIGNAL_VALUE, .layer = reader}};
    tn_recipe_unset(recipe, layer, tn_setting_find("mask-low"));
    tn_recipe_unset(recipe, layer, tn_setting_find("mask-high"));
    /* Others read a layer's value, and not its mask. */
    const char *key = only_serves_others(recipe, layer) ? "source" : "mask";
    return tn_recipe_set_compound(recipe, layer, tn_setting_find(key), mask, error) ? layer : -1;
}

static void on_mask_chosen(TnModel *model, const char *painting)
{
    g_autofree char *stem = g_strconcat(tn_model_layer_name(model, model->layer), "-mask", NULL);
    apply(model, make_mask, painting, stem);
}

static void fill_for_mask(GtkWidget *menu, TnModel *model)
{
    fill(menu, model, on_mask_chosen);
}

GtkWidget *tn_mask_painter_new(TnModel *model)
{
    return tn_menu_button_new(_("Paint the Mask by Hand…"), "paint-mask",
                              _("Let this layer act just where you paint, on a channel or a layer "
                                "of the image"),
                              fill_for_mask, model);
}

static int rename_after(const TnModel *model, TnRecipe *recipe, const char *painting,
                        GError **error)
{
    bool renamed = tn_layers_begin(recipe, error) &&
                   tn_recipe_rename_layer(recipe, model->layer, painting, error);
    return renamed ? model->layer : -1;
}

static void on_painting_chosen(TnModel *model, const char *painting)
{
    apply(model, rename_after, painting, "paint");
}

static void fill_for_layer(GtkWidget *menu, TnModel *model)
{
    fill(menu, model, on_painting_chosen);
}

typedef struct {
    TnModel *model;
    GtkWidget *line, *button;
} Row;

static void refresh_row(gpointer data)
{
    const Row *row = data;
    const TnModel *model = row->model;
    bool reads = tn_model_get(model, tn_setting_find("type")) == TN_TYPE_INPUT;
    gtk_widget_set_visible(row->line, reads);
    if (!reads)
        return;
    const char *name = tn_model_layer_name(model, model->layer);
    gtk_button_set_label(GTK_BUTTON(row->button), exists(model, name) ? name : _("Choose…"));
}

void tn_painting_row_add(GtkWidget *table, TnModel *model)
{
    Row *row = g_new0(Row, 1);
    row->model = model;
    row->button = tn_menu_button_new("", "painting",
                                     _("The channel or layer of the image that this layer reads. "
                                       "It takes the same name."),
                                     fill_for_layer, model);
    row->line = gtk_widget_get_parent(tn_table_add(table, _("Painting:"), row->button));
    gtk_box_reorder_child(GTK_BOX(table), row->line, 1); /* under the type */
    tn_bind_in_sight(table, model, refresh_row, row);
}
