/* Renders the seed strip's thumbnails, and sets the seed that is clicked. */
#include "ui/preview/seed-strip.h"

#include "core/preview/debounce.h"
#include "ui/preview/thumbnails.h"

#include <glib/gi18n-lib.h>

enum { SEEDS = 6, MIN_SEEDS = 3, SIDE = 48, BUTTON_SIDE = SIDE + 10 };

typedef struct {
    TnModel *model;
    const TnSetting *setting;
    GtkWidget *box, *buttons[SEEDS], *images[SEEDS];
    TnThumbnails *thumbnails;
    TnDebounce debounce, fitting;
    int shown;     /* how many buttons fit */
    guint32 first; /* the seed on the first button */
    bool picking;  /* a seed is being picked, so the thumbnails stay as they are */
} Strip;

static void on_thumbnail(int index, GdkPixbuf *thumbnail, void *data)
{
    Strip *strip = data;
    tn_image_set_thumbnail(strip->images[index], thumbnail);
}

static void render_all(gpointer data)
{
    Strip *strip = data;
    const TnModel *model = strip->model;
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(model->request.recipe);
    TnViewRequest view_request = {recipe, model->destination, model->inputs,
                                  .show = TN_SHOW_RESULT};
    if (model->channel != TN_WHOLE_RECIPE)
        view_request.show = TN_SHOW_CHANNEL + model->channel;
    else if (model->request.into == TN_INTO_MATERIAL)
        view_request.show = TN_SHOW_LIT;
    for (int i = 0; i < SEEDS; i++) {
        guint32 seed = strip->first + i;
        g_autofree char *tooltip = g_strdup_printf(_("Use seed %u"), seed);
        gimp_help_set_help_data(strip->buttons[i], tooltip, NULL);
        tn_recipe_set(recipe, tn_model_edited(model), strip->setting, seed, NULL);
        tn_thumbnails_add(strip->thumbnails, i, &view_request, &model->frame);
    }
}

static void refresh(gpointer data)
{
    Strip *strip = data;
    const TnModel *model = strip->model;
    gtk_widget_set_sensitive(strip->box,
                             !model->problem && tn_model_applies(model, strip->setting));
    guint32 seed = (guint32)tn_model_get(model, strip->setting);
    if (strip->picking)
        return;
    if (seed - strip->first >= (guint32)strip->shown)
        strip->first = seed + 1;
    tn_thumbnails_cancel(strip->thumbnails);
    tn_debounce(&strip->debounce, TN_DEBOUNCE_MS, render_all, strip);
}

static void on_picked(Strip *strip, GtkWidget *button)
{
    strip->picking = true;
    for (int i = 0; i < SEEDS; i++)
        if (strip->buttons[i] == button)
            tn_model_set(strip->model, strip->setting, strip->first + i);
    strip->picking = false;
}

static void on_more(Strip *strip)
{
    strip->first += strip->shown;
    tn_thumbnails_cancel(strip->thumbnails);
    tn_debounce_cancel(&strip->debounce);
    render_all(strip);
}

static void show_those_that_fit(gpointer data)
{
    const Strip *strip = data;
    for (int i = 0; i < SEEDS; i++)
        gtk_widget_set_visible(strip->buttons[i], i < strip->shown);
}

/* Widgets must not be shown or hidden during layout. */
static void on_resized(Strip *strip, const GtkAllocation *room)
{
    strip->shown = MIN(room->width / BUTTON_SIDE, SEEDS);
    tn_debounce(&strip->fitting, 0, show_those_that_fit, strip);
}

static void on_destroy(Strip *strip)
{
    tn_debounce_cancel(&strip->debounce);
    tn_debounce_cancel(&strip->fitting);
    g_clear_pointer(&strip->thumbnails, tn_thumbnails_free);
}

GtkWidget *tn_seed_strip_new(TnModel *model)
{
    Strip *strip = g_new0(Strip, 1);
    strip->model = model;
    strip->setting = TN_SETTING(SEED);
    strip->first = (guint32)tn_model_get(model, strip->setting) + 1;
    strip->thumbnails = tn_thumbnails_new(SIDE, on_thumbnail, strip);
    strip->box = tn_row_new(TN_GAP / 2);
    tn_pack(strip->box, gtk_label_new(_("Seeds:")));
    /* A GtkLayout does not ask for its children's room, so the dialog can be narrow. */
    GtkWidget *layout = tn_pack_wide(strip->box, gtk_layout_new(NULL, NULL));
    gtk_widget_set_size_request(layout, MIN_SEEDS * BUTTON_SIDE, BUTTON_SIDE);
    g_signal_connect_swapped(layout, "size-allocate", G_CALLBACK(on_resized), strip);
    g_autoptr(GdkPixbuf) blank = tn_thumbnail_blank(SIDE);
    for (int i = 0; i < SEEDS; i++) {
        g_autofree char *name = g_strdup_printf("other-seed-%d", i);
        strip->buttons[i] = tn_button_new(NULL, name, NULL, G_CALLBACK(on_picked), strip);
        strip->images[i] = gtk_image_new();
        tn_image_set_thumbnail(strip->images[i], blank);
        gtk_button_set_relief(GTK_BUTTON(strip->buttons[i]), GTK_RELIEF_NONE);
        gtk_container_add(GTK_CONTAINER(strip->buttons[i]), strip->images[i]);
        gtk_widget_set_size_request(strip->buttons[i], BUTTON_SIDE, BUTTON_SIDE);
        gtk_layout_put(GTK_LAYOUT(layout), strip->buttons[i], i * BUTTON_SIDE, 0);
    }
    tn_pack(strip->box, tn_icon_button_new(GIMP_ICON_VIEW_REFRESH, "more-seeds",
                                           _("Show more seeds"), G_CALLBACK(on_more), strip));
    g_signal_connect_swapped(strip->box, "destroy", G_CALLBACK(on_destroy), strip);
    tn_bind(strip->box, model, refresh, strip);
    return strip->box;
}
