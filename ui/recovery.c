/* Saves the recipe of a cancelled dialog, and builds the bar that restores it. */
#include "ui/recovery.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

typedef struct {
    TnModel *model;
    GtkWidget *box;
    TnRecipe *recipe;
} Bar;

static char *recovery_path(void)
{
    return g_build_filename(gimp_directory(), "tilenoise-cancelled.tilenoise", NULL);
}

static bool recipes_match(const TnRecipe *a, const TnRecipe *b)
{
    g_autofree char *first = tn_recipe_to_text(a, " ");
    g_autofree char *second = tn_recipe_to_text(b, " ");
    return g_str_equal(first, second);
}

void tn_recovery_save(const TnModel *model, const TnRecipe *initial)
{
    g_autoptr(TnRecipe) defaults = tn_recipe_new();
    if (recipes_match(model->chosen, initial) || recipes_match(model->chosen, defaults))
        return;
    g_autofree char *path = recovery_path();
    g_autofree char *text = tn_recipe_to_text(model->chosen, "\n");
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents(path, text, -1, &error))
        g_message(_("The cancelled recipe could not be kept: %s"), error->message);
}

void tn_recovery_discard(void)
{
    g_autofree char *path = recovery_path();
    g_remove(path);
}

/* The file stays, so that undoing this and cancelling loses nothing. */
static void on_restore(Bar *bar)
{
    tn_model_load(bar->model, bar->recipe);
    gtk_widget_destroy(bar->box);
}

static void on_discard(Bar *bar)
{
    tn_recovery_discard();
    gtk_widget_destroy(bar->box);
}

static void free_bar(gpointer data)
{
    Bar *bar = data;
    tn_recipe_free(bar->recipe);
    g_free(bar);
}

void tn_recovery_bar_add(GtkWidget *column, TnModel *model)
{
    g_autofree char *path = recovery_path();
    g_autoptr(TnRecipe) recipe = tn_recipe_from_arguments(path, (const char *[]){NULL}, NULL);
    if (!recipe || recipes_match(recipe, model->chosen))
        return;
    Bar *bar = g_new(Bar, 1);
    *bar = (Bar){model, tn_pack(column, tn_row_new(TN_GAP)), g_steal_pointer(&recipe)};
    g_object_set_data_full(G_OBJECT(bar->box), "tilenoise-recovery", bar, free_bar);
    tn_pack(bar->box,
            gtk_image_new_from_icon_name(GIMP_ICON_DIALOG_INFORMATION, GTK_ICON_SIZE_MENU));
    GtkWidget *label = tn_pack_wide(bar->box, gtk_label_new(_("Your cancelled recipe was kept.")));
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
    tn_align(label, 0, 0.5F);
    tn_pack(bar->box, tn_button_new(_("Restore"), "restore-recipe",
                                    _("Go back to the recipe that you had when you last cancelled "
                                      "this dialog"),
                                    G_CALLBACK(on_restore), bar));
    tn_pack(bar->box,
            tn_icon_button_new(GIMP_ICON_CLOSE, "discard-recipe", _("Discard the cancelled recipe"),
                               G_CALLBACK(on_discard), bar));
}
