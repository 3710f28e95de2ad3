/* The editor of a channel pack: which map goes into each of R, G, B and A. */
#include "ui/settings/editors.h"

#include "core/recipe/model/layers.h"
#include "core/surface/maps.h"

#include <glib/gi18n-lib.h>

/* Between these, a list's value is a map's number times TN_MAX_CHANNELS, plus its channel. From
 * SIGNALS on, it is a layer's number times TN_SIGNAL_KINDS, plus the kind. */
enum { UNUSED = -2, BLACK = -1, SIGNALS = TN_OUTPUT_COUNT * TN_MAX_CHANNELS };

static const char *const LETTERS[TN_MAX_CHANNELS] = {"R", "G", "B", "A"};

typedef struct {
    TnModel *model;
    const TnSetting *setting;
    GtkWidget *combos[TN_MAX_CHANNELS], *inverts[TN_MAX_CHANNELS];
    guint layout; /* the model's, when the signals were listed */
    guint listed; /* a hash of their labels */
} Editor;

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

static int value_of_signal(TnSignal signal)
{
    return SIGNALS + signal.layer * TN_SIGNAL_KINDS + (int)signal.kind;
}

static int value_of(const TnPackedChannel *channel)
{
    if (tn_packed_channel_is_map(channel))
        return (int)channel->output * TN_MAX_CHANNELS + channel->channel;
    return channel->blank ? BLACK : value_of_signal(channel->signal);
}

static TnPackedChannel channel_of(int value)
{
    if (value >= SIGNALS)
        return (TnPackedChannel){.signal = {(value - SIGNALS) % TN_SIGNAL_KINDS,
                                            (value - SIGNALS) / TN_SIGNAL_KINDS, false}};
    return (TnPackedChannel){.blank = value == BLACK,
                             .output = MAX(value, 0) / TN_MAX_CHANNELS,
                             .channel = MAX(value, 0) % TN_MAX_CHANNELS};
}

static void on_changed(Editor *editor)
{
    TnPack pack = {0};
    for (int i = 0; i < TN_MAX_CHANNELS; i++) {
        int value = tn_combo_get(editor->combos[i]);
        if (value == UNUSED)
            continue;
        pack.channels[pack.count] = channel_of(value);
        pack.channels[pack.count++].inverted =
            gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(editor->inverts[i]));
    }
    tn_model_set_compound(editor->model, editor->setting, &pack, NULL);
}

/* A pack reads what a new layer on top could, but for the surface, which has maps of its own. */
static GPtrArray *list_signals(const TnModel *model)
{
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(model->chosen);
    bool added = tn_recipe_add_layer(recipe, "pack", NULL) >= 0;
    GPtrArray *choices = tn_recipe_signal_choices(recipe, tn_recipe_n_layers(recipe) - 1,
                                                  added ? TN_SETTING(SOURCE) : TN_SETTING(MASK));
    for (guint i = choices->len; i-- > 0;)
        if (!tn_signal_names_layer(((const TnSignalChoice *)choices->pdata[i])->signal))
            g_ptr_array_remove_index(choices, i);
    return choices;
}

static bool try_to_show(GtkWidget *combo, int value)
{
    return gimp_int_combo_box_set_active(GIMP_INT_COMBO_BOX(combo), value);
}

static void fill_lists(Editor *editor)
{
    g_autoptr(GPtrArray) signals = list_signals(editor->model);
    guint hash = 1;
    for (guint i = 0; i < signals->len; i++)
        hash = 33 * hash + g_str_hash(((const TnSignalChoice *)signals->pdata[i])->label);
    for (int i = 0; i < TN_MAX_CHANNELS && hash != editor->listed; i++) {
        GtkWidget *combo = editor->combos[i];
        tn_combo_clear(combo);
        if (i + 1 == TN_MAX_CHANNELS)
            tn_combo_add(combo, UNUSED, _("No alpha channel"));
        tn_combo_add(combo, BLACK, _("Black"));
        add_maps(combo);
        for (guint k = 0; k < signals->len; k++) {
            const TnSignalChoice *choice = signals->pdata[k];
            tn_combo_add(combo, value_of_signal(choice->signal), choice->label);
        }
    }
    editor->listed = hash;
    editor->layout = editor->model->layout;
}

static void refresh(gpointer data)
{
    Editor *editor = data;
    if (editor->layout != editor->model->layout)
        fill_lists(editor);
    const TnPack *pack = tn_model_get_compound(editor->model, editor->setting);
    for (int i = 0; i < TN_MAX_CHANNELS; i++) {
        const TnPackedChannel *channel = &pack->channels[i];
        bool used = i < pack->count;
        int value = used ? value_of(channel) : i + 1 < TN_MAX_CHANNELS ? BLACK : UNUSED;
        /* A recipe may name a signal that is not worth offering, such as a mask that is all white.
         */
        if (!try_to_show(editor->combos[i], value)) {
            tn_combo_add(editor->combos[i], value,
                         tn_recipe_layer_name(editor->model->chosen, channel->signal.layer));
            tn_combo_set(editor->combos[i], value);
        }
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(editor->inverts[i]),
                                     used && channel->inverted);
        gtk_widget_set_sensitive(editor->inverts[i], used);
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
        editor->inverts[i] = tn_pack(
            box, tn_icon_toggle_new(GIMP_ICON_INVERT, invert_name, _("Invert this channel")));
        g_signal_connect_swapped(combo, "changed", G_CALLBACK(on_changed), editor);
        g_signal_connect_swapped(editor->inverts[i], "toggled", G_CALLBACK(on_changed), editor);
        tn_table_add(table, LETTERS[i], box);
    }
    tn_bind_in_sight(table, model, refresh, editor);
    return (TnEditor){table, editor->combos[0]};
}
