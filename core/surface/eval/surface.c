#include "core/surface/eval/surface.h"

#include "core/surface/channels/channel.h"

#include <string.h>

static const float START_COLOR = 0.5f;

void tn_surface_start(TnSurface *surface, const TnPlan *plan, const TnWindow *window)
{
    surface->plan = plan;
    surface->window = window;
    surface->height = surface->color = NULL;
    surface->height_is_bounded = true;
    memset(surface->channels, 0, sizeof surface->channels);
    memset(surface->signals, 0, sizeof surface->signals);
}

static TnPlane *filled(const TnSurface *surface, TnPlane *plane, float value)
{
    surface->plan->blends->copy((TnTerm){.from = value}, surface->window, plane);
    return plane;
}

const TnPlane *tn_surface_height(TnSurface *surface)
{
    if (!surface->height)
        surface->height = filled(surface, &surface->memory.height, 0);
    return surface->height;
}

const TnPlane *tn_surface_clamped_height(TnSurface *surface)
{
    const TnPlane *height = tn_surface_height(surface);
    if (surface->height_is_bounded || tn_plan_is_raw(surface->plan))
        return height;
    if (!surface->signals[TN_SIGNAL_HEIGHT])
        surface->plan->blends->copy_clamped((TnTerm){height, 0, 1}, surface->window,
                                            &surface->memory.clamped);
    return surface->signals[TN_SIGNAL_HEIGHT] = &surface->memory.clamped;
}

TnPlane *tn_surface_color(TnSurface *surface)
{
    for (int c = 0; !surface->color && c < 3; c++)
        filled(surface, &surface->memory.color[c], START_COLOR);
    return surface->color = surface->memory.color;
}

TnPlane *tn_surface_channel_plane(TnSurface *surface, int channel)
{
    if (!surface->channels[channel])
        surface->channels[channel] =
            filled(surface, &surface->memory.channels[channel], tn_surface_channel(channel)->start);
    return surface->channels[channel];
}

TnTerm tn_surface_read_channel(const TnSurface *surface, int channel)
{
    if (surface->channels[channel])
        return (TnTerm){surface->channels[channel], 0, 1};
    return (TnTerm){.from = tn_surface_channel(channel)->start};
}
