/* The Play button, the scrubber and their timer. */
#include "ui/preview/player.h"

#include <glib/gi18n-lib.h>

enum {
    Z_STEPS = 100, /* in one loop of a single picture */
    DEFAULT_RATE = 25,
    POSITION_CHARACTERS = 9,
};

struct TnPlayer {
    TnModel *model;
    TnViewOptions *view;
    const bool *busy;
    GHookFunc moved;
    void *data;
    GtkWidget *row, *play, *scrubber, *position;
    bool refreshing, ticking;
    bool interrupted; /* there was nothing to play for a while, so it waits for another click */
    guint timer;
    int rate; /* 0 unless it plays */
};

bool tn_has_slices(const TnModel *model)
{
    return model->frame.depth || tn_model_applies(model, TN_SETTING(Z));
}

static int count_steps(const TnModel *model)
{
    return model->frame.depth ? model->frame.depth : Z_STEPS;
}

static int current_step(const TnPlayer *player)
{
    if (player->model->frame.depth)
        return player->view->slice;
    double z = tn_model_get(player->model, TN_SETTING(Z));
    return (int)lround((z - floor(z)) * Z_STEPS) % Z_STEPS;
}

static void go_to_step(TnPlayer *player, int step)
{
    if (player->model->frame.depth) {
        player->view->slice = step;
        player->moved(player->data);
    } else {
        const TnSetting *z = TN_SETTING(Z);
        double loops = floor(tn_model_get(player->model, z));
        tn_model_set(player->model, z, (loops * Z_STEPS + step) / Z_STEPS);
    }
}

static gboolean on_tick(gpointer data)
{
    TnPlayer *player = data;
    player->ticking = true;
    if (!*player->busy)
        go_to_step(player, (current_step(player) + 1) % count_steps(player->model));
    player->ticking = false;
    return G_SOURCE_CONTINUE;
}

static void refresh_timer(TnPlayer *player)
{
    const TnModel *model = player->model;
    int rate = model->request.into == TN_INTO_ANIMATION ? model->request.frame_rate : DEFAULT_RATE;
    if (!model->playing || player->interrupted)
        rate = 0;
    player->view->playback = !rate             ? TN_PLAYBACK_STILL
                             : player->ticking ? TN_PLAYBACK_NEXT_FRAME
                                               : TN_PLAYBACK_PLAYING;
    if (rate == player->rate)
        return;
    player->rate = rate;
    g_clear_handle_id(&player->timer, g_source_remove);
    if (rate)
        player->timer = g_timeout_add(1000 / rate, on_tick, player);
    gtk_image_set_from_icon_name(GTK_IMAGE(gtk_bin_get_child(GTK_BIN(player->play))),
                                 rate ? "media-playback-pause" : "media-playback-start",
                                 GTK_ICON_SIZE_MENU);
}

void tn_player_refresh(TnPlayer *player, bool can_play)
{
    const TnModel *model = player->model;
    int depth = model->frame.depth;
    int slice = player->view->slice = MIN(player->view->slice, MAX(depth - 1, 0));
    player->interrupted |= !can_play;
    player->refreshing = true;
    gtk_widget_set_sensitive(player->row, can_play);
    gtk_range_set_range(GTK_RANGE(player->scrubber), 0, MAX(count_steps(model) - 1, 1));
    gtk_range_set_value(GTK_RANGE(player->scrubber), current_step(player));
    player->refreshing = false;
    g_autofree char *position =
        depth ? g_strdup_printf("%d / %d", slice + 1, depth)
              : g_strdup_printf("z = %.2f", tn_model_get(model, TN_SETTING(Z)));
    gtk_label_set_text(GTK_LABEL(player->position), position);
    refresh_timer(player);
}

static void on_scrubbed(TnPlayer *player)
{
    if (player->refreshing)
        return;
    player->model->playing = false;
    go_to_step(player, (int)lround(gtk_range_get_value(GTK_RANGE(player->scrubber))));
}

static void on_play(TnPlayer *player)
{
    player->model->playing = !player->rate;
    player->interrupted = false;
    player->moved(player->data);
}

static void on_destroy(TnPlayer *player)
{
    player->refreshing = true;
    g_clear_handle_id(&player->timer, g_source_remove);
}

TnPlayer *tn_player_new(TnModel *model, TnViewOptions *view, const bool *busy, GHookFunc moved,
                        void *data)
{
    TnPlayer *player = g_new(TnPlayer, 1);
    *player = (TnPlayer){model, view, busy, moved, data, .row = tn_row_new(TN_GAP)};
    GtkWidget *row = player->row;
    player->play =
        tn_pack(row, tn_icon_button_new("media-playback-start", "play", _("Play or pause the loop"),
                                        G_CALLBACK(on_play), player));
    player->scrubber = tn_describe(tn_slider_new(0, 1, 1, 10), "scrubber",
                                   _("Move through the slices of a volume, an animation or any "
                                     "noise with three dimensions"));
    g_signal_connect_swapped(tn_pack_wide(row, player->scrubber), "value-changed",
                             G_CALLBACK(on_scrubbed), player);
    player->position = tn_pack(row, tn_describe(gtk_label_new(NULL), "position", NULL));
    gtk_label_set_width_chars(GTK_LABEL(player->position), POSITION_CHARACTERS);
    g_signal_connect_swapped(row, "destroy", G_CALLBACK(on_destroy), player);
    g_object_set_data_full(G_OBJECT(row), "tilenoise-player", player, g_free);
    return player;
}

GtkWidget *tn_player_widget(const TnPlayer *player)
{
    return player->row;
}
