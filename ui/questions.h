/* The gallery's modal questions, each over the window of `parent`. */
#ifndef TN_QUESTIONS_H
#define TN_QUESTIONS_H

#include "ui/widgets.h"

bool tn_confirm(GtkWidget *parent, const char *heading, const char *accept, const char *text);

/* Returns the preset's name. NULL without an error means that the user thought better of it. */
typedef char *(*TnTitleUser)(void *data, GtkWidget *dialog, const char *title, GError **error);

/* Asks until `use` takes the title, so that a refusal loses no typing. Returns the name that it
 * gave, or NULL for Cancel. */
char *tn_ask_for_title(GtkWidget *parent, const char *heading, const char *accept,
                       const char *title, TnTitleUser use, void *data);

#endif
