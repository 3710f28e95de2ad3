#include "ui/layers/input-menus.h"

#include "core/editing/painted-mask.h"
#include "core/editing/picture-layers.h"
#include "core/recipe/model/layers.h"
#include "ui/layers/edits.h"

#include <glib/gi18n-lib.h>

/* A picture of the image's, as a recipe reads it. */
typedef struct {
    const char *name;
    bool by_shape; /* it is dark on a transparent ground, so its alpha is read */
} Picture;

/* Makes the recipe read the picture. Returns the layer to select, or -1. */
typedef int (*Use)(const TnModel *model, TnRecipe **recipe, const Picture *picture, GError **error);

/* The name that GIMP shows, or NULL if the image has no such picture. */
static char *name_in_gimp(const TnModel *model, const char *picture)
{
    const TnInputPicker *picker = &model->canvas->picker;
    return picker->name_of ? picker->name_of(picker->data, picture) : NULL;
}

static char *unused_name(const TnModel *model, const char *stem)
{
    for (int number = 1;; number++) {
        g_autofree char *name =
            number > 1 ? g_strdup_printf("%.24s-%d", stem, number) : g_strdup_printf("%.28s", stem);
        g_autofree char *taken = name_in_gimp(model, g_strdelimit(name, "/", '-'));
        if (!taken && tn_recipe_find_layer(model->chosen, name) < 0)
            return g_steal_pointer(&name);
    }
}

static bool is_dark_shape(const TnModel *model, const char *picture)
{
    TnLayer reader = {.noise.type = TN_TYPE_INPUT};
    g_strlcpy(reader.picture, picture, sizeof reader.picture);
    g_autoptr(TnInputs) inputs = tn_inputs_new(&model->canvas->inputs);
    return tn_inputs_misses_shape(inputs, &reader);
}

static GArray *list_candidates(const TnModel *model)
{
    const TnInputPicker *picker = &model->canvas->picker;
    return picker->list(picker->data, TN_INPUT_CHANNEL | TN_INPUT_LAYER | TN_INPUT_PATH);
}

/* `id` is that of a TnInputCandidate, as text. */
static char *pick(const TnModel *model, const char *id, bool *is_for_painting)
{
    const TnInputPicker *picker = &model->canvas->picker;
    g_autoptr(GArray) candidates = list_candidates(model);
    for (guint i = 0; i < candidates->len; i++) {
        const TnInputCandidate *each = &g_array_index(candidates, TnInputCandidate, i);
        if (each->id == g_ascii_strtoll(id, NULL, 10)) {
            *is_for_painting = each->is_for_painting;
            return picker->pick(picker->data, each, NULL);
        }
    }
    return NULL;
}

/* With no `id`, a channel is made, but only once the recipe has taken its name. */
static void apply(TnModel *model, Use use, const char *id, const char *stem)
{
    const TnInputPicker *picker = &model->canvas->picker;
    bool is_for_painting = true;
    g_autofree char *name = id ? pick(model, id, &is_for_painting) : unused_name(model, stem);
    if (!name)
        return;
    Picture picture = {name, id && is_dark_shape(model, name)};
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(model->chosen);
    g_autoptr(GError) error = NULL;
    int layer = use(model, &recipe, &picture, &error);
    if (layer < 0 || (!id && !picker->add_channel(picker->data, name, &error))) {
        tn_model_warn(model, error->message);
        return;
    }
    picker->select(picker->data, name);
    tn_model_renew_inputs(model);
    tn_model_replace(model, recipe, layer);
    if (is_for_painting) {
        tn_model_paint(model, name);
        return;
    }
    g_autofree char *shown = name_in_gimp(model, name);
    g_autofree char *notice = g_strdup_printf(
        picture.by_shape
            ? _("“%s” is dark, so its shape is read, in any color. The preview follows when you "
                "change it and come back.")
            : _("Move this window aside, take a brush, and paint with white on “%s”. The preview "
                "follows when you come back."),
        shown);
    tn_model_tell(model, notice);
}

static void fill(GtkWidget *menu, TnModel *model, TnMenuAction chosen)
{
    GtkWidget *fresh = tn_menu_add(menu, _("On a New Channel"), chosen, model, NULL);
    gtk_widget_set_sensitive(fresh, model->canvas->picker.add_channel != NULL);
    g_autoptr(GArray) candidates = list_candidates(model);
    for (guint i = 0; i < candidates->len; i++) {
        const TnInputCandidate *each = &g_array_index(candidates, TnInputCandidate, i);
        if (i == 0 || each->kind != each[-1].kind)
            tn_menu_add_rule(menu);
        g_autofree char *id = g_strdup_printf("%d", each->id);
        g_autofree char *label = tn_candidate_label(candidates, each);
        tn_menu_add(menu, label, chosen, model, id);
    }
}

static bool is_input(const TnRecipe *recipe, int layer)
{
    return tn_recipe_get(recipe, layer, TN_SETTING(TYPE)) == TN_TYPE_INPUT;
}

static bool read_picture(TnRecipe *recipe, int layer, const Picture *picture, GError **error)
{
    const TnSetting *name = TN_SETTING(PICTURE);
    tn_recipe_unset(recipe, layer, name);
    if (picture->by_shape)
        tn_recipe_set(recipe, layer, TN_SETTING(PICTURE_CHANNEL), TN_PICTURE_ALPHA, NULL);
    return g_str_equal(tn_recipe_layer_short_name(recipe, layer), picture->name) ||
           tn_recipe_set_text(recipe, layer, name, picture->name, error);
}

/* The layer takes the picture's name too, where a layer can have it. */
static bool name_and_read(TnRecipe *recipe, int layer, const Picture *picture, GError **error)
{
    tn_recipe_rename_layer(recipe, layer, picture->name, NULL);
    return read_picture(recipe, layer, picture, error);
}

static int add_on_top(G_GNUC_UNUSED const TnModel *model, TnRecipe **changed,
                      const Picture *picture, GError **error)
{
    TnRecipe *recipe = *changed;
    int top = tn_add_ready_layer(recipe, TN_PAINTED_LAYER, error);
    int reader = top;
    while (reader > 0 && !is_input(recipe, reader))
        reader--;
    return top >= 0 && name_and_read(recipe, reader, picture, error) ? top : -1;
}

static void on_layer_chosen(TnModel *model, const char *id)
{
    apply(model, add_on_top, id, "paint");
}

void tn_painted_layer_menu_fill(GtkWidget *menu, TnModel *model)
{
    fill(menu, model, on_layer_chosen);
}

/* The layer beneath the selected one that reads the picture. It is added, unless there is one. */
static int reader_for(TnRecipe **recipe, int layer, const Picture *picture, GError **error)
{
    for (int other = 0; other < tn_recipe_n_layers(*recipe); other++) {
        g_autofree char *name = tn_picture_of_layer(*recipe, other);
        if (!is_input(*recipe, other) || !g_str_equal(name, picture->name) ||
            tn_recipe_layer_group(*recipe, other) != tn_recipe_layer_group(*recipe, layer))
            continue;
        int id = tn_recipe_layer_id(*recipe, other);
        return other <= layer || tn_recipe_move_layer(*recipe, other, layer, error)
                   ? tn_layer_with_id(*recipe, id)
                   : -1;
    }
    int reader = tn_add_beneath(recipe, layer, "painting", "type=input", error);
    return reader >= 0 && name_and_read(*recipe, reader, picture, error) ? reader : -1;
}

static int make_mask(const TnModel *model, TnRecipe **recipe, const Picture *picture,
                     GError **error)
{
    int reader =
        tn_layers_begin(*recipe, error) ? reader_for(recipe, model->layer, picture, error) : -1;
    if (reader < 0)
        return -1;
    int layer = tn_layer_with_id(*recipe, tn_recipe_layer_id(model->chosen, model->layer));
    return tn_mask_steer_by(*recipe, layer, reader, error) ? layer : -1;
}

static void on_mask_chosen(TnModel *model, const char *id)
{
    g_autofree char *stem = g_strconcat(tn_model_layer_name(model, model->layer), "-mask", NULL);
    apply(model, make_mask, id, stem);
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

static int read_in_selected(const TnModel *model, TnRecipe **recipe, const Picture *picture,
                            GError **error)
{
    bool done =
        tn_layers_begin(*recipe, error) && name_and_read(*recipe, model->layer, picture, error);
    return done ? model->layer : -1;
}

static void on_painting_chosen(TnModel *model, const char *id)
{
    apply(model, read_in_selected, id, "paint");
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
    bool reads = tn_model_get(model, TN_SETTING(TYPE)) == TN_TYPE_INPUT;
    gtk_widget_set_visible(row->line, reads);
    if (!reads)
        return;
    g_autofree char *picture = model->layered ? tn_picture_of_layer(model->chosen, model->layer)
                                              : g_strdup(tn_model_layer_name(model, model->layer));
    g_autofree char *name = name_in_gimp(model, picture);
    gtk_button_set_use_underline(GTK_BUTTON(row->button), FALSE);
    gtk_button_set_label(GTK_BUTTON(row->button), name ? name : _("Choose…"));
}

void tn_painting_row_add(GtkWidget *table, TnModel *model)
{
    Row *row = g_new0(Row, 1);
    row->model = model;
    row->button = tn_menu_button_new("", "painting",
                                     _("The channel or layer of the image that this layer reads"),
                                     fill_for_layer, model);
    row->line = gtk_widget_get_parent(tn_table_add(table, _("Painting:"), row->button));
    gtk_box_reorder_child(GTK_BOX(table), row->line, 1); /* under the type */
    tn_bind_in_sight(table, model, refresh_row, row);
}
