#include "plugin/pixels/colors.h"

#include "plugin/pixels/storage.h"

/* GIMP gives no transform for its own sRGB profiles. */
static GimpColorTransform *transform_new(GimpColorProfile *profile, const TnColors *colors,
                                         TnColorWay way)
{
    GimpColorProfile *srgb = gimp_color_profile_new_rgb_srgb();
    GimpColorTransform *transform = gimp_color_transform_new(
        way == TN_FROM_SRGB ? srgb : profile, colors->from, way == TN_FROM_SRGB ? profile : srgb,
        colors->to, GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC,
        GIMP_COLOR_TRANSFORM_FLAGS_NOOPTIMIZE |
            GIMP_COLOR_TRANSFORM_FLAGS_BLACK_POINT_COMPENSATION);
    g_object_unref(srgb);
    return transform;
}

TnColors tn_colors_for(TnItem layer, TnColorWay way)
{
    const Babl *format = tn_storage_of(layer).format;
    const Babl *srgb = babl_format("R'G'B' float");
    BablModelFlag model = babl_get_model_flags(format);
    bool linear = model & BABL_MODEL_FLAG_LINEAR;
    /* GIMP 3's perceptual precisions have the profile's primaries, but sRGB's curve. */
    bool perceptual = model & BABL_MODEL_FLAG_PERCEPTUAL;
    const Babl *stored = perceptual ? babl_format_with_space("R~G~B~ float", format)
                         : linear   ? babl_format("RGB float")
                                    : srgb;
    TnColors colors = {.from = way == TN_FROM_SRGB ? srgb : stored,
                       .to = way == TN_FROM_SRGB ? stored : srgb};

    GimpColorProfile *profile = gimp_image_get_color_profile(gimp_item_get_image(layer));
    if (profile && !perceptual)
        colors.transform = transform_new(profile, &colors, way);
    g_clear_object(&profile);
    bool other_primaries = babl_format_get_space(stored) != babl_format_get_space(srgb);
    return linear || colors.transform || other_primaries ? colors : (TnColors){0};
}

void tn_colors_clear(TnColors *colors)
{
    g_clear_object(&colors->transform);
}

void tn_colors_convert(const TnColors *colors, const float *from, float *to, size_t pixels)
{
    if (colors->transform)
        gimp_color_transform_process_pixels(colors->transform, colors->from, from, colors->to, to,
                                            pixels);
    else
        babl_process(babl_fish(colors->from, colors->to), from, to, (long)pixels);
}
