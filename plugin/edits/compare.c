#include "plugin/edits/compare.h"

#include "plugin/pixels/float-buffer.h"
#include "plugin/pixels/tile-hashes.h"

#include <math.h>

/* What rounding to 8 bits twice, with dither, can do to a number. */
static const float ROUNDING = 1.6f / 255;

static const double ALL_OVER = 0.75;
static const double WEIGHT_OF_FLAT = 1.0 / 16;

typedef struct {
    const TnComparison *comparison;
    TnPixelSet strong, any; /* the pixels that differ by more than rounding, and at all */
    gint64 compared, erased, detail, strong_detail;
    float *now, *then, *other_now, *other_then; /* a tile of each; `other` in the other transfer */
} Tally;

static float clamp_unit(float value)
{
    return value > 0 ? MIN(value, 1) : 0;
}

static bool is_near(const float *one, const float *other, int channels)
{
    for (int c = 0; c < channels; c++) {
        if (fabsf(one[c] - other[c]) > ROUNDING &&
            fabsf(clamp_unit(one[c]) - other[c]) > ROUNDING &&
            fabsf(one[c] - clamp_unit(other[c])) > ROUNDING)
            return false;
    }
    return true;
}

static bool is_equal(const float *one, const float *other, int channels)
{
    for (int c = 0; c < channels; c++) {
        if (one[c] != other[c])
            return false;
    }
    return true;
}

static void convert_copy(const float *from, float *to, TnTransfer transfer, size_t count)
{
    tn_convert_transfer(transfer,
                        transfer == TN_TRANSFER_SRGB ? TN_TRANSFER_LINEAR : TN_TRANSFER_SRGB,
                        memcpy(to, from, 4 * count * sizeof *to), 4, count);
}

static void tally_tile(Tally *tally, const GeglRectangle *tile)
{
    const TnComparison *comparison = tally->comparison;
    int channels = comparison->alpha_is_data ? 4 : 3;
    size_t count = (size_t)tile->width * tile->height;
    if (comparison->converted) {
        convert_copy(tally->now, tally->other_now, comparison->transfer, count);
        convert_copy(tally->then, tally->other_then, comparison->transfer, count);
    }
    tally->compared += (gint64)count;
    for (int y = tile->y, at = 0; y < tile->y + tile->height; y++) {
        for (int x = tile->x; x < tile->x + tile->width; x++, at += 4) {
            const float *now = tally->now + at, *then = tally->then + at;
            bool is_detail = x > tile->x && !is_near(then, then - 4, channels);
            tally->detail += is_detail;
            tally->erased += !comparison->alpha_is_data && !tn_is_opaque(now);
            if ((!comparison->alpha_is_data && now[3] <= 0) || is_equal(now, then, channels))
                continue;
            if (comparison->may_be_exact)
                tn_pixel_set_add(&tally->any, x, y);
            if (is_near(now, then, channels) ||
                (comparison->converted &&
                 is_near(tally->other_now + at, tally->other_then + at, channels)))
                continue;
            tn_pixel_set_add(&tally->strong, x, y);
            tally->strong_detail += is_detail;
        }
    }
}

static bool is_known_equal(const TnComparison *comparison, guint tile)
{
    return comparison->hashes && comparison->reference_hashes &&
           g_array_index(comparison->hashes, guint64, tile) ==
               g_array_index(comparison->reference_hashes, guint64, tile);
}

static void read_turned(const TnComparison *comparison, const TnFloatBuffer *reference,
                        const GeglRectangle *tile, float *scratch, float *rgba)
{
    int width = gegl_buffer_get_width(reference->buffer);
    int height = gegl_buffer_get_height(reference->buffer);
    tn_orient_size(comparison->turn, &width, &height);
    GeglRectangle upright = tn_upright_box(comparison->turn, width, height, tile);
    tn_float_buffer_read(reference, &upright, scratch);
    tn_orient_pixels(comparison->turn, scratch, 4 * sizeof(float), rgba,
                     4 * sizeof(float) * tile->width, tile->width, tile->height);
}

static void tally_tiles(Tally *tally, int width, int height)
{
    const TnComparison *comparison = tally->comparison;
    g_auto(TnFloatBuffer) now =
        tn_float_buffer_open(comparison->drawable, false, comparison->transfer);
    g_auto(TnFloatBuffer) then =
        tn_float_buffer_open(comparison->reference, false, comparison->reference_transfer);
    float **tiles[] = {&tally->now, &tally->then, &tally->other_now, &tally->other_then};
    for (size_t i = 0; i < G_N_ELEMENTS(tiles); i++)
        *tiles[i] = tn_float_tile_new();

    for (GeglRectangle tile = {0}; tn_next_tile(GEGL_RECTANGLE(0, 0, width, height), &tile);) {
        if (is_known_equal(comparison, tn_tile_index(width, &tile)))
            continue;
        read_turned(comparison, &then, &tile, tally->now, tally->then);
        tn_float_buffer_read(&now, &tile, tally->now);
        tally_tile(tally, &tile);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(tiles); i++)
        g_free(*tiles[i]);
}

TnDifference tn_compare(const TnComparison *comparison)
{
    TnPixelSet empty = {.width = gimp_drawable_get_width(comparison->drawable),
                        .height = gimp_drawable_get_height(comparison->drawable)};
    Tally tally = {comparison, .strong = empty, .any = empty};
    tally_tiles(&tally, empty.width, empty.height);

    /* Faint differences are the fringe of a stroke, unless they are everywhere: then the image has
     * been to another precision and back. */
    double pixels = (double)empty.width * empty.height, strong = (double)tally.strong.count;
    bool keeps_faint = comparison->may_be_exact &&
                       (double)tally.any.count <= 4 * strong + pixels / 50 &&
                       (double)tally.any.count - strong <= pixels / 4;
    tn_pixel_set_clear(keeps_faint ? &tally.strong : &tally.any);

    double detail = (double)tally.detail * pixels / (double)MAX(tally.compared, 1);
    TnDifference difference = {
        .edits = {.painted = keeps_faint ? tally.any : tally.strong, .is_erased = tally.erased > 0},
        .mismatch = ((double)tally.strong_detail + WEIGHT_OF_FLAT * strong) /
                    (detail + WEIGHT_OF_FLAT * pixels)};
    TnEdits *edits = &difference.edits;
    if (strong + (double)tally.erased > ALL_OVER * pixels) {
        edits->kind = TN_EDITS_ALL_OVER;
        tn_pixel_set_clear(&edits->painted);
    } else if (edits->painted.count > 0 || edits->is_erased) {
        edits->kind = TN_EDITS_STROKES;
        /* Here and there, a stroke has just the value that it covers. */
        tn_pixel_set_close_gaps(&edits->painted);
    }
    return difference;
}

static bool lies_between(const float *rgb, const float *one, const float *other)
{
    for (int c = 0; c < 3; c++) {
        if (rgb[c] < MIN(one[c], other[c]) - ROUNDING || rgb[c] > MAX(one[c], other[c]) + ROUNDING)
            return false;
    }
    return true;
}

double tn_share_between(const TnComparison *comparison, const TnPixelSet *painted,
                        const TnItem references[2])
{
    g_auto(TnFloatBuffer) drawable =
        tn_float_buffer_open(comparison->drawable, false, comparison->transfer);
    g_auto(TnFloatBuffer) first =
        tn_float_buffer_open(references[0], false, comparison->reference_transfer);
    g_auto(TnFloatBuffer) second =
        tn_float_buffer_open(references[1], false, comparison->reference_transfer);
    g_autofree float *now = tn_float_tile_new(), *one = tn_float_tile_new(),
                     *other = tn_float_tile_new();
    gint64 between = 0;
    for (GeglRectangle tile = {0}; tn_next_tile(&painted->bounds, &tile);) {
        read_turned(comparison, &first, &tile, now, one);
        read_turned(comparison, &second, &tile, now, other);
        tn_float_buffer_read(&drawable, &tile, now);
        for (int i = 0, at = 0; i < tile.width * tile.height; i++, at += 4)
            between +=
                tn_pixel_set_has(painted, tile.x + i % tile.width, tile.y + i / tile.width) &&
                lies_between(now + at, one + at, other + at);
    }
    return (double)between / (double)MAX(painted->count, 1);
}
