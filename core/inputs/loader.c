/* Takes a picture's pixels from its source. */
#include "core/inputs/input-store.h"
#include "core/recipe/error.h"

#include <glib/gi18n-lib.h>

struct TnInputLoader {
    int how;
    TnStoredPicture *stored;
    TnPicture *picture; /* the last variant */
    size_t pixels, opaque_pixels;
};

bool tn_input_loader_wants_variants(const TnInputLoader *loader)
{
    return loader->how == TN_LOAD_VARIANTS;
}

bool tn_input_loader_begin(TnInputLoader *loader, int width, int height, GError **error)
{
    GArray *variants = loader->stored->variants;
    loader->pixels += (size_t)width * height;
    if (variants->len == TN_MAX_VARIANTS ||
        loader->pixels > (size_t)TN_MAX_INPUT_SIDE * TN_MAX_INPUT_SIDE)
        return tn_refuse(error,
                         _("A stamp can have %d pictures at most, and %d × %d pixels in all."),
                         TN_MAX_VARIANTS, TN_MAX_INPUT_SIDE, TN_MAX_INPUT_SIDE);
    g_array_set_size(variants, variants->len + 1);
    loader->picture = tn_stored_variant(loader->stored, variants->len - 1);
    return tn_picture_init(loader->picture, width, height,
                           loader->how < TN_LOAD_RGBA ? 1 : TN_RGBA) ||
           tn_refuse(error, _("There is not enough memory."));
}

/* What is transparent counts as black, so white strokes on an empty layer work as a mask. */
static uint16_t premultiplied(double value, uint16_t alpha)
{
    return (uint16_t)((alpha == G_MAXUINT16 ? value : value * alpha / G_MAXUINT16) + 0.5);
}

void tn_input_loader_put(TnInputLoader *loader, const uint16_t *rgba, int count, int x, int y,
                         int step_x, int step_y)
{
    const TnPicture picture = *loader->picture;
    const size_t area = tn_picture_area(&picture);
    double weights[TN_RGBA];
    tn_channel_weights(picture.plane_count == 1 ? loader->how : TN_PICTURE_GRAY, weights);
    uint16_t max_alpha = loader->stored->max_alpha;
    unsigned finer_bits = 0;
    for (int i = 0; i < count; i++, rgba += TN_RGBA, x += step_x, y += step_y) {
        const uint16_t alpha = rgba[TN_ALPHA];
        if (alpha == 0)
            continue;
        uint16_t *to = picture.values + (size_t)y * picture.width + x;
        if (picture.plane_count == TN_RGBA) {
            for (int c = 0; c < TN_ALPHA; c++)
                to[c * area] = alpha == G_MAXUINT16 ? rgba[c] : premultiplied(rgba[c], alpha);
            to[TN_ALPHA * area] = alpha;
        } else if (loader->how == TN_PICTURE_ALPHA) {
            *to = alpha;
        } else {
            *to = premultiplied(weights[0] * rgba[0] + weights[1] * rgba[1] + weights[2] * rgba[2],
                                alpha);
        }
        /* Both bytes of an 8-bit sample are the same. */
        for (int c = loader->how == TN_PICTURE_ALPHA ? TN_ALPHA : 0; c < TN_RGBA; c++)
            finer_bits |= (rgba[c] ^ rgba[c] >> 8) & 0xff;
        max_alpha = MAX(max_alpha, alpha);
        loader->opaque_pixels += alpha == G_MAXUINT16;
    }
    loader->stored->max_alpha = max_alpha;
    loader->stored->is_8_bit &= finer_bits == 0;
}

/* Where a drawing lies on its layer says nothing of the stamp. */
static bool trim_variants(TnStoredPicture *stored, const TnLayer *layer, GError **error)
{
    for (guint i = stored->variants->len; i-- > 0;) {
        TnPicture *variant = tn_stored_variant(stored, i), trimmed;
        if (!tn_picture_trim(variant, &trimmed))
            return tn_refuse(error, _("There is not enough memory."));
        tn_picture_clear(variant);
        *variant = trimmed;
        if (trimmed.width == 0)
            g_array_remove_index(stored->variants, i);
    }
    return stored->variants->len > 0 ||
           tn_refuse(error,
                     _("The picture \"%s\" is empty, so the layer [%s] has nothing to stamp."),
                     layer->picture, layer->name);
}

TnStoredPicture *tn_stored_picture_load(const TnInputSource *source, const TnLayer *layer, int how,
                                        GError **error)
{
    g_autoptr(TnStoredPicture) stored = tn_stored_picture_new();
    TnInputLoader loader = {.how = how, .stored = stored};
    stored->is_8_bit = true;
    if (!source->load(source->data, layer->picture, &loader, error) ||
        (how == TN_LOAD_VARIANTS && !trim_variants(stored, layer, error)))
        return NULL;
    stored->is_opaque = loader.opaque_pixels == loader.pixels;
    return g_steal_pointer(&stored);
}
