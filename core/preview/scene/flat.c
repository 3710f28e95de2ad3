/* Draws the Lit view: a material from above, with the shadows that its height casts. */
#include "core/preview/scene/flat.h"

#include <string.h>

enum { SHADOW_STEPS = 8 };

/* Tilted, or a flat metal would reflect only deep blue. */
static const TnDirection ZENITH = {0, 0.917F, 0.4F};

typedef struct {
    const TnTextures *material;
    TnLighting lighting;
    TnFramebuffer *out;
    struct {
        int dx, dy;
        float slope; /* of one step in the height's bytes */
    } casters[SHADOW_STEPS];
} Flat;

static void aim_at_sun(Flat *flat)
{
    TnDirection sun = flat->lighting.sun;
    TnDirection along = tn_normalize((TnDirection){sun.x, sun.y, 0});
    float white = flat->material->relief * flat->material->tile_width;
    for (int step = 0; step < SHADOW_STEPS; step++) {
        float pixels = white * tn_shadow_distance(step + 1, SHADOW_STEPS);
        int dx = flat->casters[step].dx = (int)lroundf(along.x * pixels);
        int dy = flat->casters[step].dy = (int)lroundf(-along.y * pixels);
        flat->casters[step].slope = white / 255 / tn_maxf(hypotf(dx, dy), 1);
    }
}

static int wrapped(int index, int count)
{
    return (index % count + count) % count;
}

/* If only part of the tile was rendered, the rest casts no shadow. */
static void read_heights(const TnTextures *material, int x, int y, guint8 heights[TN_RUN])
{
    const guint8 *row = material->heights + wrapped(y, material->height) * material->width;
    for (int done = 0, count = 0; done < TN_RUN; done += count) {
        int column = wrapped(x + done, material->width);
        count = MIN(TN_RUN - done, material->width - column);
        if (material->repeats || (column == x + done && y >= 0 && y < material->height))
            memcpy(heights + done, row + column, count);
        else
            memset(heights + done, 0, count);
    }
}

static void cast_shadows(const Flat *flat, int x, int y, float *restrict sunlight)
{
    guint8 here[TN_RUN], there[TN_RUN];
    float horizon[TN_RUN] = {0};
    read_heights(flat->material, x, y, here);
    for (int step = 0; step < SHADOW_STEPS; step++) {
        read_heights(flat->material, x + flat->casters[step].dx, y + flat->casters[step].dy, there);
        for (int i = 0; i < TN_RUN; i++)
            horizon[i] = tn_maxf(horizon[i], (there[i] - here[i]) * flat->casters[step].slope);
    }
    for (int i = 0; i < TN_RUN; i++)
        sunlight[i] = tn_sunlight(flat->lighting.sun, horizon[i]);
}

static void cut_holes(const guint8 *opacities, int count, guint32 *pixels)
{
    for (int i = 0; i < count; i++) {
        guint32 pixel = 0;
        for (int shift = 0; shift < 32; shift += 8)
            pixel |= ((pixels[i] >> shift & 255) * opacities[i] + 127) / 255 << shift;
        pixels[i] = pixel;
    }
}

TN_AVX2_CLONE static bool draw_box(const TnBox *box, void *data)
{
    const Flat *flat = data;
    TnGeometry geometry = {0};
    for (int i = 0; i < TN_RUN; i++)
        geometry.right.x[i] = geometry.up.y[i] = geometry.out.z[i] = geometry.eye.z[i] = 1;
    TnPackRun maps = {0};
    TnRadiance radiance;
    for (int y = box->y; y < box->y + box->height; y++) {
        for (int x = box->x; x < box->x + box->width; x += TN_RUN) {
            int count = MIN(TN_RUN, box->x + box->width - x);
            size_t at = (size_t)y * flat->material->width + x;
            for (int pack = 0; pack < TN_TEXTURE_PACKS; pack++)
                memcpy(maps.packs[pack], flat->material->packs[pack] + at, count * sizeof(guint32));
            cast_shadows(flat, x, y, geometry.sunlight);
            tn_shade(&flat->lighting, &maps, &geometry, &radiance);
            tn_encode(&radiance, count, flat->out->pixels + at);
            if (flat->material->opacities)
                cut_holes(flat->material->opacities + at, count, flat->out->pixels + at);
        }
    }
    return true;
}

TnFramebuffer *tn_draw_flat(const TnTextures *material, TnLight light, const TnJob *job)
{
    Flat flat = {.material = material,
                 .lighting = {tn_light_direction(light), ZENITH},
                 .out = tn_framebuffer_new(material->width, material->height)};
    flat.out->has_alpha = material->opacities != NULL;
    aim_at_sun(&flat);
    return tn_framebuffer_fill(flat.out, draw_box, &flat, job);
}
