/* The widget that displays the preview. Dragging it pans the noise, places a shape or a ramp, turns
 * a solid or moves the light. */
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

/* `busy` is called when work starts and when it ends. The widget owns the returned struct. */
TnPreviewArea *tn_preview_area_new(TnModel *model, void (*busy)(bool busy, void *data), void *data);
GtkWidget *tn_preview_area_widget(const TnPreviewArea *area);

/* Shows the model as it is now. */
void tn_preview_area_show(TnPreviewArea *area, const TnViewOptions *view);

#endif
