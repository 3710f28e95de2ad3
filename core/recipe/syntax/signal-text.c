/* What a layer reads: a signal (-stones:id), a mask (crests*dirt), or a lower layer's cells. */
#include "core/recipe/error.h"
#include "core/recipe/syntax/kinds.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define SELF "self"

/* A layer's own signals follow its name and a colon. The surface's stand alone. */
static const struct {
    const char *word, *label;
} kinds[] = {
    [TN_SIGNAL_ID] = {"id", N_("cell IDs")},
    [TN_SIGNAL_MORTAR] = {"mortar", N_("mortar")},
    [TN_SIGNAL_U] = {"u", N_("across each cell")},
    [TN_SIGNAL_V] = {"v", N_("along each cell")},
    [TN_SIGNAL_EDGE] = {"edge", N_("distance from each cell's border")},
    [TN_SIGNAL_MASK] = {"mask", N_("where it acts")},
    [TN_SIGNAL_COLOR] = {"color", N_("its picture's colors")},
    [TN_SIGNAL_HEIGHT] = {"height", N_("Height beneath")},
    [TN_SIGNAL_CRESTS] = {"crests", N_("Crests beneath")},
    [TN_SIGNAL_HOLLOWS] = {"hollows", N_("Hollows beneath")},
    [TN_SIGNAL_SLOPE] = {"slope", N_("Slopes beneath")},
};

static TnSignalKind find_kind(const char *word, TnSignalKind first, TnSignalKind last)
{
    for (TnSignalKind kind = first; kind <= last; kind++)
        if (kinds[kind].word && tn_same_word(word, kinds[kind].word))
            return kind;
    return TN_SIGNAL_NONE;
}

static TnSignalKind find_surface_kind(const char *word)
{
    return find_kind(word, TN_SIGNAL_HEIGHT, TN_SIGNAL_SLOPE);
}

bool tn_signal_is_keyword(const char *word)
{
    return tn_same_word(word, SELF) || tn_same_word(word, "none") ||
           find_surface_kind(word) != TN_SIGNAL_NONE;
}

/* Whether the layer lies in the reader's group, or the reader is in none. */
static bool is_in_sight(const TnReader *reader, int layer)
{
    return reader->group_length == 0 ||
           strncmp(reader->names[layer], reader->names[reader->reader], reader->group_length) == 0;
}

/* Within a group, layers go by their names there. */
static const char *name_for(const TnReader *reader, int layer)
{
    return reader->names[layer] + (is_in_sight(reader, layer) ? reader->group_length : 0);
}

static bool refuse_unknown(const TnReading *reading, const char *name)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    g_autofree char *shown = tn_excerpt(name);

    for (int i = 0; i < reading->reader->reader; i++)
        if (is_in_sight(reading->reader, i))
            g_ptr_array_add(known, (char *)name_for(reading->reader, i));
    if (reading->setting->kind != TN_KIND_CELLS) {
        g_ptr_array_add(known, SELF);
        for (TnSignalKind kind = TN_SIGNAL_HEIGHT; kind <= TN_SIGNAL_SLOPE; kind++)
            g_ptr_array_add(known, (char *)kinds[kind].word);
    }

    const char *nearest = tn_nearest_word(name, known);
    if (nearest)
        return tn_refuse(reading->error,
                         _("%s reads \"%s\", but there is no such layer. Did you mean \"%s\"?"),
                         reading->shown_key, shown, nearest);
    return tn_refuse(reading->error, _("%s reads \"%s\", but there is no such layer."),
                     reading->shown_key, shown);
}

static bool read_layer(const TnReading *reading, const char *name, int *layer)
{
    const TnReader *reader = reading->reader;

    if (!g_ascii_isalpha(*name))
        return false;
    *layer = tn_same_word(name, SELF) && reader->reader < reader->count ? reader->reader : -1;
    for (int i = 0; i < reader->count; i++)
        if (is_in_sight(reader, i) && tn_same_word(name, name_for(reader, i)))
            *layer = i;
    for (int i = 0; *layer < 0 && i < reader->count; i++)
        if (tn_same_word(name, reader->names[i]))
            *layer = i;
    if (*layer < 0)
        return !tn_signal_is_keyword(name) && refuse_unknown(reading, name);
    if (!is_in_sight(reader, *layer))
        return tn_refuse(reading->error,
                         _("%s reads \"%s\", which lies outside its group. The layers of a group "
                           "see only one another."),
                         reading->shown_key, reader->names[*layer]);
    if (*layer > reader->reader)
        return tn_refuse(reading->error,
                         _("%s reads \"%s\", which lies above it. A layer can only read the "
                           "layers beneath it."),
                         reading->shown_key, reader->names[*layer]);
    if (*layer == reader->reader && !reading->setting->reads_itself)
        return tn_refuse(reading->error, _("%s cannot read its own layer. Choose a lower one."),
                         reading->shown_key);
    return true;
}

static bool read_signal(const TnReading *reading, const char *text, TnSignal *signal)
{
    signal->inverted = *text == '-';
    g_auto(GStrv) parts = g_strsplit(text + signal->inverted, ":", 2);

    if (!parts[0])
        return false;
    signal->kind = find_surface_kind(g_strstrip(parts[0]));
    if (signal->kind != TN_SIGNAL_NONE)
        return !parts[1];
    signal->kind =
        parts[1] ? find_kind(g_strstrip(parts[1]), TN_SIGNAL_ID, TN_SIGNAL_COLOR) : TN_SIGNAL_VALUE;
    if (signal->kind == TN_SIGNAL_NONE || !read_layer(reading, parts[0], &signal->layer))
        return false;
    if (signal->kind == TN_SIGNAL_COLOR)
        return (reading->setting == TN_SETTING(COLOR_BY) && !signal->inverted &&
                signal->layer == reading->reader->reader) ||
               tn_refuse(reading->error,
                         _("%s cannot read a picture's colors. Only color-by=self:color can."),
                         reading->shown_key);
    return signal->kind != TN_SIGNAL_MASK || signal->layer != reading->reader->reader ||
           tn_refuse(reading->error,
                     _("%s cannot read its own layer's mask. Choose a lower layer's."),
                     reading->shown_key);
}

static bool read_product(const TnReading *reading, const char *text, guint most, TnSignal *signals)
{
    g_auto(GStrv) factors = g_strsplit(text, "*", -1);
    const guint count = g_strv_length(factors);

    for (guint i = 0; i < count; i++)
        if (count > most || !read_signal(reading, g_strstrip(factors[i]), &signals[i]))
            return false;
    return count > 0;
}

bool tn_signal_read(const TnReading *reading, const char *text, TnCompound *value)
{
    return read_product(reading, text, 1, value->signals);
}

bool tn_mask_read(const TnReading *reading, const char *text, TnCompound *value)
{
    return read_product(reading, text, TN_MAX_MASK_SIGNALS, value->signals);
}

bool tn_cells_read(const TnReading *reading, const char *text, TnCompound *value)
{
    value->signals[0].kind = TN_SIGNAL_ID;
    return read_layer(reading, text, &value->signals[0].layer);
}

void tn_signal_write(GString *text, const void *value, const TnReader *reader)
{
    const TnSignal *signal = value;

    if (signal->inverted)
        g_string_append_c(text, '-');
    if (tn_signal_names_layer(*signal))
        g_string_append_printf(
            text, "%s%s", signal->layer == reader->reader ? SELF : name_for(reader, signal->layer),
            signal->kind == TN_SIGNAL_VALUE ? "" : ":");
    if (signal->kind != TN_SIGNAL_VALUE)
        g_string_append(text, kinds[signal->kind].word);
}

void tn_mask_write(GString *text, const void *value, const TnReader *reader)
{
    const TnSignal *signals = value;

    for (int i = 0; i < TN_MAX_MASK_SIGNALS && signals[i].kind != TN_SIGNAL_NONE; i++) {
        g_string_append(text, i > 0 ? "*" : "");
        tn_signal_write(text, &signals[i], reader);
    }
}

void tn_cells_write(GString *text, const void *value, const TnReader *reader)
{
    g_string_append(text, name_for(reader, ((const TnSignal *)value)->layer));
}

char *tn_signal_label(TnSignal signal, const TnReader *reader)
{
    if (!tn_signal_names_layer(signal))
        return g_strdup(_(kinds[signal.kind].label));

    const char *layer =
        signal.layer == reader->reader ? _("This layer") : name_for(reader, signal.layer);
    if (signal.kind == TN_SIGNAL_VALUE)
        return g_strdup(layer);
    /* Translators: a layer's name and one of its maps, as in "stones: mortar". */
    return g_strdup_printf(_("%s: %s"), layer, _(kinds[signal.kind].label));
}
