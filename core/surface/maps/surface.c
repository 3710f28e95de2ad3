/* The maps that the layers write themselves. */
#include "core/surface/eval/evaluator.h"

static const TnPlane *shade_height(TnSurface *surface, TnPlane *out)
{
    (void)out;
    return tn_surface_clamped_height(surface);
}

static const TnPlane *shade_color(TnSurface *surface, TnPlane *out)
{
    (void)out;
    return tn_surface_color(surface);
}

/* Rounding can leave a span a hair outside 0 to 1. */
static const TnPlane *shade_property(TnSurface *surface, TnNeeds which, TnPlane *out)
{
    surface->plan->blends->copy_clamped((TnTerm){tn_surface_property(surface, which), 0, 1},
                                        &surface->window, out);
    return out;
}

static const TnPlane *shade_roughness(TnSurface *surface, TnPlane *out)
{
    return shade_property(surface, TN_NEEDS_ROUGHNESS, out);
}

static const TnPlane *shade_metallic(TnSurface *surface, TnPlane *out)
{
    return shade_property(surface, TN_NEEDS_METALLIC, out);
}

static const TnPlane *shade_emission(TnSurface *surface, TnPlane *out)
{
    const TnPlane *color = tn_surface_color(surface);
    const TnPlane *glow = shade_property(surface, TN_NEEDS_GLOW, surface->memory.spare);
    for (int c = 0; c < 3; c++)
        for (int y = 0; y < surface->window.height; y++)
            for (int x = 0; x < surface->window.width; x++)
                out[c].at[y][x] = glow->at[y][x] * color[c].at[y][x];
    return out;
}

const TnMapKind tn_map_gray = {
    .name = "gray",
    .alias = "height",
    .label = TN_LABEL("Gray"),
    .channels = 1,
    .needs = TN_NEEDS_HEIGHT,
    .shade = shade_height,
};

const TnMapKind tn_map_gradient = {
    .name = "gradient",
    .alias = "color",
    .label = TN_LABEL("Gradient colors"),
    .channels = 3,
    .is_color = true,
    .is_bounded = true,
    .needs = TN_NEEDS_COLOR,
    .shade = shade_color,
};

const TnMapKind tn_map_roughness = {
    .name = "roughness",
    .label = TN_LABEL("Roughness"),
    .channels = 1,
    .is_bounded = true,
    .needs = TN_NEEDS_ROUGHNESS,
    .shade = shade_roughness,
};

const TnMapKind tn_map_metallic = {
    .name = "metallic",
    .label = TN_LABEL("Metallic"),
    .channels = 1,
    .is_bounded = true,
    .needs = TN_NEEDS_METALLIC,
    .shade = shade_metallic,
};

const TnMapKind tn_map_emission = {
    .name = "emission",
    .label = TN_LABEL("Emission"),
    .channels = 3,
    .is_color = true,
    .is_bounded = true,
    .needs = TN_NEEDS_COLOR | TN_NEEDS_GLOW,
    .shade = shade_emission,
};

/* It has no shader: render.c takes each channel from another map. */
const TnMapKind tn_map_pack = {
    .name = "pack",
    .label = TN_LABEL("Packed maps"),
};
