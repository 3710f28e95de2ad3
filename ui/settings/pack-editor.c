/* The editor of a channel pack: which map goes into each of R, G, B and A. */
#include "ui/settings/editors.h"

#include "core/surface/maps.h"

#include <glib/gi18n-lib.h>

/* Any other value of a list is a map's number times TN_MAX_CHANNELS, plus its channel. */
enum { UNUSED = -2, BLACK = -1 };

static const char *const LETTERS[TN_MAX_CHANNELS] = {"R", "G", "B", "A"};

typedef struct {
    TnModel *model;
    const TnSetting *setting;
    GtkWidget *combos[TN_MAX_CHANNELS], *inverts[TN_MAX_CHANNELS];
} Editor;

static void on_changed(Editor *editor)
{
    TnPack pack = {0};
    for (int i = 0; i < TN_MAX_CHANNELS; i++) {
        int value = tn_combo_get(editor->combos[i]);
        if (value == UNUSED)
            continue;
        pack.channels[pack.count++] = (TnPackedChannel){
            .blank = value == BLACK,
            .output = MAX(value, 0) / TN_MAX_CHANNELS,
            .channel = MAX(value, 0) % TN_MAX_CHANNELS,
            .inverted = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(editor->inverts[i]))};
    }
    tn_model_set_compound(editor->model, editor->setting, &pack, NULL);
}

static void refresh(gpointer data)
{
    const Editor *editor = data;
    const TnPack *pack = tn_model_get_compound(editor->model, editor->setting);
    for (int i = 0; i < TN_MAX_CHANNELS; i++) {
        const TnPackedChannel *channel = &pack->channels[i];
        bool used = i < pack->count;
        int value = used && !channel->blank
                        ? (int)channel->output * TN_MAX_CHANNELS + channel->channel
                        : BLACK;
        tn_combo_set(editor->combos[i], used || i + 1 < TN_MAX_CHANNELS ? value : UNUSED);
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(editor->inverts[i]),
                                     used && channel->inverted);
        gtk_widget_set_sensitive(editor->inverts[i], used);
    }
}

static void add_maps(GtkWidget *combo)
{
    for (int output = 0; output < TN_OUTPUT_COUNT; output++) {
        const TnMapKind *kind = tn_map_kind(output);
        if (kind->needs & (TN_NEEDS_FOUR_NOISES | TN_NEEDS_CURL))
            continue;
        for (int channel = 0; channel < kind->channels; channel++) {
            g_autofree char *label =
                kind->channels == 1 ? g_strdup(_(kind->label))
                                    : g_strdup_printf("%s (%s)", _(kind->label), LETTERS[channel]);
            tn_combo_add(combo, output * TN_MAX_CHANNELS + channel, label);
        }
    }
}

TnEditor tn_pack_editor_new(TnModel *model, const TnSetting *setting)
{
    Editor *editor = g_new0(Editor, 1);
    editor->model = model;
    editor->setting = setting;
    GtkWidget *table = tn_table_new();
    for (int i = 0; i < TN_MAX_CHANNELS; i++) {
        g_autofree char *name =
            i ? g_strdup_printf("%s-%d", setting->key, i + 1) : g_strdup(setting->key);
        g_autofree char *invert_name = g_strconcat(name, "-invert", NULL);
        GtkWidget *box = tn_row_new(TN_GAP);
        GtkWidget *combo = editor->combos[i] =
            tn_pack_wide(box, tn_combo_new(name, _(setting->help)));
        if (i + 1 == TN_MAX_CHANNELS)
            tn_combo_add(combo, UNUSED, _("No alpha channel"));
        tn_combo_add(combo, BLACK, _("Black"));
        add_maps(combo);
        editor->inverts[i] = tn_pack(
            box, tn_icon_toggle_new(GIMP_ICON_INVERT, invert_name, _("Invert this channel")));
        g_signal_connect_swapped(combo, "changed", G_CALLBACK(on_changed), editor);
        g_signal_connect_swapped(editor->inverts[i], "toggled", G_CALLBACK(on_changed), editor);
        tn_table_add(table, LETTERS[i], box);
    }
    tn_bind_in_sight(table, model, refresh, editor);
    return (TnEditor){table, editor->combos[0]};
}
