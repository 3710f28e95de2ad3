/* Lays out the Tileable Noise dialog, and runs it. */
#include "ui/dialog.h"

#include "core/recipe/schema/tabs.h"
#include "ui/destination/actions.h"
#include "ui/destination/destination.h"
#include "ui/destination/status.h"
#include "ui/dials/dials-page.h"
#include "ui/layers/layer-chooser.h"
#include "ui/layers/layer-panel.h"
#include "ui/pictures/painting-bar.h"
#include "ui/presets/preset-page.h"
#include "ui/preview/seed-strip.h"
#include "ui/preview/viewer.h"
#include "ui/recovery.h"
#include "ui/settings/pages.h"

#include <glib/gi18n-lib.h>

enum { RESPONSE_RESET = 1 };

typedef struct {
    int width, height;
    int settings_width, side_width;
} Sizes;

/* With a title bar and a panel, the height fits a laptop's 768 pixels. */
static const Sizes ROOMY = {1340, 688, 430, 352};
static const Sizes COMPACT = {1040, 688, 400, 288};

/* The dialog opens compact unless this much of the image would stay in view beside it. */
enum { IMAGE_MARGIN = 340 };

enum { PRESETS_KEY = 8, LAYERS_KEY = 9, OUTPUT_KEY = 0 };

/* The tabs that concern the whole recipe. */
static GtkWidget *side_new(TnModel *model)
{
    GtkWidget *notebook = tn_notebook_new();
    tn_notebook_add(notebook, tn_preset_page_new(model), "tab-presets", _("Presets"),
                    _("Ready-made textures to start from"), PRESETS_KEY);
    tn_notebook_add(notebook, tn_layer_panel_new(model), "tab-layers", _("Recipe Layers"),
                    _("Build a material from several noises"), LAYERS_KEY);
    const TnTabInfo *output = tn_tab(TN_TAB_OUTPUT);
    tn_notebook_add(notebook, tn_picture_page_new(model), output->name, _(output->label),
                    _("The settings of the whole picture"), OUTPUT_KEY);
    return notebook;
}

/* The user may have been painting in the image window. */
static gboolean on_return(TnModel *model)
{
    if (!model->refreshing)
        tn_model_renew_inputs(model);
    return FALSE;
}

static void show_help(G_GNUC_UNUSED const char *help_id, gpointer parent)
{
    GtkWidget *dialog = gtk_message_dialog_new(parent, GTK_DIALOG_MODAL, GTK_MESSAGE_OTHER,
                                               GTK_BUTTONS_CLOSE, "%s", _("Tileable Noise"));
    gtk_window_set_title(GTK_WINDOW(dialog), _("Tileable Noise Help"));
    gtk_message_dialog_format_secondary_text(
        GTK_MESSAGE_DIALOG(dialog), "%s\n\n%s\n\n%s\n\n%s\n\n%s",
        _("Start from a preset or a type, and change what you like: every setting tiles. Rest the "
          "pointer on a control to learn what it does. A grayed one has no effect at the moment."),
        _("Drag the preview to pan the noise. Choose 2×2 to see how it joins, and the lit view to "
          "see it as a surface."),
        _("Under Recipe Layers, add dirt, moss, wear or your own paint to any texture. The "
          "settings "
          "in the middle change the selected layer."),
        _("“Render into” also makes a material, a volume or a looping animation."),
        _("The settings stay on what you render. To change it later, select it and open this "
          "dialog again."));
    gtk_dialog_run(GTK_DIALOG(dialog));
    gtk_widget_destroy(dialog);
}

static Sizes sizes_for_monitor(void)
{
    GdkRectangle monitor = tn_monitor_area();
    Sizes sizes = monitor.width >= ROOMY.width + IMAGE_MARGIN ? ROOMY : COMPACT;
    sizes.height = MIN(sizes.height, monitor.height * 9 / 10);
    return sizes;
}

static GtkWidget *dialog_new(TnModel *model)
{
    GtkWidget *dialog = gimp_dialog_new(
        _("Tileable Noise"), "tilenoise", NULL, 0, show_help, "plug-in-tilenoise", _("_Reset"),
        RESPONSE_RESET, _("_Cancel"), GTK_RESPONSE_CANCEL, _("_OK"), GTK_RESPONSE_OK, NULL);
    tn_order_buttons(dialog, 3, (int[]){RESPONSE_RESET, GTK_RESPONSE_OK, GTK_RESPONSE_CANCEL});
    GtkWidget *ok = gtk_dialog_get_widget_for_response(GTK_DIALOG(dialog), GTK_RESPONSE_OK);
    tn_keep_focus_on_click(ok); /* see finish_typing() */
    gtk_widget_set_name(dialog, "tilenoise");
    tn_keep_over_image(dialog);
    Sizes sizes = sizes_for_monitor();
    gtk_window_set_default_size(GTK_WINDOW(dialog), sizes.width, sizes.height);

    GtkWidget *columns =
        tn_pack_wide(gtk_dialog_get_content_area(GTK_DIALOG(dialog)), tn_row_new(TN_GAP));
    gtk_container_set_border_width(GTK_CONTAINER(columns), TN_GAP);
    GtkWidget *left = tn_pack_wide(columns, tn_column_new(TN_GAP / 2));
    tn_recovery_bar_add(left, model);
    tn_pack_wide(left, tn_viewer_new(model));
    tn_pack(left, tn_seed_strip_new(model));

    GtkWidget *middle = tn_pack(columns, tn_column_new(TN_GAP));
    gtk_widget_set_size_request(middle, sizes.settings_width, -1);
    tn_pack(middle, tn_layer_chooser_new(model));
    GtkWidget *pages = tn_layer_pages_new(model);
    tn_pack_wide(middle, tn_dials_or_pages_new(model, pages));
    tn_pack(middle, tn_destination_panel_new(model));
    tn_pack(middle, tn_status_new(model, GTK_DIALOG(dialog)));

    GtkWidget *right = tn_pack(columns, tn_column_new(TN_GAP / 2));
    GtkWidget *side = tn_pack_wide(right, side_new(model));
    /* On a spacer, since GTK 2 would squeeze longer translations into a width set on the column. */
    gtk_widget_set_size_request(tn_pack(right, tn_row_new(0)), sizes.side_width, -1);
    tn_pack(right, tn_actions_new(model, GTK_WINDOW(dialog)));
    gtk_widget_show_all(columns);
    tn_pack(gtk_dialog_get_content_area(GTK_DIALOG(dialog)),
            tn_painting_bar_new(model, GTK_WINDOW(dialog), columns));
    tn_model_changed(model);
    gtk_notebook_set_current_page(GTK_NOTEBOOK(side), model->layered);
    if (!model->on_dials)
        gtk_widget_child_focus(gtk_notebook_get_nth_page(GTK_NOTEBOOK(pages), 0),
                               GTK_DIR_TAB_FORWARD);
    g_signal_connect_swapped(dialog, "focus-in-event", G_CALLBACK(on_return), model);
    return dialog;
}

/* Commits the field that is being typed in. False if its value is refused. */
static bool finish_typing(TnModel *model, GtkWidget *dialog)
{
    g_clear_pointer(&model->notice, g_free);
    gtk_window_set_focus(GTK_WINDOW(dialog), NULL);
    return !model->problem && !model->notice;
}

bool tn_dialog_run(const TnCanvas *canvas, TnRequest *request)
{
    tn_ui_init();
    TnModel *model = tn_model_new(canvas, request);
    GtkWidget *dialog = dialog_new(model);
    gtk_widget_show(dialog);

    int response = GTK_RESPONSE_NONE;
    do {
        response = gimp_dialog_run(GIMP_DIALOG(dialog));
        if (response == RESPONSE_RESET)
            tn_model_reset(model);
    } while (response == RESPONSE_RESET ||
             (response == GTK_RESPONSE_OK && !finish_typing(model, dialog)));

    if (response == GTK_RESPONSE_OK) {
        tn_recipe_free(request->recipe);
        *request = model->request;
        request->recipe = tn_model_result(model);
        tn_recipe_name_controls(request->recipe, false);
        tn_recovery_discard();
        canvas->sharing->previewed = tn_inputs_ref(model->inputs);
    } else {
        tn_recovery_save(model, request->recipe);
    }
    tn_model_unwatch_all(model);
    gtk_window_set_focus(GTK_WINDOW(dialog), NULL);
    gtk_widget_destroy(dialog);
    gdk_display_flush(gdk_display_get_default());
    tn_model_free(model);
    return response == GTK_RESPONSE_OK;
}
