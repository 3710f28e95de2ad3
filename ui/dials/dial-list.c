/* Keeps a line for each dial, and moves, renames and removes dials. */
#include "ui/dials/dial-list.h"

#include "core/editing/dial-links.h"
#include "ui/dials/color-strips.h"
#include "ui/questions.h"
#include "ui/settings/number-field.h"

#include <glib/gi18n-lib.h>

enum { LABEL_CHARACTERS = 16 };

static const TnSetting POSITION = {.kind = TN_KIND_NUMBER, .max = 1, .slider_max = 1};

typedef struct List List;

/* Made when it is first needed. It then serves whichever dial has its place in the list. */
typedef struct {
    const List *list;
    TnDial dial;
    GtkWidget *label, *number, *colors, *more;
    TnNumberField field;
    TnColorStrips color;
} Line;

struct List {
    TnModel *model;
    TnDialOwner owner;
    const char *prefix;
    GtkWidget *table;
    Line lines[TN_MAX_DIALS];
};

static bool is_shown(const Line *line)
{
    return gtk_widget_get_visible(gtk_widget_get_parent(line->label));
}

static void set(Line *line, const char *value, const void *undo_key)
{
    TnModel *model = line->list->model;
    int group = line->list->owner(model);
    /* A color chooser may be left open on a dial that has gone. */
    if (group == TN_NO_DIALS || !is_shown(line))
        return;
    g_autoptr(GError) refusal = NULL;
    TnRecipe *recipe = tn_recipe_copy(model->chosen);
    tn_recipe_set_dial(recipe, group, line->dial.name, value, &refusal);
    tn_model_take(model, recipe, undo_key, refusal);
}

static void set_position(void *data, double position)
{
    Line *line = data;
    g_autofree char *text = tn_number_to_text(position);
    if (position != line->dial.position)
        set(line, text, line);
}

static void set_color(void *data, const uint8_t rgb[3])
{
    g_autofree char *text =
        tn_dial_to_text(&(TnDial){.is_color = true, .rgb = {rgb[0], rgb[1], rgb[2]}});
    set(data, text, data);
}

static void on_remove(Line *line)
{
    set(line, "none", NULL);
}

static char *rename_to(void *data, G_GNUC_UNUSED GtkWidget *dialog, const char *name,
                       GError **error)
{
    const Line *line = data;
    TnModel *model = line->list->model;
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(model->chosen);
    if (!tn_recipe_rename_dial(recipe, line->list->owner(model), line->dial.name, name, error))
        return NULL;
    tn_model_take(model, g_steal_pointer(&recipe), NULL, NULL);
    return g_strdup(name);
}

static void on_rename(Line *line)
{
    g_autofree char *name = g_strdelimit(g_strdup(line->dial.name), "-", ' ');
    TnQuestion question = {_("Rename Dial"), _("The dial's name, in letters, digits and spaces:"),
                           _("_Rename"), name};
    g_free(tn_ask_for_title(line->more, &question, rename_to, line));
}

static void open_menu(Line *line)
{
    GtkWidget *menu = tn_menu_new_for(line->more);
    g_signal_connect_swapped(tn_menu_add(menu, _("Rename…"), NULL, NULL, NULL), "activate",
                             G_CALLBACK(on_rename), line);
    g_signal_connect_swapped(tn_menu_add(menu, _("Remove, and Keep the Look"), NULL, NULL, NULL),
                             "activate", G_CALLBACK(on_remove), line);
    gtk_widget_show_all(menu);
    tn_menu_open(menu, line->more);
}

static void build(List *list, Line *line)
{
    GtkWidget *row = tn_row_new(0);
    line->list = list;
    line->field = (TnNumberField){list->model, &POSITION, set_position, .data = line};
    line->number = tn_pack_wide(row, tn_row_new(TN_GAP));
    tn_number_field_build(&line->field, line->number, "dial",
                          _("Moves every setting that follows this dial"));
    line->color = (TnColorStrips){list->model, set_color, .data = line};
    line->colors = tn_pack_wide(row, tn_color_strips_build(&line->color));
    line->more =
        tn_pack(row, tn_icon_button_new(GIMP_ICON_EDIT, "edit", _("Rename or remove the dial"),
                                        G_CALLBACK(open_menu), line));
    gtk_widget_set_can_focus(line->more, FALSE);
    line->label = tn_table_add(list->table, "", row);
    gtk_widget_show_all(gtk_widget_get_parent(line->label));
    gtk_widget_set_no_show_all(gtk_widget_get_parent(line->label), TRUE);
}

static void take_name(Line *line, const TnDial *dial)
{
    g_autofree char *title = tn_dial_label(dial->name);
    g_autofree char *cut =
        g_utf8_substring(title, 0, MIN(g_utf8_strlen(title, -1), LABEL_CHARACTERS));
    g_autofree char *shown = g_strconcat(cut, g_str_equal(cut, title) ? NULL : "…", NULL);
    g_autofree char *caption = g_strdup_printf(_("%s:"), shown);
    g_autofree char *name = g_strconcat(line->list->prefix, dial->name, NULL);
    g_autofree char *slider = g_strconcat(name, "-slider", NULL);
    g_autofree char *more = g_strconcat(name, "-edit", NULL);
    gtk_label_set_text(GTK_LABEL(line->label), caption);
    gimp_help_set_help_data(line->label, title, NULL);
    gtk_widget_set_name(line->field.spin, name);
    gtk_widget_set_name(line->field.slider, slider);
    gtk_widget_set_name(line->more, more);
    tn_color_strips_set_name(&line->color, name);
}

static void show(List *list, Line *line, int group, int index)
{
    const TnDial *dial = tn_recipe_dial(list->model->chosen, group, index);
    if (!line->label)
        build(list, line);
    if (!g_str_equal(dial->name, line->dial.name))
        take_name(line, dial);
    line->dial = *dial;
    gtk_widget_set_visible(line->number, !dial->is_color);
    gtk_widget_set_visible(line->colors, dial->is_color);
    if (dial->is_color)
        tn_color_strips_show(&line->color, dial->rgb);
    else
        tn_number_field_show(&line->field, dial->position);
}

static void refresh(gpointer data)
{
    List *list = data;
    int group = list->owner(list->model);
    int count = group == TN_NO_DIALS ? 0 : tn_recipe_dial_count(list->model->chosen, group);
    for (int i = 0; i < TN_MAX_DIALS; i++) {
        if (i < count)
            show(list, &list->lines[i], group, i);
        if (list->lines[i].label)
            gtk_widget_set_visible(gtk_widget_get_parent(list->lines[i].label), i < count);
    }
}

void tn_dial_list_add(GtkWidget *table, TnModel *model, TnDialOwner owner, const char *prefix)
{
    List *list = g_new0(List, 1);
    list->model = model;
    list->owner = owner;
    list->prefix = prefix;
    list->table = tn_table_nest(table);
    gtk_box_set_spacing(GTK_BOX(list->table), TN_GAP);
    tn_bind_in_sight(table, model, refresh, list);
}
