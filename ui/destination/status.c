#include "ui/destination/status.h"

#include "core/preview/debounce.h"
#include "core/recipe/diagnostics/warnings.h"
#include "ui/destination/advice.h"

#include <glib/gi18n-lib.h>

/* The height is fixed, so that no message moves a field while it is typed in. */
enum { LEAST_WIDTH = 240, HEIGHT = 54, REST_MS = 120 };

typedef struct {
    TnModel *model;
    GtkDialog *dialog;
    GtkWidget *icon, *label, *button;
    void (*cure)(TnModel *model);
    bool advising; /* what is shown is advice, or nothing */
    TnDebounce rest;
    GCancellable *cancellable;
} Status;

static void show(Status *status, const TnAdvice *advice)
{
    const char *text = advice->text ? advice->text : "";
    if (g_str_equal(text, gtk_label_get_text(GTK_LABEL(status->label))))
        return;
    gtk_label_set_text(GTK_LABEL(status->label), text);
    gimp_help_set_help_data(status->label, advice->text, NULL);
    gtk_widget_set_visible(status->icon, advice->is_warning);
    gtk_widget_set_visible(status->button, advice->cure != NULL);
    gtk_button_set_label(GTK_BUTTON(status->button), advice->cure ? advice->cure_label : "");
    status->cure = advice->cure;
}

typedef struct {
    TnRecipe *recipe;
    TnDestination destination;
    TnFrame frame;
} Trial;

static void free_trial(gpointer data)
{
    Trial *trial = data;
    tn_recipe_free(trial->recipe);
    g_free(trial);
}

static void free_warnings(gpointer warnings)
{
    g_strfreev(warnings);
}

static void find_warnings(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                          G_GNUC_UNUSED GCancellable *cancellable)
{
    /* One at a time, so that those of a slow recipe are cancelled as they wait, and do not pile up.
     */
    static GMutex turn;
    const Trial *trial = data;
    g_mutex_lock(&turn);
    if (!g_task_return_error_if_cancelled(task))
        g_task_return_pointer(task,
                              tn_recipe_warnings(trial->recipe, trial->destination, &trial->frame),
                              free_warnings);
    g_mutex_unlock(&turn);
}

static void on_warnings(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data)
{
    g_auto(GStrv) warnings = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!warnings)
        return; /* cancelled, and the dialog may be gone */
    Status *status = data;
    TnAdvice advice = tn_advice_for(status->model, warnings);
    show(status, &advice);
    g_free(advice.text);
}

static void advise(gpointer data)
{
    Status *status = data;
    const TnModel *model = status->model;
    status->cancellable = g_cancellable_new();
    Trial trial = {tn_recipe_copy(model->request.recipe), model->destination, model->frame};
    g_autoptr(GTask) task = g_task_new(NULL, status->cancellable, on_warnings, status);
    g_task_set_task_data(task, g_memdup2(&trial, sizeof trial), free_trial);
    g_task_run_in_thread(task, find_warnings);
}

static void stop_advising(Status *status)
{
    tn_debounce_cancel(&status->rest);
    g_cancellable_cancel(status->cancellable);
    g_clear_object(&status->cancellable);
}

/* Advice renders a small picture, so it waits for the settings to rest. */
static void refresh(gpointer data)
{
    Status *status = data;
    const TnModel *model = status->model;
    gtk_dialog_set_response_sensitive(status->dialog, GTK_RESPONSE_OK, !model->problem);
    if (model->notice)
        show(status, &(TnAdvice){.text = model->notice, .is_warning = model->notice_is_warning});
    else if (model->problem)
        show(status, &(TnAdvice){.text = model->problem->message, .is_warning = true});
    else if (!status->advising)
        show(status, &(TnAdvice){0});
    status->advising = !model->notice && !model->problem;
    stop_advising(status);
    if (status->advising)
        tn_debounce(&status->rest, REST_MS, advise, status);
}

static void on_cure(Status *status)
{
    status->cure(status->model);
}

GtkWidget *tn_status_new(TnModel *model, GtkDialog *dialog)
{
    Status *status = g_new0(Status, 1);
    status->model = model;
    status->dialog = dialog;
    status->icon =
        gtk_image_new_from_icon_name(GIMP_ICON_DIALOG_WARNING, GTK_ICON_SIZE_LARGE_TOOLBAR);
    status->label = tn_describe(gtk_label_new(NULL), "message", NULL);
    status->button =
        tn_button_new("", "cure", _("Do as the message says"), G_CALLBACK(on_cure), status);
    tn_wrap(status->label, LEAST_WIDTH);
    gtk_widget_set_no_show_all(status->icon, TRUE);
    gtk_widget_set_no_show_all(status->button, TRUE);

    GtkWidget *box = tn_row_new(TN_GAP);
    tn_pack(tn_pack(box, tn_column_new(0)), status->icon);
    tn_pack_wide(box, tn_clipped(status->label, HEIGHT));
    tn_pack(tn_pack(box, tn_column_new(0)), status->button);
    g_signal_connect_swapped(box, "destroy", G_CALLBACK(stop_advising), status);
    tn_bind(box, model, refresh, status);
    return box;
}
