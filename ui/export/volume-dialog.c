#include "ui/export/volume-dialog.h"

#include "core/export/export.h"
#include "core/export/numbering.h"

#include <glib/gi18n-lib.h>

#define NUMBERS "-###"

/* The file's name decides the format, and the list is a way to end the name. Its values are a row
 * of the table of formats, plus NUMBERED for a file for each slice. */
enum { NO_ENDING = -1, NUMBERED = 1000 };

typedef struct {
    TnForm form;
    TnPathRows path; /* these and `format` are left out if the path is final */
    GtkWidget *format, *channels, *bits, *columns, *mipmaps;
    int ending;     /* the last that the name had, which a bare name keeps */
    bool following; /* the list is being set from the name, which it must then leave alone */
    TnExportChoices *choices;
    TnDescribe describe;
    void *data;
} ExportDialog;

static char *text_of_ending(int ending)
{
    int count = 0;
    const TnFormat *formats = tn_formats(&count);
    return g_strconcat(ending >= NUMBERED ? NUMBERS : "", formats[ending % NUMBERED].extension,
                       NULL);
}

static int ending_of(const char *name)
{
    int count = 0;
    const TnFormat *formats = tn_formats(&count);
    const TnFormat *format = tn_format_for(name);
    if (!format)
        return NO_ENDING;
    int ending = (int)(format - formats);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autofree char *numbered = text_of_ending(ending + NUMBERED);
    return g_str_has_suffix(lower, numbered) ? ending + NUMBERED : ending;
}

static void complete_bare_name(ExportDialog *dialog)
{
    char **path = &dialog->choices->path;
    const char *name = strrchr(*path, G_DIR_SEPARATOR) + 1;
    if (ending_of(*path) != NO_ENDING) {
        dialog->ending = ending_of(*path);
    } else if (*name && !strchr(name, '.') && dialog->ending != NO_ENDING) {
        g_autofree char *bare = *path, *text = text_of_ending(dialog->ending);
        *path = g_strconcat(bare, text, NULL);
    }
}

static void read_controls(ExportDialog *dialog)
{
    TnExportChoices *choices = dialog->choices;
    if (!choices->path_is_final) {
        tn_path_rows_read(&dialog->path, &choices->path);
        complete_bare_name(dialog);
        dialog->following = true;
        if (!gimp_int_combo_box_set_active(GIMP_INT_COMBO_BOX(dialog->format),
                                           ending_of(choices->path)))
            gtk_combo_box_set_active(GTK_COMBO_BOX(dialog->format), -1);
        dialog->following = false;
    }
    const TnFormat *format = tn_format_for(choices->path);
    bool has_atlas = format && format->atlas_side && !tn_path_is_numbered(choices->path);
    bool has_mipmaps = format && format->has_mipmaps;
    gtk_widget_set_sensitive(dialog->columns, has_atlas);
    gtk_widget_set_sensitive(dialog->mipmaps, has_mipmaps);

    choices->channels = tn_combo_get(dialog->channels);
    choices->bits = tn_combo_get(dialog->bits);
    choices->columns =
        has_atlas ? gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(dialog->columns)) : 0;
    choices->mipmaps =
        has_mipmaps && gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(dialog->mipmaps));
    tn_form_describe(&dialog->form, dialog->describe, dialog->data);
}

static void change_ending(ExportDialog *dialog)
{
    const char *name = gtk_entry_get_text(GTK_ENTRY(dialog->path.name));
    int was = ending_of(name);
    int ending = tn_combo_get(dialog->format);
    if (dialog->following || ending == NO_ENDING || ending == was)
        return;
    g_autofree char *old = was == NO_ENDING ? g_strdup("") : text_of_ending(was);
    g_autofree char *text = text_of_ending(ending);
    g_autofree char *renamed =
        g_strdup_printf("%.*s%s", (int)(strlen(name) - strlen(old)), name, text);
    gtk_entry_set_text(GTK_ENTRY(dialog->path.name), renamed);
}

static void add_file_rows(ExportDialog *dialog)
{
    dialog->path =
        tn_form_add_path(&dialog->form, dialog->choices->path, _("The extension picks the format"),
                         G_CALLBACK(read_controls), dialog);
    dialog->format = tn_form_add(&dialog->form, _("_Format:"), _("What kind of file to write"),
                                 tn_combo_new("format", NULL));
    int count = 0;
    const TnFormat *formats = tn_formats(&count);
    for (int i = 0; i < count; i++)
        if (formats[i].label)
            tn_combo_add(dialog->format, i, _(formats[i].label));
    for (int i = 0; i < count; i++)
        if (formats[i].numbered_label)
            tn_combo_add(dialog->format, i + NUMBERED, _(formats[i].numbered_label));
    g_signal_connect_swapped(dialog->format, "changed", G_CALLBACK(change_ending), dialog);
}

static void add_option_rows(ExportDialog *dialog)
{
    TnForm *form = &dialog->form;
    const TnExportChoices *choices = dialog->choices;
    dialog->channels =
        tn_form_add(form, _("C_hannels:"), _("Density is what a fog shader reads from RGBA"),
                    tn_combo_new("channels", NULL));
    tn_combo_add(dialog->channels, TN_CHANNELS_AS_IMAGE, _("As the image has"));
    tn_combo_add(dialog->channels, TN_CHANNELS_GRAY, _("Gray"));
    tn_combo_add(dialog->channels, TN_CHANNELS_RGB, "RGB");
    tn_combo_add(dialog->channels, TN_CHANNELS_RGBA, "RGBA");
    tn_combo_add(dialog->channels, TN_CHANNELS_DENSITY, _("Density"));
    tn_combo_set(dialog->channels, choices->channels);

    dialog->bits = tn_form_add_bits(form, choices->bits, _("As the image has, if it can"), true);
    dialog->columns = tn_form_add(form, _("Atlas co_lumns:"),
                                  _("Slices across the atlas; 0 makes the squarest sheet"),
                                  tn_form_spin_new("columns", choices->columns, 0, TN_MAX_DEPTH));
    dialog->mipmaps = tn_form_add(
        form, "", _("Add every smaller level, down to one voxel"),
        tn_describe(gtk_check_button_new_with_mnemonic(_("_Mipmaps")), "mipmaps", NULL));
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(dialog->mipmaps), choices->mipmaps);

    GCallback read = G_CALLBACK(read_controls);
    g_signal_connect_swapped(dialog->channels, "changed", read, dialog);
    g_signal_connect_swapped(dialog->bits, "changed", read, dialog);
    g_signal_connect_swapped(dialog->columns, "value-changed", read, dialog);
    g_signal_connect_swapped(dialog->mipmaps, "toggled", read, dialog);
}

bool tn_export_dialog_run(TnExportChoices *choices, TnDescribe describe, void *data)
{
    ExportDialog dialog = {
        .form = tn_form_new(_("Export Layers as Volume or Flipbook"), "plug-in-tilenoise-export",
                            _("_Export")),
        .ending = NO_ENDING,
        .choices = choices,
        .describe = describe,
        .data = data,
    };
    if (!choices->path_is_final)
        add_file_rows(&dialog);
    add_option_rows(&dialog);
    read_controls(&dialog);

    bool accepted = false;
    while (!accepted && tn_form_run(&dialog.form)) {
        read_controls(&dialog);
        g_autofree char *first = tn_numbered_path(choices->path, 0);
        accepted =
            choices->path_is_final || tn_form_may_replace(&dialog.form, (char *[]){first, NULL});
    }
    tn_form_close(&dialog.form);
    return accepted;
}
