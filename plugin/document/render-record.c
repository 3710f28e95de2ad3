#include "plugin/document/render-record.h"

#include "plugin/document/parasites.h"
#include "plugin/pixels/scratch-image.h"
#include "plugin/pixels/tile-hashes.h"

#define RECORD "tilenoise-render"
#define INPUTS "tilenoise-inputs"

/* The fields of the placement and of the record, in their order. The hashes are in Base64. */
#define RECORD_TYPE "(iiuiiibuss)"

/* GIMP cannot open an XCF with a parasite of over 256 MiB. */
enum { MAX_INPUT_BYTES = 192 << 20 };

TnPlacement tn_placement_of(TnItem drawable)
{
    TnTransfer transfer = tn_storage_of(drawable).transfer;
    return (TnPlacement){.width = gimp_drawable_get_width(drawable),
                         .height = gimp_drawable_get_height(drawable),
                         .number_type = tn_image_number_type(gimp_item_get_image(drawable)),
                         .stored = transfer,
                         .data = transfer};
}

void tn_render_record_attach(TnItem drawable, const TnPlacement *placement, bool is_color,
                             const GArray *hashes)
{
    g_autofree char *name = gimp_item_get_name(drawable);
    g_autofree char *encoded =
        g_base64_encode((const guchar *)hashes->data, hashes->len * sizeof(guint64));
    tn_attach_variant(TN_NONE, drawable, RECORD,
                      g_variant_new(RECORD_TYPE, placement->width, placement->height,
                                    placement->orientation, placement->number_type,
                                    placement->stored, placement->data, is_color,
                                    (guint32)gimp_item_get_tattoo(drawable), name, encoded));
}

void tn_render_record_detach(TnItem drawable)
{
    tn_attach_text(drawable, RECORD, NULL);
    tn_attach_inputs(TN_NONE, drawable, NULL);
}

static bool is_transfer(TnTransfer transfer)
{
    return transfer == TN_TRANSFER_SRGB || transfer == TN_TRANSFER_LINEAR;
}

static bool is_sound(const TnPlacement *placement, size_t hash_bytes)
{
    if (MIN(placement->width, placement->height) < 1 ||
        MAX(placement->width, placement->height) > GIMP_MAX_IMAGE_SIZE)
        return false;
    GeglRectangle last = {placement->width - 1, placement->height - 1, 1, 1};
    GimpPrecision type = placement->number_type;
    return hash_bytes == (tn_tile_index(placement->width, &last) + 1) * sizeof(guint64) &&
           placement->orientation < TN_ORIENTATIONS && is_transfer(placement->stored) &&
           is_transfer(placement->data) &&
           (type == GIMP_PRECISION_U8_LINEAR || type == GIMP_PRECISION_U16_LINEAR ||
            type == GIMP_PRECISION_U32_LINEAR || type == GIMP_PRECISION_HALF_LINEAR ||
            type == GIMP_PRECISION_FLOAT_LINEAR || type == GIMP_PRECISION_DOUBLE_LINEAR);
}

TnRenderRecord tn_render_record_of(TnItem drawable)
{
    TnRenderRecord record = {0};
    g_autoptr(GVariant) kept = tn_attached_variant(TN_NONE, drawable, RECORD, RECORD_TYPE);
    if (!kept)
        return record;
    TnPlacement *placement = &record.placement;
    gboolean is_color = FALSE;
    g_autofree char *encoded = NULL;
    g_variant_get(kept, RECORD_TYPE, &placement->width, &placement->height, &placement->orientation,
                  &placement->number_type, &placement->stored, &placement->data, &is_color,
                  &record.tattoo, &record.name, &encoded);
    record.is_color = is_color;

    gsize size = 0;
    g_autofree guchar *hashes = g_base64_decode(encoded, &size);
    if (is_sound(placement, size))
        record.hashes = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(guint64)), hashes,
                                            size / sizeof(guint64));
    else
        tn_render_record_clear(&record);
    return record;
}

void tn_render_record_clear(TnRenderRecord *record)
{
    g_free(record->name);
    g_clear_pointer(&record->hashes, g_array_unref);
    *record = (TnRenderRecord){0};
}

void tn_attach_inputs(TnImage image, TnItem owner, GBytes *saved)
{
    bool fits = saved && g_bytes_get_size(saved) <= MAX_INPUT_BYTES;
    tn_attach_bytes(image, owner, INPUTS, fits ? saved : NULL);
}

TnInputs *tn_attached_inputs(TnImage image, TnItem owner)
{
    g_autoptr(GBytes) saved = tn_attached_bytes(image, owner, INPUTS);
    return saved ? tn_inputs_restore(saved) : NULL;
}
