#include "ui/destination/destination.h"

#include <glib/gi18n-lib.h>

enum {
    CUSTOM_QUALITY = 0,
    MAX_FRAME_RATE = 100,
    COUNT_CHARACTERS = 4,
    SUMMARY_WIDTH = 400,
    SUMMARY_HEIGHT = 30
};

/* In the list of destinations, beside those of TnInto. */
enum { IN_PLACE = 100 };

static const struct {
    int side;
    const char *label;
} QUALITIES[] = {
    {32, N_("Low (32³)")},
    {64, N_("Medium (64³)")},
    {128, N_("High (128³)")},
    {256, N_("Very high (256³)")},
    {CUSTOM_QUALITY, N_("Custom size")},
};

typedef struct {
    TnModel *model;
    GtkWidget *spin;
    int *value; /* in the model's request */
    int usual;  /* what stands for a value of 0 */
} Count;

enum { WIDTH, HEIGHT, DEPTH, FRAME_WIDTH, FRAME_HEIGHT, FRAMES, FRAME_RATE, COUNTS };

typedef struct {
    TnModel *model;
    GtkWidget *into, *volume, *animation, *quality, *bits, *summary;
    Count counts[COUNTS];
} Panel;

void tn_destination_choose(TnModel *model, TnInto into, bool in_place)
{
    const TnInputPicker *picker = &model->canvas->picker;
    model->request.into = into;
    model->request.in_place = in_place;
    if (picker->follow)
        picker->follow(picker->data, &model->request);
    tn_model_renew_inputs(model);
    tn_model_changed(model);
}

static void on_changed(Panel *panel)
{
    TnModel *model = panel->model;
    if (model->refreshing)
        return;
    int into = tn_combo_get(panel->into);
    model->request.volume_bits = tn_combo_get(panel->bits);
    tn_destination_choose(model, into == IN_PLACE ? model->canvas->owner.kind : (TnInto)into,
                          into == IN_PLACE);
}

static void on_counted(Count *count)
{
    if (count->model->refreshing)
        return;
    int value = gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(count->spin));
    *count->value = value == count->usual ? 0 : value;
    tn_model_changed(count->model);
}

static void on_quality_chosen(Panel *panel)
{
    if (panel->model->refreshing)
        return;
    int side = tn_combo_get(panel->quality);
    if (side == CUSTOM_QUALITY) {
        gtk_widget_grab_focus(panel->counts[WIDTH].spin);
        return;
    }
    TnRequest *request = &panel->model->request;
    request->volume_width = request->volume_height = request->volume_depth = side;
    tn_model_changed(panel->model);
}

static int quality_of(const TnRequest *request)
{
    for (size_t i = 0; i < G_N_ELEMENTS(QUALITIES); i++) {
        int side = QUALITIES[i].side;
        if (request->volume_width == side && request->volume_height == side &&
            request->volume_depth == side)
            return side;
    }
    return CUSTOM_QUALITY;
}

static char *summarize(const TnModel *model)
{
    const TnRequest *request = &model->request;
    if (tn_request_updates(request, model->canvas))
        return request->into == TN_INTO_MATERIAL
                   ? g_strdup_printf(
                         _("OK updates “%s” in place. Your strokes, masks and layers stay."),
                         model->canvas->owner.name)
                   : g_strdup_printf(_("OK updates all %d layers of this image in place."),
                                     model->frame.depth);
    if (request->into == TN_INTO_MATERIAL && model->maps)
        return g_strdup_printf(_("A layer group of %u maps, each %d × %d pixels. File > Export "
                                 "Material writes them for an engine."),
                               model->maps->len, model->frame.width, model->frame.height);
    if (!tn_into_is_stack(request->into))
        return g_strdup_printf(_("%d × %d pixels"), model->frame.width, model->frame.height);

    g_autofree char *size = g_format_size_full(
        model->settings ? tn_request_bytes(request, model->canvas, model->settings) : 0,
        G_FORMAT_SIZE_IEC_UNITS);
    if (request->into == TN_INTO_VOLUME)
        return g_strdup_printf(_("A new image, %s in memory. File > Export Layers as Volume or "
                                 "Flipbook writes it for an engine."),
                               size);
    return g_strdup_printf(_("A loop of %.4g s, %s in memory. File > Export Layers as Volume or "
                             "Flipbook makes a sprite sheet of it."),
                           (double)request->frames / request->frame_rate, size);
}

static void refresh(gpointer data)
{
    Panel *panel = data;
    const TnRequest *request = &panel->model->request;
    bool updates = tn_request_updates(request, panel->model->canvas);
    tn_combo_set(panel->into, updates ? IN_PLACE : (int)request->into);
    tn_combo_set(panel->quality, quality_of(request));
    tn_combo_set(panel->bits, request->volume_bits);
    for (const Count *count = panel->counts; count < panel->counts + COUNTS; count++) {
        int value = *count->value ? *count->value : count->usual;
        if (gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(count->spin)) != value)
            gtk_spin_button_set_value(GTK_SPIN_BUTTON(count->spin), value);
    }
    gtk_widget_set_visible(panel->volume, !updates && request->into == TN_INTO_VOLUME);
    gtk_widget_set_visible(panel->animation, !updates && request->into == TN_INTO_ANIMATION);
    g_autofree char *summary = summarize(panel->model);
    if (!g_str_equal(summary, gtk_label_get_text(GTK_LABEL(panel->summary))))
        gtk_label_set_text(GTK_LABEL(panel->summary), summary);
}

/* GTK would clamp the number, and OK would render what was not asked for. */
static int on_count_typed(GtkSpinButton *spin, double *value, Panel *panel)
{
    const char *text = gtk_entry_get_text(GTK_ENTRY(spin));
    int most = (int)gtk_adjustment_get_upper(gtk_spin_button_get_adjustment(spin));
    guint64 count = 0;
    if (g_ascii_string_to_unsigned(text, 10, 1, most, &count, NULL)) {
        *value = (double)count;
    } else {
        *value = gtk_spin_button_get_value(spin);
        g_autofree char *refusal = g_strdup_printf(
            _("“%s” was refused: this takes a whole number from 1 to %d."), text, most);
        tn_model_warn(panel->model, refusal);
    }
    return TRUE;
}

static GtkWidget *count_new(Panel *panel, int index, int *value, int most, const char *name,
                            const char *tooltip)
{
    GtkWidget *spin = tn_describe(tn_spin_new(1, most, 1, COUNT_CHARACTERS), name, tooltip);
    panel->counts[index] = (Count){.model = panel->model, .spin = spin, .value = value};
    g_signal_connect_after(spin, "input", G_CALLBACK(on_count_typed), panel);
    g_signal_connect_swapped(spin, "value-changed", G_CALLBACK(on_counted), &panel->counts[index]);
    return spin;
}

static GtkWidget *volume_new(Panel *panel, GtkWidget *table)
{
    TnRequest *request = &panel->model->request;
    panel->quality = tn_combo_new("quality", _("How many voxels the volume has along each side"));
    for (size_t i = 0; i < G_N_ELEMENTS(QUALITIES); i++)
        tn_combo_add(panel->quality, QUALITIES[i].side, _(QUALITIES[i].label));
    g_signal_connect_swapped(panel->quality, "changed", G_CALLBACK(on_quality_chosen), panel);
    panel->bits = tn_combo_new("bits", _("The precision of the new image"));
    tn_combo_add(panel->bits, TN_SAMPLE_U8, _("8-bit integer"));
    tn_combo_add(panel->bits, TN_SAMPLE_U16, _("16-bit integer"));
    tn_combo_add(panel->bits, TN_SAMPLE_FLOAT, _("32-bit floating point"));
    g_signal_connect_swapped(panel->bits, "changed", G_CALLBACK(on_changed), panel);

    GtkWidget *lines = tn_table_nest(table);
    GtkWidget *precision = tn_even_row_new(TN_GAP);
    tn_pack_wide(precision, panel->quality);
    tn_pack_wide(precision, panel->bits);
    gtk_label_set_mnemonic_widget(GTK_LABEL(tn_table_add(lines, _("_Quality:"), precision)),
                                  panel->quality);
    GtkWidget *sides = tn_even_row_new(TN_GAP);
    tn_pack_wide(sides, count_new(panel, WIDTH, &request->volume_width, TN_MAX_STACK_SIDE,
                                  "volume-width", _("The width of a slice")));
    tn_pack_wide(sides, count_new(panel, HEIGHT, &request->volume_height, TN_MAX_STACK_SIDE,
                                  "volume-height", _("The height of a slice")));
    tn_pack_wide(sides, count_new(panel, DEPTH, &request->volume_depth, TN_MAX_DEPTH,
                                  "volume-depth", _("The number of slices, each on a layer")));
    tn_table_add(lines, _("Size:"), sides);
    return lines;
}

static GtkWidget *animation_new(Panel *panel, GtkWidget *table)
{
    TnRequest *request = &panel->model->request;
    GtkWidget *lines = tn_table_nest(table);
    GtkWidget *sides = tn_row_new(TN_GAP);
    tn_pack_wide(sides, count_new(panel, FRAME_WIDTH, &request->animation_width, TN_MAX_STACK_SIDE,
                                  "animation-width", _("The width of a frame")));
    tn_pack(sides, gtk_label_new("×"));
    tn_pack_wide(sides,
                 count_new(panel, FRAME_HEIGHT, &request->animation_height, TN_MAX_STACK_SIDE,
                           "animation-height", _("The height of a frame")));
    panel->counts[FRAME_WIDTH].usual = panel->model->canvas->image_width;
    panel->counts[FRAME_HEIGHT].usual = panel->model->canvas->image_height;
    tn_table_add(lines, _("Size:"), sides);

    GtkWidget *timing = tn_row_new(TN_GAP);
    tn_pack_wide(timing, count_new(panel, FRAMES, &request->frames, TN_MAX_DEPTH, "frames",
                                   _("The number of frames in the loop, each on a layer")));
    tn_pack(timing, gtk_label_new(_("Frame rate:")));
    tn_pack_wide(timing,
                 count_new(panel, FRAME_RATE, &request->frame_rate, MAX_FRAME_RATE, "frame-rate",
                           _("Frames in a second. GIF keeps 10, 20, 25 and 50 exactly.")));
    tn_table_add(lines, _("Frames:"), timing);
    return lines;
}

static GtkWidget *into_new(const TnCanvas *canvas)
{
    GtkWidget *into = tn_combo_new(
        "into", _("Where the noise goes. A material is a group of aligned maps. A volume or an "
                  "animation is a new image, with a layer for each slice."));
    /* Near the foot of the screen, a list that opens over its choice has to scroll. */
    gtk_combo_box_set_wrap_width(GTK_COMBO_BOX(into), 1);
    TnInto owner = canvas->owner.kind;
    if (owner != TN_INTO_DRAWABLE)
        tn_combo_add(into, IN_PLACE,
                     owner == TN_INTO_MATERIAL ? _("This material (update it)")
                     : owner == TN_INTO_VOLUME ? _("This volume (update it)")
                                               : _("This animation (update it)"));
    tn_combo_add(into, TN_INTO_DRAWABLE,
                 canvas->drawable_is_mask ? _("This mask") : _("This layer or channel"));
    tn_combo_add(into, TN_INTO_LAYER, _("New layer"));
    tn_combo_add(into, TN_INTO_CHANNEL, _("New channel"));
    tn_combo_add(into, TN_INTO_MATERIAL, _("New material"));
    tn_combo_add(into, TN_INTO_VOLUME, _("New volume"));
    tn_combo_add(into, TN_INTO_ANIMATION, _("New animation or flipbook"));
    return into;
}

GtkWidget *tn_destination_panel_new(TnModel *model)
{
    Panel *panel = g_new0(Panel, 1);
    panel->model = model;
    panel->into = into_new(model->canvas);
    g_signal_connect_swapped(panel->into, "changed", G_CALLBACK(on_changed), panel);

    GtkWidget *table = tn_table_new();
    tn_table_add(table, _("Re_nder into:"), panel->into);
    panel->volume = volume_new(panel, table);
    panel->animation = animation_new(panel, table);
    panel->summary = tn_long_remark_new("summary", SUMMARY_WIDTH);
    tn_pack(table, tn_clipped(panel->summary, SUMMARY_HEIGHT));
    tn_bind(table, model, refresh, panel);
    return table;
}
