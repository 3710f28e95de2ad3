/* Small modal dialogs that ask for a confirmation or a title. */
#ifndef TN_QUESTIONS_H
#define TN_QUESTIONS_H

#include "ui/widgets.h"

/* An empty one, with Cancel and `accept`. `parent` may be an item of a menu. */
GtkWidget *tn_question_new(GtkWidget *parent, const char *title, const char *accept);

bool tn_confirm(GtkWidget *parent, const char *heading, const char *accept, const char *text);

typedef struct {
    const char *heading, *prompt, *accept;
    const char *title; /* what the field starts with */
} TnQuestion;

/* Returns the name that the title was given. NULL without an error means that the user cancelled.
 */
typedef char *(*TnTitleHandler)(void *data, GtkWidget *dialog, const char *title, GError **error);

/* Asks until `use` takes the title, so that a refusal loses no typing. Returns the name that it
 * gave, or NULL for Cancel. */
char *tn_ask_for_title(GtkWidget *parent, const TnQuestion *question, TnTitleHandler use,
                       void *data);

#endif
