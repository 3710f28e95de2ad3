/* Loads the selected preset, and saves, renames and deletes the user's own. */
#include "ui/presets/preset-page.h"

#include "ui/pictures/picture-commands.h"
#include "ui/presets/preset-browser.h"
#include "ui/questions.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
    TnModel *model;
    TnPresetBrowser *browser;
    GtkWidget *box, *rename, *delete;
} PresetPage;

static bool is_in_use(const PresetPage *page, const TnPreset *preset)
{
    g_autofree char *chosen = tn_recipe_to_text(page->model->chosen, " ");
    g_autofree char *saved = tn_recipe_to_text(preset->recipe, " ");
    return strcmp(chosen, saved) == 0;
}

/* A preset stays selected only while it is what the dialog shows, so a click always loads it. */
static void refresh(gpointer data)
{
    PresetPage *page = data;
    const TnPreset *preset = tn_preset_browser_selected(page->browser);
    if (preset && preset->recipe && !is_in_use(page, preset)) {
        tn_preset_browser_unselect(page->browser);
        preset = NULL;
    }
    gtk_widget_set_sensitive(page->rename, preset && !preset->built_in && preset->recipe);
    gtk_widget_set_sensitive(page->delete, preset && !preset->built_in);
}

static void on_selected(PresetPage *page)
{
    if (page->model->refreshing)
        return;
    const TnPreset *preset = tn_preset_browser_selected(page->browser);
    if (preset && !preset->recipe)
        tn_model_warn(page->model, preset->problem);
    else if (preset && !is_in_use(page, preset))
        tn_model_load(page->model, preset->recipe);
    refresh(page);
}

static void show_saved(PresetPage *page, const char *name)
{
    /* Loading it would swap the image's own pictures for their saved copies. */
    page->model->refreshing = true;
    tn_preset_browser_reload(page->browser, name);
    page->model->refreshing = false;
    g_autofree char *notice =
        g_strdup_printf(_("Scripts and the command line can use this as preset=%s."), name);
    tn_model_tell(page->model, notice);
}

static char *save_as(void *data, GtkWidget *dialog, const char *title, GError **error)
{
    PresetPage *page = data;
    g_autofree char *name = tn_preset_name_for(title);
    const GPtrArray *presets = tn_preset_browser_presets(page->browser);
    bool replace = false;
    for (guint i = 0; i < presets->len && !replace; i++) {
        const TnPreset *preset = presets->pdata[i];
        if (preset->built_in || g_strcmp0(preset->name, name) != 0)
            continue;
        g_autofree char *question = g_strdup_printf(_("Replace the preset “%s”?"), preset->title);
        replace = tn_confirm(dialog, _("Replace Preset"), _("_Replace"), question);
        if (!replace)
            return NULL;
    }
    const TnInputPicker *picker = &page->model->canvas->picker;
    return tn_preset_save_with_pictures(title, page->model->chosen, replace, picker->save,
                                        picker->data, error);
}

static char *rename_to(void *old_name, G_GNUC_UNUSED GtkWidget *dialog, const char *title,
                       GError **error)
{
    return tn_preset_rename(old_name, title, error);
}

static void on_save(PresetPage *page)
{
    TnQuestion question = {_("Save Preset"), _("The preset's title:"), _("_Save"), ""};
    g_autofree char *name = tn_ask_for_title(page->box, &question, save_as, page);
    if (name)
        show_saved(page, name);
}

static void on_rename(PresetPage *page)
{
    /* A playing loop can end the selection while the question is open. */
    const TnPreset *preset = tn_preset_browser_selected(page->browser);
    TnQuestion question = {_("Rename Preset"), _("The preset's title:"), _("_Rename"),
                           preset->title};
    g_autofree char *name = tn_ask_for_title(page->box, &question, rename_to, preset->name);
    if (name)
        show_saved(page, name);
}

static void on_delete(PresetPage *page)
{
    const TnPreset *preset = tn_preset_browser_selected(page->browser);
    g_autofree char *question =
        g_strdup_printf(_("Delete the preset “%s” for good?"), preset->title);
    if (!tn_confirm(page->box, _("Delete Preset"), _("_Delete"), question))
        return;
    g_autoptr(GError) error = NULL;
    if (tn_preset_delete(preset->name, &error)) {
        tn_preset_browser_reload(page->browser, NULL);
        tn_model_changed(page->model);
    } else {
        tn_model_warn(page->model, error->message);
    }
}

GtkWidget *tn_preset_page_new(TnModel *model)
{
    PresetPage *page = g_new0(PresetPage, 1);
    page->model = model;
    GtkWidget *box = page->box = tn_column_new(TN_GAP);
    gtk_container_set_border_width(GTK_CONTAINER(box), TN_GAP);
    page->browser = tn_preset_browser_new(box, "presets", G_CALLBACK(on_selected), page);
    GtkWidget *photograph =
        tn_button_new(_("From This Picture"), "from-picture",
                      _("Start a material from the active layer: a photograph that then tiles"),
                      G_CALLBACK(tn_start_from_picture), model);
    gtk_widget_set_sensitive(tn_pack(box, photograph), model->canvas->picker.pick != NULL);
    GtkWidget *buttons = tn_pack(box, tn_row_new(TN_GAP / 2));
    tn_pack_wide(buttons, tn_button_new(_("Save…"), "save-preset",
                                        _("Keep these settings as a preset of your own"),
                                        G_CALLBACK(on_save), page));
    page->rename =
        tn_button_new(_("Rename…"), "rename-preset",
                      _("Give one of your own presets another title"), G_CALLBACK(on_rename), page);
    page->delete = tn_button_new(_("Delete…"), "delete-preset", _("Delete one of your own presets"),
                                 G_CALLBACK(on_delete), page);
    tn_pack_wide(buttons, page->rename);
    tn_pack_wide(buttons, page->delete);
    tn_bind(box, model, refresh, page);
    return box;
}
