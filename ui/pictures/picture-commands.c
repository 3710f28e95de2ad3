/* Looks at the chosen picture, refuses one that would do nothing, and edits the recipe. */
#include "ui/pictures/picture-commands.h"

#include "core/editing/picture-layers.h"
#include "ui/destination/destination.h"
#include "ui/pictures/picture-chooser.h"

#include <glib/gi18n-lib.h>

static int count_pixels(const GByteArray *sample)
{
    return (int)sample->len / 4;
}

/* NULL if nothing shows in it. */
static GByteArray *sample_of(const TnModel *model, const TnInputCandidate *candidate,
                             bool on_canvas, GError **error)
{
    const TnInputPicker *picker = &model->canvas->picker;
    g_autoptr(GByteArray) sample = picker->sample(picker->data, candidate, on_canvas, error);
    if (!sample || tn_count_opaque(sample->data, count_pixels(sample)) > 0)
        return g_steal_pointer(&sample);
    tn_refuse(error,
              on_canvas ? _("“%s” is empty, too faint, or outside the canvas.")
                        : _("“%s” is empty, or too faint."),
              candidate->name);
    return NULL;
}

static char *pick(const TnModel *model, const TnInputCandidate *candidate, GError **error)
{
    return model->canvas->picker.pick(model->canvas->picker.data, candidate, error);
}

static void render_beside(TnModel *model)
{
    tn_destination_choose(model, model->canvas->image_is_gray ? TN_INTO_LAYER : TN_INTO_MATERIAL,
                          false);
}

/* OK must not render over the picture itself. */
static void spare(TnModel *model, const TnInputCandidate *candidate)
{
    if (model->request.into == TN_INTO_DRAWABLE && candidate->holds_active)
        render_beside(model);
}

/* Takes the recipe, and shows its new dials. */
static void finish(TnModel *model, const TnInputCandidate *candidate, const TnRecipe *recipe,
                   int layer)
{
    spare(model, candidate);
    model->on_dials = true;
    tn_model_replace(model, recipe, layer);
}

static bool add_carving(TnModel *model, const TnInputCandidate *candidate, bool raised,
                        GError **error)
{
    g_autoptr(GByteArray) sample = sample_of(model, candidate, true, error);
    if (!sample)
        return false;
    TnOutline outline = tn_outline_of(sample->data, count_pixels(sample));
    if (outline == TN_OUTLINE_NONE)
        return tn_refuse(error,
                         _("“%s” has no outline: it covers the canvas, and is all light or all "
                           "dark."),
                         candidate->name);
    if (candidate->kind == TN_INPUT_CHANNEL)
        outline = TN_OUTLINE_LIGHT;
    g_autofree char *picture = pick(model, candidate, error);
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(model->chosen);
    int layer = picture ? tn_add_carving(&recipe, picture, outline, raised, error) : -1;
    if (layer < 0)
        return false;
    finish(model, candidate, recipe, layer);
    g_autofree char *notice = g_strdup_printf(
        _("To change “%s” later, edit it and choose Update Tileable Noise. You can hide it."),
        candidate->name);
    tn_model_tell(model, notice);
    return true;
}

static bool carve(TnModel *model, const TnInputCandidate *candidate, GError **error)
{
    return add_carving(model, candidate, false, error);
}

static bool emboss(TnModel *model, const TnInputCandidate *candidate, GError **error)
{
    return add_carving(model, candidate, true, error);
}

static void choose_outline(TnModel *model, GtkWidget *parent, const char *title, TnPictureUse use)
{
    tn_choose_picture(parent, model,
                      &(TnPictureQuestion){title,
                                           _("Click a text layer, a shape or a path. It is taken "
                                             "where it lies, in any color."),
                                           TN_INPUT_CHANNEL | TN_INPUT_LAYER | TN_INPUT_PATH, use});
}

void tn_carve_picture(TnModel *model, GtkWidget *parent)
{
    choose_outline(model, parent, _("Carve"), carve);
}

void tn_emboss_picture(TnModel *model, GtkWidget *parent)
{
    choose_outline(model, parent, _("Emboss"), emboss);
}

/* Black ink and plain brushes would make poor colors. */
static char *pick_stamp(const TnModel *model, const TnInputCandidate *candidate, bool *own_colors,
                        GError **error)
{
    g_autoptr(GByteArray) sample = sample_of(model, candidate, false, error);
    if (!sample)
        return NULL;
    *own_colors = !tn_is_one_gray(sample->data, count_pixels(sample));
    return pick(model, candidate, error);
}

static bool scatter(TnModel *model, const TnInputCandidate *candidate, GError **error)
{
    bool own_colors = false;
    g_autofree char *picture = pick_stamp(model, candidate, &own_colors, error);
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(model->chosen);
    int layer = picture ? tn_add_scattering(recipe, picture, own_colors, error) : -1;
    if (layer >= 0)
        finish(model, candidate, recipe, layer);
    return layer >= 0;
}

static bool set_stamp(TnModel *model, const TnInputCandidate *candidate, GError **error)
{
    bool own_colors = false;
    g_autofree char *picture = pick_stamp(model, candidate, &own_colors, error);
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(model->chosen);
    if (!picture ||
        !tn_set_picture_stamp(recipe, tn_model_edited(model), picture, own_colors, error))
        return false;
    spare(model, candidate);
    tn_model_replace(model, recipe, model->layer);
    return true;
}

static void choose_stamp(TnModel *model, GtkWidget *parent, const char *title, TnPictureUse use)
{
    tn_choose_picture(
        parent, model,
        &(TnPictureQuestion){title,
                             _("Click a layer, a path or a brush. With a layer group, "
                               "each stamp is one of its layers."),
                             TN_INPUT_LAYER | TN_INPUT_PATH | TN_INPUT_BRUSH, use});
}

void tn_scatter_picture(TnModel *model, GtkWidget *parent)
{
    choose_stamp(model, parent, _("Scatter a Picture"), scatter);
}

void tn_choose_stamp(TnModel *model, GtkWidget *parent)
{
    choose_stamp(model, parent, _("Pick a Stamp"), set_stamp);
}

typedef struct {
    TnModel *model;
    GtkWidget *widget, *button;
} Control;

static void refresh_stamp(gpointer data)
{
    const Control *row = data;
    const TnModel *model = row->model;
    const TnInputPicker *picker = &model->canvas->picker;
    bool shown = tn_model_applies(model, TN_SETTING(STAMP)) && picker->name_of &&
                 tn_model_get(model, TN_SETTING(STAMP)) == TN_STAMP_PICTURE;
    gtk_widget_set_visible(row->widget, shown);
    if (!shown)
        return;
    g_autofree char *picture = tn_picture_of_layer(model->chosen, tn_model_edited(model));
    g_autofree char *name = picker->name_of(picker->data, picture);
    gtk_label_set_text(GTK_LABEL(gtk_bin_get_child(GTK_BIN(row->button))),
                       name ? name : _("Choose…"));
}

void tn_stamp_row_add(GtkWidget *table, TnModel *model)
{
    Control *row = g_new(Control, 1);
    GtkWidget *button =
        tn_button_new("", "stamp-picture", _("The layer, group, path or brush that is the stamp"),
                      G_CALLBACK(tn_choose_stamp), model);
    gtk_label_set_ellipsize(GTK_LABEL(gtk_bin_get_child(GTK_BIN(button))), PANGO_ELLIPSIZE_END);
    *row =
        (Control){model, gtk_widget_get_parent(tn_table_add(table, _("Picture:"), button)), button};
    tn_bind_in_sight(table, model, refresh_stamp, row);
}

static bool start_from(TnModel *model, const TnInputCandidate *candidate, GError **error)
{
    g_autoptr(GByteArray) sample = sample_of(model, candidate, true, error);
    if (sample && tn_is_one_gray(sample->data, count_pixels(sample)))
        return tn_refuse(error, _("“%s” is blank: it is all one gray."), candidate->name);
    g_autofree char *picture = sample ? pick(model, candidate, error) : NULL;
    g_autoptr(TnRecipe) recipe = picture ? tn_recipe_of_photograph(picture, error) : NULL;
    if (!recipe)
        return false;
    if (model->request.into != TN_INTO_MATERIAL)
        render_beside(model);
    tn_model_load(model, recipe);
    return true;
}

void tn_start_from_picture(TnModel *model, GtkWidget *parent)
{
    const TnInputPicker *picker = &model->canvas->picker;
    g_autoptr(GArray) layers = picker->list(picker->data, TN_INPUT_LAYER);
    for (guint i = 0; i < layers->len; i++) {
        const TnInputCandidate *each = &g_array_index(layers, TnInputCandidate, i);
        if (each->is_active && !each->is_result && start_from(model, each, NULL))
            return;
    }
    tn_choose_picture(parent, model,
                      &(TnPictureQuestion){_("Start from a Picture"),
                                           _("Click the layer that has the photograph."),
                                           TN_INPUT_LAYER, start_from});
}

static bool take_gradient(TnModel *model, const TnInputCandidate *candidate, GError **error)
{
    g_autoptr(GByteArray) sample = sample_of(model, candidate, false, error);
    if (!sample)
        return false;
    TnGradient gradient = candidate->kind == TN_INPUT_PALETTE
                              ? tn_gradient_of_palette(sample->data, count_pixels(sample))
                              : tn_gradient_of_picture(sample->data, count_pixels(sample));
    tn_model_set_exact_gradient(model, &gradient);
    return true;
}

static void on_picture_gradient(TnModel *model, GtkWidget *button)
{
    tn_choose_picture(button, model,
                      &(TnPictureQuestion){_("Gradient from a Picture"),
                                           _("Click a layer. Its colors become the gradient, from "
                                             "dark to light."),
                                           TN_INPUT_LAYER, take_gradient});
}

static void on_palette_gradient(TnModel *model, GtkWidget *button)
{
    tn_choose_picture(button, model,
                      &(TnPictureQuestion){_("Gradient from a Palette"),
                                           _("Click a palette. Its colors become hard steps, from "
                                             "dark to light."),
                                           TN_INPUT_PALETTE, take_gradient});
}

static void refresh_sources(gpointer data)
{
    const Control *sources = data;
    gtk_widget_set_sensitive(sources->widget,
                             tn_model_applies(sources->model, TN_SETTING(GRADIENT)));
}

GtkWidget *tn_gradient_sources_new(TnModel *model)
{
    Control *sources = g_new(Control, 1);
    *sources = (Control){model, .widget = tn_even_row_new(TN_GAP)};
    GtkWidget *picture = tn_button_new(_("From a Picture…"), "gradient-from-picture",
                                       _("Take the colors of one of the image's layers"),
                                       G_CALLBACK(on_picture_gradient), model);
    gtk_widget_set_sensitive(tn_pack_wide(sources->widget, picture),
                             model->canvas->picker.pick != NULL);
    tn_pack_wide(sources->widget,
                 tn_button_new(_("From a Palette…"), "gradient-from-palette",
                               _("Use only the colors of one of GIMP's palettes, as for pixel art"),
                               G_CALLBACK(on_palette_gradient), model));
    tn_bind_in_sight(sources->widget, model, refresh_sources, sources);
    return sources->widget;
}
