/* Ray marches the height map, for parallax and for shadows. */
#include "core/preview/scene/relief.h"

/* In widths. A few steps cannot follow a ray through more. */
static const float DEEPEST_PARALLAX = 0.05F;

/* A flatter ray would smear the picture. */
static const float MIN_FACING = 0.25F;

TN_AVX2_CLONE void tn_relief_displace(const TnTextures *material, const TnGeometry *geometry,
                                      int steps, TnLookups *restrict lookups)
{
    float relief = tn_minf(material->relief, DEEPEST_PARALLAX);
    float down = (float)material->width / material->height;
    float du[TN_RUN], dv[TN_RUN], heights[TN_RUN];
    float met[TN_RUN], gap[TN_RUN]; /* the ray's height, and how far that is over the relief */
    for (int i = 0; i < TN_RUN; i++) {
        TnDirection eye =
            tn_into_axes(tn_geometry_axes(geometry, i), tn_direction_at(&geometry->eye, i));
        float reach = relief / tn_maxf(eye.z, MIN_FACING);
        du[i] = eye.x * reach;
        dv[i] = -eye.y * reach * down;
        met[i] = 1;
    }
    /* The solid's own surface is at half the height. */
    tn_textures_heights(material, lookups, du, dv, 0.5F, heights);
    for (int i = 0; i < TN_RUN; i++)
        gap[i] = 1 - heights[i];
    float drop = 1.0F / (float)steps;
    for (int step = 1, falling = 1; step <= steps && falling; step++) {
        float level = 1 - (float)step * drop;
        tn_textures_heights(material, lookups, du, dv, level - 0.5F, heights);
        falling = 0;
        for (int i = 0; i < TN_RUN; i++) {
            float before = gap[i], now = level - heights[i];
            met[i] -= drop * before / (before - tn_minf(now, 0) + 1e-6F);
            gap[i] = before > 0 ? tn_maxf(now, 0) : 0;
            falling += gap[i] > 0;
        }
    }
    for (int i = 0; i < TN_RUN; i++) {
        lookups->u[i] += du[i] * (met[i] - 0.5F);
        lookups->v[i] += dv[i] * (met[i] - 0.5F);
    }
}

TN_AVX2_CLONE void tn_relief_shadow(const TnTextures *material, const TnLookups *lookups,
                                    TnDirection sun, int steps, TnGeometry *restrict geometry)
{
    float down = (float)material->width / material->height;
    TnDirections toward;
    float du[TN_RUN], dv[TN_RUN], here[TN_RUN], there[TN_RUN], horizon[TN_RUN] = {0};
    for (int i = 0; i < TN_RUN; i++) {
        TnDirection own = tn_into_axes(tn_geometry_axes(geometry, i), sun);
        TnDirection along = tn_normalize((TnDirection){own.x, own.y, 0});
        tn_direction_set(&toward, i, own);
        du[i] = along.x * material->relief;
        dv[i] = -along.y * material->relief * down;
    }
    tn_textures_heights(material, lookups, du, dv, 0, here);
    for (int step = 1; step <= steps; step++) {
        float distance = tn_shadow_distance(step, steps), nearness = 1 / distance;
        tn_textures_heights(material, lookups, du, dv, distance, there);
        for (int i = 0; i < TN_RUN; i++)
            horizon[i] = tn_maxf(horizon[i], (there[i] - here[i]) * nearness);
    }
    for (int i = 0; i < TN_RUN; i++)
        geometry->sunlight[i] = tn_sunlight(tn_direction_at(&toward, i), horizon[i]);
}
