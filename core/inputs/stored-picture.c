/* Makes what the layers want of a picture, each thing once. */
#include "core/inputs/debanding.h"
#include "core/inputs/input-store.h"
#include "core/inputs/mipmaps.h"
#include "core/inputs/seamless.h"

TnStoredPicture *tn_stored_picture_new(void)
{
    TnStoredPicture *stored = g_atomic_rc_box_new0(TnStoredPicture);
    stored->variants = g_array_new(FALSE, TRUE, sizeof(TnPicture));
    g_array_set_clear_func(stored->variants, (GDestroyNotify)tn_picture_clear);
    return stored;
}

static void clear_stored(void *data)
{
    TnStoredPicture *stored = data;
    g_array_unref(stored->variants);
    tn_picture_clear(&stored->seamless);
    for (int seamless = 0; seamless < 2; seamless++)
        tn_picture_clear(&stored->gray[seamless]);
    for (int channel = 0; channel < TN_LOAD_RGBA; channel++) {
        tn_picture_clear(&stored->debanded[channel]);
        for (int i = 0; i < 8; i++)
            g_free(stored->inputs[i / 4][channel][i / 2 % 2][i % 2]);
    }
    g_free(stored->stamps);
}

void tn_stored_picture_unref(void *stored)
{
    g_atomic_rc_box_release_full(stored, clear_stored);
}

static void report(const TnInputSource *source, double fraction)
{
    if (source->progress)
        source->progress(source->data, fraction);
}

static bool make_seamless(const TnPicture *photograph, TnPicture *out, const TnInputSource *source)
{
    const double most = 0.9;
    report(source, 0);
    if (!tn_picture_trim(photograph, out))
        return false;
    if (out->width == 0) {
        tn_picture_clear(out);
        return tn_picture_init(out, 1, 1, TN_RGBA);
    }
    const int width = out->width;
    report(source, 0.2);
    tn_even_lighting(out);
    report(source, 0.5);
    tn_join_ends(out, 0, most);
    report(source, 0.7);
    /* The same share both ways keeps its proportions. */
    tn_join_ends(out, 1, (double)out->width / width);
    report(source, 1);
    return true;
}

static TnInput *make_input(TnStoredPicture *stored, TnChannelWish wish, const TnInputSource *source)
{
    const TnPicture *picture = tn_stored_variant(stored, 0);
    if (wish.seamless) {
        if (!stored->seamless.values && !make_seamless(picture, &stored->seamless, source))
            return NULL;
        picture = &stored->seamless;
    }
    int plane = 0;
    if (picture->plane_count == TN_RGBA && wish.channel == TN_PICTURE_GRAY) {
        TnPicture *gray = &stored->gray[wish.seamless];
        if (!gray->values && !tn_picture_to_gray(picture, gray))
            return NULL;
        picture = gray;
    } else if (picture->plane_count == TN_RGBA) {
        plane = wish.channel == TN_PICTURE_ALPHA ? TN_ALPHA : (int)wish.channel - TN_PICTURE_RED;
    }
    if (wish.is_height) {
        TnPicture *debanded = &stored->debanded[wish.channel];
        if (!debanded->values && !tn_deband(picture, plane, debanded))
            return NULL;
        picture = debanded;
        plane = 0;
    }
    return tn_input_of_plane(picture, plane, wish.has_mipmaps);
}

const TnInput *tn_stored_channel(TnStoredPicture *stored, TnChannelWish wish,
                                 const TnInputSource *source)
{
    /* A photograph's grain hides its terraces. */
    wish.is_height &= stored->is_8_bit && !wish.seamless;
    TnInput **input =
        &stored->inputs[wish.seamless][wish.channel][wish.is_height][wish.has_mipmaps];
    if (!*input)
        *input = make_input(stored, wish, source);
    return *input;
}

const TnPictureStamp *tn_stored_stamp(TnStoredPicture *stored, TnPictureChannel channel)
{
    if (!stored->stamps)
        stored->stamps =
            tn_picture_stamps_new(tn_stored_variant(stored, 0), (int)stored->variants->len);
    return stored->stamps ? &stored->stamps[channel] : NULL;
}
