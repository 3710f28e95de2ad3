#include "ui/destination/actions.h"

#include "ui/destination/script.h"
#include "ui/export/material-dialog.h"

#include <gdk/gdkkeysyms.h>
#include <glib/gi18n-lib.h>

typedef struct {
    TnModel *model;
    GtkWidget *undo, *redo, *script, *export;
} Actions;

static void copy(TnModel *model, const char *text, const char *notice)
{
    GtkClipboard *clipboard = gtk_clipboard_get(GDK_SELECTION_CLIPBOARD);
    gtk_clipboard_set_text(clipboard, text, -1);
    gtk_clipboard_store(clipboard); /* the plug-in's process ends with the dialog */
    tn_model_tell(model, notice);
}

static void on_copy(TnModel *model)
{
    g_autofree char *text = tn_recipe_to_text(model->request.recipe, " ");
    copy(model, text, _("The recipe is on the clipboard."));
}

static void on_copy_script(TnModel *model)
{
    g_autofree char *text = tn_script_for(&model->request, model->canvas);
    copy(model, text, _("The call is on the clipboard, ready for the Script-Fu console."));
}

static void on_paste(TnModel *model)
{
    g_autofree char *text = gtk_clipboard_wait_for_text(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD));
    if (!text || !*g_strchomp(text)) {
        tn_model_warn(model, _("There is no text on the clipboard."));
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(TnRecipe) recipe = tn_recipe_parse(text, -1, &error);
    if (recipe) {
        tn_model_load(model, recipe);
    } else {
        g_autofree char *notice = g_strdup_printf(_("Nothing was pasted. %s"), error->message);
        tn_model_warn(model, notice);
    }
}

static void on_export(Actions *actions)
{
    TnModel *model = actions->model;
    const TnCanvas *canvas = model->canvas;
    /* Coming back to the dialog renews the model's own. */
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(model->chosen);
    g_autoptr(TnInputs) inputs = tn_inputs_renew(model->inputs);
    TnMaterialSource source = {recipe, model->frame.width, model->frame.height,
                               tn_material_glows(model->settings)};
    if (!tn_material_dialog_export(gtk_widget_get_toplevel(actions->export), &source, inputs,
                                   canvas->export_choices))
        return;
    *canvas->exported = true;
    tn_model_tell(model, _("The files are written."));
}

static void refresh(gpointer data)
{
    Actions *actions = data;
    gtk_widget_set_sensitive(actions->undo, actions->model->undo.length > 0);
    gtk_widget_set_sensitive(actions->redo, actions->model->redo.length > 0);
    gtk_widget_set_sensitive(actions->export, actions->model->settings && actions->model->maps);
    gtk_widget_set_sensitive(actions->script, !actions->model->problem);
}

/* A text field has had its turn by now, so it keeps its own Ctrl+C and Ctrl+V. */
static gboolean on_key(TnModel *model, const GdkEventKey *event)
{
    if (!tn_has_command_key(event))
        return FALSE;
    switch (gdk_keyval_to_lower(event->keyval)) {
    case GDK_KEY_z:
        (event->state & GDK_SHIFT_MASK ? tn_model_redo : tn_model_undo)(model);
        return TRUE;
    case GDK_KEY_y:
        tn_model_redo(model);
        return TRUE;
    case GDK_KEY_c:
        on_copy(model);
        return TRUE;
    case GDK_KEY_v:
        on_paste(model);
        return TRUE;
    default:
        return FALSE;
    }
}

GtkWidget *tn_actions_new(TnModel *model, GtkWindow *window)
{
    Actions *actions = g_new0(Actions, 1);
    actions->model = model;
    GtkWidget *box = tn_row_new(0);
    actions->undo = tn_pack(box, tn_icon_button_new(GIMP_ICON_EDIT_UNDO, "undo",
                                                    _("Undo the last change (Ctrl+Z)"),
                                                    G_CALLBACK(tn_model_undo), model));
    actions->redo = tn_pack(box, tn_icon_button_new(GIMP_ICON_EDIT_REDO, "redo", _("Redo (Ctrl+Y)"),
                                                    G_CALLBACK(tn_model_redo), model));
    tn_pack(box,
            tn_icon_button_new(GIMP_ICON_EDIT_COPY, "copy",
                               _("Copy the settings as a recipe, which is plain text (Ctrl+C)"),
                               G_CALLBACK(on_copy), model));
    tn_pack(box, tn_icon_button_new(GIMP_ICON_EDIT_PASTE, "paste", _("Paste a recipe (Ctrl+V)"),
                                    G_CALLBACK(on_paste), model));
    actions->script = tn_button_new(_("Copy as Script-Fu"), "copy-script",
                                    _("Copy a Script-Fu call that does what OK does"),
                                    G_CALLBACK(on_copy_script), model);
    gtk_box_pack_end(GTK_BOX(box), actions->script, FALSE, FALSE, 0);
    actions->export =
        tn_pack(box, tn_icon_button_new(GIMP_ICON_DOCUMENT_SAVE_AS, "export",
                                        _("Export this recipe as a material's files, at any size, "
                                          "with nothing rendered into the image"),
                                        G_CALLBACK(on_export), actions));
    g_signal_connect_data(window, "key-press-event", G_CALLBACK(on_key), model, NULL,
                          G_CONNECT_AFTER | G_CONNECT_SWAPPED);
    tn_bind(box, model, refresh, actions);
    return box;
}
