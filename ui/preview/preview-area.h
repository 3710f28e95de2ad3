/* The preview's picture. It takes drags that pan the noise, turn a shape or move the light. */
#ifndef TN_PREVIEW_AREA_H
#define TN_PREVIEW_AREA_H

#include "core/preview/preview.h"
#include "ui/widgets.h"

/* How the recipe is looked at. None of this changes what OK renders. */
typedef struct {
    int show; /* a TnShow */
    int tiles;
    bool actual_size;
    int slice;
    double coverage;
    TnPlayback playback;
} TnViewOptions;

typedef struct TnPreviewArea TnPreviewArea;

/* `busy` hears when work starts and when the finished picture is up. The widget owns the screen. */
TnPreviewArea *tn_preview_area_new(TnModel *model, void (*busy)(bool busy, void *data), void *data);
GtkWidget *tn_preview_area_widget(const TnPreviewArea *area);

/* Shows the model as it is now. */
void tn_preview_area_show(TnPreviewArea *area, const TnViewOptions *view);

#endif
