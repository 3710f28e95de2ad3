/* Small builders that the dialog's parts share. Every control gets a tooltip, and a name by which
 * themes and tests can find it. */
#ifndef TN_WIDGETS_H
#define TN_WIDGETS_H

#include "ui/host/host.h"
#include "ui/model.h"

/* GIMP's gaps between controls, and between groups of them. */
enum { TN_GAP = 6, TN_WIDE_GAP = 12 };

/* Returns the widget. */
GtkWidget *tn_describe(GtkWidget *widget, const char *name, const char *tooltip);

/* Both return `child`. */
GtkWidget *tn_pack(GtkWidget *box, GtkWidget *child);
GtkWidget *tn_pack_wide(GtkWidget *box, GtkWidget *child);

/* A row whose children all have one width. */
GtkWidget *tn_even_row_new(int gap);

/* Lines of a label and a control, with the controls in one column. */
GtkWidget *tn_table_new(void);

/* Adds a table within a table, which shares its columns and can be hidden as one. */
GtkWidget *tn_table_nest(GtkWidget *table);

/* Adds a line, and returns its label. To hide the line, hide the label's parent. */
GtkWidget *tn_table_add(GtkWidget *table, const char *label, GtkWidget *control);

/* A small italic remark, which is cut short rather than widen the dialog. */
GtkWidget *tn_remark_new(const char *name);

/* The same, but it wraps. */
GtkWidget *tn_long_remark_new(const char *name, int min_width);

/* Makes the mouse wheel scroll the page instead of changing the control. A slider or a spin button
 * still takes the wheel while it has the focus. Returns the control. */
GtkWidget *tn_pass_wheel_on(GtkWidget *control);

/* An empty GimpIntComboBox, which likewise asks for little room. */
GtkWidget *tn_combo_new(const char *name, const char *tooltip);
void tn_combo_add(GtkWidget *combo, int value, const char *label);
void tn_combo_clear(GtkWidget *combo);
int tn_combo_get(GtkWidget *combo);
void tn_combo_set(GtkWidget *combo, int value);

/* `clicked` is called with `data` as its first argument. */
GtkWidget *tn_button_new(const char *label, const char *name, const char *tooltip,
                         GCallback clicked, void *data);
GtkWidget *tn_icon_button_new(const char *icon, const char *name, const char *tooltip,
                              GCallback clicked, void *data);

GtkWidget *tn_icon_toggle_new(const char *icon, const char *name, const char *tooltip);

GtkWidget *tn_spin_new(double min, double max, double step, int characters);

/* A button that opens a menu, which `fill` makes anew each time. */
typedef void (*TnFillMenu)(GtkWidget *menu, TnModel *model);
GtkWidget *tn_menu_button_new(const char *label, const char *name, const char *tooltip,
                              TnFillMenu fill, TnModel *model);

/* `chosen` is called with the model and a copy of `word`; it is NULL for an item that has a
 * submenu. The label has no mnemonic. */
typedef void (*TnMenuAction)(TnModel *model, const char *word);
GtkWidget *tn_menu_add(GtkWidget *menu, const char *label, TnMenuAction chosen, TnModel *model,
                       const char *word);
void tn_menu_add_rule(GtkWidget *menu);

/* An empty menu that belongs to the widget, and takes the place of its last one. */
GtkWidget *tn_menu_new_for(GtkWidget *widget);

GtkWidget *tn_notebook_new(void);

enum { TN_NO_KEY = -1 };

/* Ctrl and `digit` turn to the page, unless that is TN_NO_KEY. Returns the tab's label. */
GtkWidget *tn_notebook_add(GtkWidget *notebook, GtkWidget *page, const char *name,
                           const char *label, const char *tooltip, int digit);

/* Turns the notebooks that hold the widget to its page. */
void tn_notebook_reveal(GtkWidget *widget);

/* Whether Ctrl is held, or a Mac's Command. */
bool tn_has_command_key(const GdkEventKey *event);

GtkWidget *tn_scrolled(GtkWidget *child);

/* Has an icon view show thumbnails over captions, which wrap at `width`. */
void tn_thumbnail_grid_add_cells(GtkWidget *icons, int thumbnail_column, int text_column,
                                 int width);

/* Has `refresh` called with `part` after each change, and frees `part` with `widget`. */
void tn_bind(GtkWidget *widget, TnModel *model, GHookFunc refresh, void *part);

/* The same, but only while the widget is in sight, and as it comes into sight. Before the window
 * opens all is in sight, so that it opens at the right size. */
void tn_bind_in_sight(GtkWidget *widget, TnModel *model, GHookFunc refresh, void *part);

#endif
