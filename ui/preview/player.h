/* The Play button and the scrubber. They step through a volume or an animation, or change the z of
 * a single picture. */
#ifndef TN_PLAYER_H
#define TN_PLAYER_H

#include "ui/preview/preview-area.h"

typedef struct TnPlayer TnPlayer;

/* Whether the recipe has a third dimension to move through. */
bool tn_has_slices(const TnModel *model);

/* It keeps the view's slice and pace, and calls `moved` when only those have changed. It waits
 * while
 * `*busy`. The widget owns the player. */
TnPlayer *tn_player_new(TnModel *model, TnViewOptions *view, const bool *busy, GHookFunc moved,
                        void *data);
GtkWidget *tn_player_widget(const TnPlayer *player);

void tn_player_refresh(TnPlayer *player, bool can_play);

#endif
