#include "cli/readers/decoding.h"

#include "cli/console.h"

#ifdef TN_WITH_LCMS
#include <lcms2.h>
#endif

enum { EXIF_ORIENTATION = 0x112, EXIF_ENTRY_BYTES = 12, FIRST_TRANSPOSED = 5 };

bool tn_decoding_fail(TnDecoding *decoding, const char *cause)
{
    return !decoding->error && tn_refuse(&decoding->error, "%s", cause);
}

static size_t exif_number(const guint8 *exif, size_t at, int bytes)
{
    size_t number = 0;
    for (int i = 0; i < bytes; i++)
        number = number << 8 | exif[at + (exif[0] == 'M' ? i : bytes - 1 - i)];
    return number;
}

int tn_exif_orientation(const guint8 *exif, size_t length)
{
    size_t directory = length >= 8 ? exif_number(exif, 4, 4) : length;
    size_t entries = directory + 2 <= length ? exif_number(exif, directory, 2) : 0;
    for (size_t at = directory + 2; entries-- > 0 && at + EXIF_ENTRY_BYTES <= length;
         at += EXIF_ENTRY_BYTES) {
        if (exif_number(exif, at, 2) == EXIF_ORIENTATION)
            return (int)exif_number(exif, at + 8, 2);
    }
    return 0;
}

#ifdef TN_WITH_LCMS
static void convert_row(TnDecoding *decoding, int count)
{
    cmsDoTransform(decoding->transform, decoding->row, decoding->row, count);
}

/* sRGB's many profiles differ in their rounding. None may move a value. */
static bool changes_colors(TnDecoding *decoding)
{
    enum {
        STEPS = 6,
        COUNT = STEPS * STEPS * STEPS,
        STEP = G_MAXUINT16 / (STEPS - 1),
        SLACK = 3 * 257
    };
    guint16 colors[COUNT][3];
    for (int i = 0; i < COUNT; i++) {
        for (int c = 0, digits = i; c < 3; c++, digits /= decoding->profile_is_gray ? 1 : STEPS)
            colors[i][c] = decoding->row[i][c] = digits % STEPS * STEP;
    }
    convert_row(decoding, COUNT);
    for (int i = 0; i < 3 * COUNT; i++) {
        if (ABS(decoding->row[i / 3][i % 3] - colors[i / 3][i % 3]) > SLACK)
            return true;
    }
    return false;
}

static bool open_profile(TnDecoding *decoding)
{
    cmsHPROFILE profile = cmsOpenProfileFromMem(decoding->profile, decoding->profile_bytes);
    if (profile) {
        cmsHPROFILE srgb = cmsCreate_sRGBProfile();
        decoding->profile_is_gray = cmsGetColorSpace(profile) == cmsSigGrayData;
        /* Of a gray pixel it reads red. The intent is GIMP's default. */
        cmsUInt32Number layout =
            decoding->profile_is_gray ? TYPE_GRAY_16 | EXTRA_SH(3) : TYPE_RGBA_16;
        decoding->transform =
            cmsCreateTransform(profile, layout, srgb, TYPE_RGBA_16, INTENT_RELATIVE_COLORIMETRIC,
                               cmsFLAGS_BLACKPOINTCOMPENSATION | cmsFLAGS_NOOPTIMIZE);
        cmsCloseProfile(srgb);
        cmsCloseProfile(profile);
    }
    if (!decoding->transform)
        return tn_decoding_fail(decoding,
                                "Its color profile is damaged, or is not for gray or RGB");
    if (!changes_colors(decoding))
        tn_decoding_end(decoding);
    return true;
}

void tn_decoding_end(TnDecoding *decoding)
{
    g_clear_pointer(&decoding->transform, cmsDeleteTransform);
}
#else
static void convert_row(TnDecoding *decoding G_GNUC_UNUSED, int count G_GNUC_UNUSED)
{
}

static bool open_profile(TnDecoding *decoding)
{
    tn_cli_say("warning: the color profile of %s is ignored: this Tilenoise was built without "
               "Little CMS.",
               decoding->path);
    return true;
}

void tn_decoding_end(TnDecoding *decoding G_GNUC_UNUSED)
{
}
#endif

bool tn_decoding_begin(TnDecoding *decoding)
{
    guint32 width = decoding->width, height = decoding->height;
    if (MIN(width, height) < 1 || MAX(width, height) > TN_MAX_INPUT_SIDE)
        return tn_refuse(&decoding->error, "It is %ux%u, and an input can be %dx%d at most", width,
                         height, TN_MAX_INPUT_SIDE, TN_MAX_INPUT_SIDE);
    if (decoding->orientation < 1 || decoding->orientation > 8)
        decoding->orientation = 1;
    bool transposed = decoding->orientation >= FIRST_TRANSPOSED;
    return (!decoding->profile || open_profile(decoding)) &&
           tn_input_loader_begin(decoding->loader, (int)(transposed ? height : width),
                                 (int)(transposed ? width : height), &decoding->error);
}

void tn_decoding_put(TnDecoding *decoding, int count, int x, int y, int step)
{
    /* For each orientation, whether the stored columns and rows run backward. */
    static const bool backward[9][2] = {
        [2] = {1, 0}, [3] = {1, 1}, [4] = {0, 1}, [6] = {0, 1}, [7] = {1, 1}, [8] = {1, 0}};
    if (decoding->transform)
        convert_row(decoding, count);
    if (backward[decoding->orientation][0]) {
        x = (int)decoding->width - 1 - x;
        step = -step;
    }
    if (backward[decoding->orientation][1])
        y = (int)decoding->height - 1 - y;
    if (decoding->orientation >= FIRST_TRANSPOSED)
        tn_input_loader_put(decoding->loader, decoding->row[0], count, y, x, 0, step);
    else
        tn_input_loader_put(decoding->loader, decoding->row[0], count, x, y, step, 0);
}
