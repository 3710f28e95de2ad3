/* The metal-roughness model of game engines: Lambert's diffuse term, the GGX distribution with
 * Hammon's approximation of Smith's masking, and Schlick's Fresnel term. */
#include "core/preview/scene/lighting.h"

#include "core/noise/portable-math.h"
#include "core/preview/scene/framebuffer.h"

enum { STEPS_TO_WHITE = 4096, BRIGHTEST = 4 };

/* Under the usual light, a flat matte surface shows about its own color. */
static const float SUN[3] = {1.08F, 1.03F, 0.95F};
static const float SKY_LIGHT[3] = {0.29F, 0.32F, 0.38F};
static const float GROUND[3] = {0.17F, 0.15F, 0.13F};
static const float HORIZON[3] = {1, 1, 1};
static const float ZENITH[3] = {0.36F, 0.42F, 0.54F};

static const float DIELECTRIC_REFLECTANCE = 0.04F;
static const float SUN_SPREAD = 0.0006F; /* gives a mirror a highlight of the sun's size */
static const float GLOW = 1.5F;
static const double SHOULDER = 0.8;

typedef struct {
    float linear[256];
    guint8 encoded[STEPS_TO_WHITE * BRIGHTEST + 1];
} Curves;

static gpointer make_curves(gpointer data)
{
    Curves *curves = data;
    for (int i = 0; i < 256; i++)
        curves->linear[i] = (float)tn_srgb_decode(i / 255.0);
    for (size_t i = 0; i < sizeof curves->encoded; i++) {
        double light = (double)i / STEPS_TO_WHITE;
        if (light > SHOULDER)
            light = SHOULDER + (1 - SHOULDER) * tanh((light - SHOULDER) / (1 - SHOULDER));
        curves->encoded[i] = (guint8)lround(255 * tn_srgb_encode(light));
    }
    return curves;
}

static const Curves *get_curves(void)
{
    static Curves curves;
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, make_curves, &curves);
}

static void decode(const guint32 *pack, TnRadiance *restrict out)
{
    const float *linear = get_curves()->linear;
    const guint8 *bytes = (const guint8 *)pack;
    for (int i = 0; i < TN_RUN; i++)
        for (int c = 0; c < 3; c++)
            out->rgb[c][i] = linear[bytes[4 * i + c]];
}

TN_AVX2_CLONE void tn_encode(const TnRadiance *radiance, int count, guint32 *pixels)
{
    const guint8 *encoded = get_curves()->encoded;
    int steps[3][TN_RUN];
    for (int c = 0; c < 3; c++)
        for (int i = 0; i < TN_RUN; i++)
            steps[c][i] =
                (int)(tn_minf(tn_maxf(radiance->rgb[c][i], 0), BRIGHTEST) * STEPS_TO_WHITE + 0.5F);
    for (int i = 0; i < count; i++)
        pixels[i] = TN_OPAQUE | encoded[steps[0][i]] << 16 | encoded[steps[1][i]] << 8 |
                    encoded[steps[2][i]];
}

static inline float channel(guint32 pack, int index)
{
    return tn_byte(GUINT32_FROM_LE(pack), index) * (1.0F / 255);
}

static inline float fifth_power(float value)
{
    value = tn_maxf(value, 1e-3F); /* denormals are slow */
    float square = value * value;
    return square * square * value;
}

/* Nearly a sine, with a period of 1. */
static inline float ripple(float turns)
{
    float shifted = turns + 16;
    float saw = 2 * (shifted - (float)(int)shifted) - 1;
    return 4 * saw * (1 - fabsf(saw));
}

/* The sky is a mix of three colors. */
typedef struct {
    float above, blue, ground; /* the last is the ground's brightness */
} Sky;

/* A procedural sky, with hills and clouds for shiny surfaces to reflect. `blur` is 0 to 1. */
static inline Sky look_at_sky(TnDirection direction, TnDirection zenith, float blur)
{
    float rise = tn_dot(direction, zenith);
    float sharp = tn_saturate(1 - 4 * blur);
    float wave = ripple(1.3F * direction.x + 0.6F * direction.z);
    float hills = sharp * (0.03F * wave + 0.012F * ripple(3.7F * direction.x));
    float above = tn_saturate(0.5F + (rise - hills) / (0.02F + 2.2F * blur));
    float clouds = sharp * tn_saturate(wave * ripple(2.6F * rise + 0.5F * direction.x) - 0.25F);
    float depth = 1 - tn_saturate(rise);
    float blue = tn_mix((1 - depth * depth * depth) * (1 - clouds), 0.65F, blur);
    float ground = tn_mix(0.45F - 1.3F * tn_minf(rise, 0) * (1 + 0.4F * sharp * wave), 1, blur);
    return (Sky){above * above * (3 - 2 * above), blue, ground};
}

static inline float sky_color(Sky sky, int c)
{
    return tn_mix(GROUND[c] * sky.ground, tn_mix(HORIZON[c], ZENITH[c], sky.blue), sky.above);
}

TN_AVX2_CLONE void tn_shade_backdrop(const TnLighting *lighting, const TnDirections *eye, bool hazy,
                                     TnRadiance *restrict out)
{
    for (int c = 0; c < 3; c++) {
        for (int i = 0; i < TN_RUN; i++) {
            float rise = -tn_dot(tn_direction_at(eye, i), lighting->zenith);
            float haze = 0.7F * sky_color((Sky){1, tn_saturate(0.45F + 2.5F * rise), 1}, c);
            float dim = 0.075F * sky_color((Sky){tn_saturate(0.5F + 2 * rise), 0.6F, 1}, c);
            out->rgb[c][i] = hazy ? haze : dim;
        }
    }
}

/* All of the shading that is the same for red, green and blue. */
typedef struct {
    float metallic[TN_RUN], occlusion[TN_RUN];
    float sun[TN_RUN], highlight[TN_RUN], sun_fresnel[TN_RUN];
    float skyward[TN_RUN], above[TN_RUN], blue[TN_RUN], ground[TN_RUN], sky_fresnel[TN_RUN];
} Terms;

static void find_terms(const TnLighting *lighting, const TnPackRun *maps,
                       const TnGeometry *geometry, Terms *restrict terms)
{
    for (int i = 0; i < TN_RUN; i++) {
        guint32 pack = maps->packs[TN_PACK_NORMAL_ROUGHNESS][i];
        TnDirection bump = {2 * channel(pack, 0) - 1, 2 * channel(pack, 1) - 1,
                            2 * channel(pack, 2) - 1};
        float length = sqrtf(tn_dot(bump, bump) + 1e-6F);
        TnDirection normal =
            tn_out_of_axes(tn_geometry_axes(geometry, i), tn_times(bump, 1 / length));
        /* Normals that were averaged come out short, and their spread is roughness (Toksvig). */
        float roughness = channel(pack, 3);
        float spread = tn_minf(roughness * roughness * roughness * roughness + SUN_SPREAD +
                                   tn_maxf(0.99F - length, 0),
                               1);
        float blur = sqrtf(spread);

        TnDirection eye = tn_direction_at(&geometry->eye, i);
        TnDirection halfway = tn_normalize(tn_plus(eye, lighting->sun));
        float to_sun = tn_saturate(tn_dot(normal, lighting->sun));
        float to_eye = tn_maxf(tn_dot(normal, eye), 0.05F);
        float to_halfway = tn_saturate(tn_dot(normal, halfway));
        float peak = to_halfway * to_halfway * (spread - 1) + 1;
        float masking = 2 * tn_mix(2 * to_sun * to_eye, to_sun + to_eye, blur);
        terms->sun[i] = to_sun * geometry->sunlight[i];
        terms->highlight[i] = spread / (peak * peak * masking);
        terms->sun_fresnel[i] = fifth_power(1 - tn_dot(eye, halfway));

        TnDirection mirrored = tn_plus(tn_times(normal, 2 * to_eye), tn_times(eye, -1));
        Sky sky = look_at_sky(mirrored, lighting->zenith, blur - 0.02F);
        terms->above[i] = sky.above;
        terms->blue[i] = sky.blue;
        terms->ground[i] = sky.ground;
        terms->sky_fresnel[i] = fifth_power(1 - to_eye) * (1 - roughness) * (1 - blur);
        terms->skyward[i] = 0.6F + 0.4F * tn_dot(normal, lighting->zenith);
        terms->metallic[i] = channel(maps->packs[TN_PACK_COLOR_METALLIC][i], 3);
        terms->occlusion[i] = channel(maps->packs[TN_PACK_EMISSION_OCCLUSION][i], 3);
    }
}

TN_AVX2_CLONE void tn_shade(const TnLighting *lighting, const TnPackRun *maps,
                            const TnGeometry *geometry, TnRadiance *restrict out)
{
    Terms terms;
    TnRadiance color, emission;
    find_terms(lighting, maps, geometry, &terms);
    decode(maps->packs[TN_PACK_COLOR_METALLIC], &color);
    decode(maps->packs[TN_PACK_EMISSION_OCCLUSION], &emission);
    for (int c = 0; c < 3; c++) {
        for (int i = 0; i < TN_RUN; i++) {
            float diffuse = color.rgb[c][i] * (1 - terms.metallic[i]);
            float mirror = tn_mix(DIELECTRIC_REFLECTANCE, color.rgb[c][i], terms.metallic[i]);
            float from_sun = diffuse + terms.highlight[i] * tn_mix(mirror, 1, terms.sun_fresnel[i]);
            float from_sky = diffuse * tn_mix(GROUND[c], SKY_LIGHT[c], terms.skyward[i]) +
                             sky_color((Sky){terms.above[i], terms.blue[i], terms.ground[i]}, c) *
                                 tn_mix(mirror, 1, terms.sky_fresnel[i]);
            out->rgb[c][i] = from_sun * SUN[c] * terms.sun[i] + from_sky * terms.occlusion[i] +
                             GLOW * emission.rgb[c][i];
        }
    }
}
