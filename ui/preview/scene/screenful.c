#include "ui/preview/scene/screenful.h"

TnScreenful *tn_screenful_new(int width, int height)
{
    TnScreenful *screenful = g_malloc(sizeof *screenful + sizeof(guint32) * width * height);
    screenful->width = width;
    screenful->height = height;
    screenful->has_alpha = false;
    return screenful;
}

TnScreenful *tn_screenful_fill(TnScreenful *screenful, TnWork draw_box, void *data,
                               const TnJob *job)
{
    TnBox all = {.width = screenful->width, .height = screenful->height};
    if (tn_parallel_for(&all, draw_box, data, job))
        return screenful;
    g_free(screenful);
    return NULL;
}
