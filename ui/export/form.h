/* A small dialog: labeled rows over a line that says what OK will do, or why it cannot. */
#ifndef TN_FORM_H
#define TN_FORM_H

#include "ui/widgets.h"

/* Says what the dialog's present values will make, or gives NULL and an error. */
typedef char *(*TnDescribe)(void *data, GError **error);

typedef struct {
    GtkWidget *dialog, *table, *icon, *outcome;
    GtkWidget *folder; /* may be NULL */
    gulong folder_handler;
} TnForm;

TnForm tn_form_new(const char *title, const char *procedure, const char *action);

/* Returns `control`. */
GtkWidget *tn_form_add(TnForm *form, const char *label, const char *tooltip, GtkWidget *control);

GtkWidget *tn_form_spin_new(const char *name, int value, int least, int most);

/* A file's name and its folder. */
typedef struct {
    GtkWidget *name, *folder;
    char *first_folder; /* until the folder button has loaded it */
} TnPathRows;

/* Adds their two rows. `changed` is called with `data` whenever the path does. */
TnPathRows tn_form_add_path(TnForm *form, const char *path, const char *tooltip, GCallback changed,
                            void *data);

/* Puts the present path in place of the one that `path` owns. */
void tn_path_rows_read(const TnPathRows *rows, char **path);

/* A list of bit depths, in which 0 has the label `usual`. */
GtkWidget *tn_form_add_bits(TnForm *form, int bits, const char *usual, bool has_floats);

/* Asks first, if any of the files exists. `paths` ends with NULL. */
bool tn_form_may_replace(const TnForm *form, char *const *paths);

/* Shows the description, and allows OK only if there is one. */
void tn_form_describe(TnForm *form, TnDescribe describe, void *data);

/* Shows why what OK began has failed. */
void tn_form_show_problem(TnForm *form, const char *problem);

/* True for OK. The dialog stays open until tn_form_close(). */
bool tn_form_run(TnForm *form);
void tn_form_close(TnForm *form);

#endif
