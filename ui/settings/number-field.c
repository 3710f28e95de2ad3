/* Keeps a slider and a spin button in step, and checks what is typed. */
#include "ui/settings/number-field.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum { SLIDER_WIDTH = 48, NUMBER_CHARACTERS = 5, SEED_CHARACTERS = 10, MAX_DECIMALS = 10 };

static void set(const TnNumberField *field, double value)
{
    if (!field->model->refreshing)
        field->changed(field->data, value);
}

static bool is_whole(const TnSetting *setting)
{
    return setting->kind == TN_KIND_WHOLE || setting->kind == TN_KIND_SEED;
}

static double round_to_digits(double value, int digits)
{
    char format[8];
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(format, sizeof format, "%%.%dg", digits);
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, value), NULL);
}

/* A power of ten that gives the slider a hundred steps or more. */
static double step_of(const TnSetting *setting)
{
    if (is_whole(setting))
        return 1;
    double span = setting->slider_max - setting->slider_min;
    return setting->logarithmic ? (span > 100 ? 1 : 0.1) : pow(10, floor(log10(span / 100)));
}

static double slider_place(const TnSetting *setting, double value)
{
    return setting->logarithmic ? log(value) : value;
}

static void on_slid(const TnNumberField *field)
{
    const TnSetting *setting = field->setting;
    double value = gtk_range_get_value(GTK_RANGE(field->slider));
    double step = step_of(setting);
    if (setting->logarithmic)
        value = round_to_digits(exp(value), 2);
    if (!setting->logarithmic || is_whole(setting))
        value = round_to_digits(round(value / step) * step, MAX_DECIMALS) + 0.0;
    set(field, CLAMP(value, setting->slider_min, field->top));
}

static void show_on_slider(TnNumberField *field, double value)
{
    const TnSetting *setting = field->setting;
    bool was_refreshing = field->model->refreshing;
    double top = value < setting->slider_max ? setting->slider_max : MIN(2 * value, setting->max);
    field->model->refreshing = true;
    if (!field->dragging && top != field->top) {
        field->top = top;
        gtk_range_set_range(GTK_RANGE(field->slider), slider_place(setting, setting->slider_min),
                            slider_place(setting, top));
    }
    gtk_range_set_value(GTK_RANGE(field->slider), slider_place(setting, value));
    field->model->refreshing = was_refreshing;
}

static gboolean on_press(TnNumberField *field)
{
    field->dragging = true;
    return FALSE;
}

/* After the slider's own handler, which sets its last value. */
static void after_event(TnNumberField *field, const GdkEvent *event)
{
    if (event->type != GDK_BUTTON_RELEASE)
        return;
    field->dragging = false;
    show_on_slider(field, gtk_spin_button_get_value(GTK_SPIN_BUTTON(field->spin)));
}

static void on_spun(const TnNumberField *field)
{
    double value = gtk_spin_button_get_value(GTK_SPIN_BUTTON(field->spin));
    set(field, fabs(value) < 1e-12 ? 0 : round_to_digits(value, 12));
}

/* Shows every digit that the value has, so that passing through the field never rounds it. */
static gboolean on_output(const TnNumberField *field)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(text, sizeof text, "%.12g", gtk_spin_button_get_value(GTK_SPIN_BUTTON(field->spin)));
    gtk_entry_set_text(GTK_ENTRY(field->spin), text);
    return TRUE;
}

static void read_within_limits(const TnNumberField *field, const char *text, double *value)
{
    const TnSetting *limits = field->setting;
    double typed = 0;
    if (tn_number_parse(text, &typed) && typed >= limits->min && typed <= limits->max) {
        *value = typed;
        return;
    }
    g_autofree char *shown = tn_excerpt(text);
    g_autofree char *message = g_strdup_printf(_("“%s” is not a number from %.10g to %.10g."),
                                               shown, limits->min, limits->max);
    tn_model_warn(field->model, message);
}

/* GTK would clamp a value that is out of range. This refuses it with the parser's message. */
static int on_input(GtkSpinButton *spin, double *value, const TnNumberField *field)
{
    const TnSetting *setting = field->setting;
    g_autofree char *text = g_strdup(gtk_entry_get_text(GTK_ENTRY(spin)));
    g_autoptr(TnRecipe) trial = tn_recipe_new();
    g_autoptr(GError) error = NULL;
    tn_recipe_name_controls(trial, true);
    g_strdelimit(g_strstrip(text), ",", '.');
    *value = gtk_spin_button_get_value(spin);
    if (!setting->key)
        read_within_limits(field, text, value);
    else if (!tn_recipe_set_text(trial, TN_WHOLE_RECIPE, setting, text, &error))
        tn_model_warn(field->model, error->message);
    else if (setting->kind == TN_KIND_SPAN)
        *value = ((const TnSpan *)tn_recipe_get_compound(trial, TN_WHOLE_RECIPE, setting))->from;
    else
        *value = tn_recipe_get(trial, TN_WHOLE_RECIPE, setting);
    return TRUE;
}

static GtkWidget *slider_new(const TnSetting *setting)
{
    double step = setting->logarithmic ? 0.1 : step_of(setting);
    double page = setting->logarithmic ? G_LN2 : step * (is_whole(setting) ? 1 : 10);
    GtkWidget *slider = tn_slider_new(slider_place(setting, setting->slider_min),
                                      slider_place(setting, setting->slider_max), step, page);
    gtk_range_set_round_digits(GTK_RANGE(slider), -1);
    gtk_widget_set_size_request(slider, SLIDER_WIDTH, -1);
    return tn_pass_wheel_on(slider);
}

void tn_number_field_build(TnNumberField *field, GtkWidget *box, const char *name,
                           const char *tooltip)
{
    const TnSetting *setting = field->setting;
    bool seed = setting->kind == TN_KIND_SEED;
    if (!seed && !field->no_slider) {
        g_autofree char *slider_name = g_strconcat(name, "-slider", NULL);
        field->slider = tn_pack_wide(box, tn_describe(slider_new(setting), slider_name, tooltip));
        g_signal_connect_swapped(field->slider, "value-changed", G_CALLBACK(on_slid), field);
        g_signal_connect_swapped(field->slider, "button-press-event", G_CALLBACK(on_press), field);
        g_signal_connect_swapped(field->slider, "event-after", G_CALLBACK(after_event), field);
        field->top = setting->slider_max;
    }
    field->spin = tn_spin_new(setting->min, setting->max, step_of(setting),
                              seed ? SEED_CHARACTERS : NUMBER_CHARACTERS);
    GtkSpinButton *spin = GTK_SPIN_BUTTON(tn_pack(box, tn_describe(field->spin, name, tooltip)));
    gtk_spin_button_set_numeric(spin, FALSE);
    gtk_spin_button_set_digits(spin, MAX_DECIMALS);
    g_signal_connect_after(spin, "input", G_CALLBACK(on_input), field);
    g_signal_connect_swapped(spin, "output", G_CALLBACK(on_output), field);
    g_signal_connect_swapped(spin, "value-changed", G_CALLBACK(on_spun), field);
    on_output(field);
}

void tn_number_field_show(TnNumberField *field, double value)
{
    /* Other changes, such as those of a playing loop, must not wipe what is being typed. */
    if (value != gtk_spin_button_get_value(GTK_SPIN_BUTTON(field->spin)))
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(field->spin), value);
    if (field->slider)
        show_on_slider(field, value);
}
