#include "plugin/render/paint-targets.h"

#include "core/recipe/error.h"
#include "plugin/host/progress.h"
#include "plugin/pixels/colors.h"
#include "plugin/pixels/tile-hashes.h"
#include "plugin/pixels/tile-transfer.h"
#include "plugin/render/oriented-render.h"

#include <glib/gi18n-lib.h>

/* A target of the slice that is being stored. */
typedef struct {
    int map;
    TnStorage storage;
    GeglBuffer *buffer;
    GeglBuffer *old; /* the drawable's own pixels, if the target has old hashes */
    const TnPaintTarget *target;
    bool is_unchanged; /* so far */
} OpenTarget;

typedef struct {
    const TnPaintPass *pass;
    const TnPaintTarget *targets;
    int count;
    TnColors colors;
    bool converts_data;
    int slice;
    GArray *open;
    GByteArray *cut, *colored, *spread, *converted; /* room for a tile at each step */
} Painter;

static void *room(GByteArray *array, size_t bytes)
{
    return g_byte_array_set_size(array, bytes)->data;
}

/* Inlined with a constant size, so that each memcpy is one move. */
static inline void spread_samples(const TnStorage *storage, size_t channels, const guint8 *from,
                                  guint8 *to, size_t pixels, const void *opaque, size_t size)
{
    size_t colors = storage->colors;
    size_t components = storage->components;
    size_t second = channels == 1 ? 0 : size;

    for (size_t i = 0; i < pixels; i++, from += channels * size, to += components * size) {
        memcpy(to, from, size);
        if (colors == 3) {
            memcpy(to + size, from + second, size);
            memcpy(to + 2 * size, from + 2 * second, size);
        }
        if (components > colors)
            memcpy(to + colors * size, opaque, size);
    }
}

/* The two usual cases, a word at a time. */
static void spread_gray_bytes(const guint8 *restrict from, guint32 *restrict to, size_t pixels)
{
    for (size_t i = 0; i < pixels; i++)
        to[i] = GUINT32_TO_LE(from[i] * 0x010101u | 0xff000000u);
}

/* It reads one byte past the last pixel. */
static void spread_color_bytes(const guint8 *restrict from, guint32 *restrict to, size_t pixels)
{
    for (size_t i = 0; i < pixels; i++) {
        guint32 word;
        memcpy(&word, from + 3 * i, sizeof word);
        to[i] = word | GUINT32_TO_LE(0xff000000u);
    }
}

/* Repeats gray as red, green and blue, and adds an opaque alpha, as the drawable needs. */
static void *spread(Painter *painter, const TnStorage *storage, int channels, const void *from,
                    size_t pixels, TnSample sample)
{
    void *to = room(painter->spread, pixels * storage->components * sample / 8);
    if (sample == TN_SAMPLE_U8 && channels == 1 && storage->components == 4)
        spread_gray_bytes(from, to, pixels);
    else if (sample == TN_SAMPLE_U8 && channels == 3 && storage->components == 4)
        spread_color_bytes(from, to, pixels);
    else if (sample == TN_SAMPLE_U8)
        spread_samples(storage, channels, from, to, pixels, &(guint8){G_MAXUINT8}, 1);
    else if (sample == TN_SAMPLE_U16)
        spread_samples(storage, channels, from, to, pixels, &(guint16){G_MAXUINT16}, 2);
    else
        spread_samples(storage, channels, from, to, pixels, &(float){1}, 4);
    return to;
}

static bool is_color(const TnPaintPass *pass, int map)
{
    return tn_map_kind(pass->options.maps[map].output)->is_color;
}

static bool is_converted(const Painter *painter, int map)
{
    return is_color(painter->pass, map) ? painter->colors.from != NULL : painter->converts_data;
}

static void copy_old_tiles(const OpenTarget *target, const GeglRectangle *area)
{
    for (GeglRectangle tile = {0}; tn_next_tile(area, &tile);) {
        g_autoptr(GBytes) pixels = tn_tile_fetch(target->old, &tile);
        tn_tile_send(target->buffer, &tile, g_bytes_get_data(pixels, NULL));
    }
}

/* Fills the shadow with the drawable's own pixels, for the tiles that came before this one. */
static void copy_unchanged(const OpenTarget *target, const GeglRectangle *chunk,
                           const GeglRectangle *tile)
{
    int width = gegl_buffer_get_width(target->buffer);
    copy_old_tiles(target, GEGL_RECTANGLE(0, 0, width, chunk->y));
    copy_old_tiles(target, GEGL_RECTANGLE(0, chunk->y, chunk->x, chunk->height));
    copy_old_tiles(target, GEGL_RECTANGLE(chunk->x, chunk->y, chunk->width, tile->y - chunk->y));
    copy_old_tiles(target, GEGL_RECTANGLE(chunk->x, tile->y, tile->x - chunk->x, tile->height));
}

/* Sending pixels to GIMP takes longer than rendering them, and most changes reach few maps. */
static void write_tile(OpenTarget *open, const GeglRectangle *chunk, const GeglRectangle *tile,
                       const void *pixels)
{
    const TnPaintTarget *target = open->target;
    guint index = tn_tile_index(gegl_buffer_get_width(open->buffer), tile);
    guint64 hash =
        tn_tile_hash(tile, pixels, babl_format_get_bytes_per_pixel(open->storage.format));
    if (target->hashes)
        g_array_index(target->hashes, guint64, index) = hash;
    if (target->finds_old_hashes)
        g_array_index(target->old_hashes, guint64, index) = tn_stored_tile_hash(open->old, tile);
    if (open->is_unchanged) {
        if (hash == g_array_index(target->old_hashes, guint64, index))
            return;
        copy_unchanged(open, chunk, tile);
        open->is_unchanged = false;
    }
    tn_tile_send(open->buffer, tile, pixels);
}

/* Packs one tile of a chunk tightly, with a byte to spare. */
static const void *cut_tile(Painter *painter, const GeglRectangle *area, const TnPixels *chunk,
                            size_t pixel_bytes, const GeglRectangle *tile)
{
    size_t row_bytes = tile->width * pixel_bytes;
    guint8 *to = room(painter->cut, tile->height * row_bytes + 1);
    const guint8 *from = (const guint8 *)chunk->data + (tile->y - area->y) * chunk->stride +
                         (tile->x - area->x) * pixel_bytes;
    for (int y = 0; y < tile->height; y++)
        memcpy(to + y * row_bytes, from + y * chunk->stride, row_bytes);
    return to;
}

static const void *to_storage(Painter *painter, const OpenTarget *target, int channels,
                              TnSample sample, const void *data, size_t pixels)
{
    const TnStorage *storage = &target->storage;
    const Babl *type = tn_sample_type(sample);
    if (is_converted(painter, target->map)) {
        size_t bytes = pixels * channels * sizeof(float);
        float *colored = room(painter->colored, bytes);
        if (is_color(painter->pass, target->map))
            tn_colors_convert(&painter->colors, data, colored, pixels);
        else
            tn_convert_transfer(painter->pass->data_transfer, storage->transfer,
                                memcpy(colored, data, bytes), channels, pixels);
        data = colored;
    }
    if (storage->components != channels)
        data = spread(painter, storage, channels, data, pixels, sample);
    if (storage->type != type) {
        void *converted =
            room(painter->converted, pixels * babl_format_get_bytes_per_pixel(storage->format));
        tn_convert_samples(type, data, storage->type, converted, pixels * storage->components);
        data = converted;
    }
    return data;
}

/* A tile at a time, which so stays in the processor's cache through every step. */
static void store(Painter *painter, OpenTarget *target, const GeglRectangle *area,
                  const TnPixels *chunk)
{
    int channels = tn_map_channels(&painter->pass->options.maps[target->map]);
    for (GeglRectangle tile = {0}; tn_next_tile(area, &tile);) {
        const void *data = cut_tile(painter, area, chunk, channels * chunk->sample / 8, &tile);
        write_tile(target, area, &tile,
                   to_storage(painter, target, channels, chunk->sample, data,
                              (size_t)tile.width * tile.height));
    }
}

static void close_target(void *target)
{
    g_object_unref(((OpenTarget *)target)->buffer);
    g_clear_object(&((OpenTarget *)target)->old);
}

static bool open_slice(Painter *painter, int slice, GError **error)
{
    painter->slice = slice;
    g_array_set_size(painter->open, 0);
    for (const TnPaintTarget *target = painter->targets; target < painter->targets + painter->count;
         target++) {
        if (target->slice != slice)
            continue;
        if (!gimp_item_is_valid(target->drawable))
            return tn_refuse(error, _("A layer was deleted during the render."));
        OpenTarget open = {.map = target->map,
                           .storage = tn_storage_of(target->drawable),
                           .buffer = tn_storage_open(target->drawable, target->shadow),
                           .target = target,
                           .is_unchanged = target->old_hashes != NULL};
        if (target->old_hashes)
            open.old = tn_storage_open(target->drawable, false);
        g_array_append_val(painter->open, open);
    }
    return true;
}

static bool store_chunk(const TnBox *box, const TnPixels *chunks, void *data, GError **error)
{
    Painter *painter = data;
    if (painter->slice != box->slice && !open_slice(painter, box->slice, error))
        return false;
    for (guint i = 0; i < painter->open->len; i++) {
        OpenTarget *target = &g_array_index(painter->open, OpenTarget, i);
        store(painter, target, GEGL_RECTANGLE(box->x, box->y, box->width, box->height),
              &chunks[target->map]);
    }
    return true;
}

static bool stream(Painter *painter, TnOrientedPlan *oriented, TnBox box, const TnJob *job,
                   GError **error)
{
    const TnPaintPass *pass = painter->pass;
    TnItem first = painter->targets[0].drawable;
    TnStorage storage = tn_storage_of(first);
    TnSample nearest = storage.type == babl_type("u8")    ? TN_SAMPLE_U8
                       : storage.type == babl_type("u16") ? TN_SAMPLE_U16
                                                          : TN_SAMPLE_FLOAT;
    painter->converts_data =
        pass->data_transfer != TN_TRANSFER_STORED && pass->data_transfer != storage.transfer;
    TnSample samples[TN_MAX_MAPS];
    for (int map = 0; map < pass->options.map_count; map++) {
        if (is_color(pass, map) && !painter->colors.from)
            painter->colors = tn_colors_for(first, TN_FROM_SRGB);
        samples[map] = is_converted(painter, map) ? TN_SAMPLE_FLOAT : nearest;
    }

    int last = box.slice = painter->targets[0].slice;
    for (int i = 1; i < painter->count; i++) {
        box.slice = MIN(box.slice, painter->targets[i].slice);
        last = MAX(last, painter->targets[i].slice);
    }
    TnStreamTask task = {.layout = tn_map_layout_of(oriented->plan, samples),
                         .origin = tn_oriented_origin(oriented),
                         .sink = store_chunk,
                         .sink_data = {painter}};
    task.chunks = tn_chunks_tiles(&box, last - box.slice + 1, tn_plan_block_side(oriented->plan),
                                  tn_map_layout_pixel_bytes(&task.layout));
    return tn_stream_run(&task, job, error);
}

bool tn_paint(const TnPaintPass *pass, const TnPaintTarget *targets, int count, GError **error)
{
    TnFrame frame = {.width = gimp_drawable_get_width(targets[0].drawable),
                     .height = gimp_drawable_get_height(targets[0].drawable),
                     .depth = pass->depth};
    const GeglRectangle *area = &pass->area;
    TnBox box = area->width > 0 ? (TnBox){area->x, area->y, area->width, area->height, 0}
                                : (TnBox){0, 0, frame.width, frame.height, 0};

    /* Planning can take as long as rendering, so each fills the bar in its turn. */
    TnJob job = tn_job_with_progress();
    g_auto(TnOrientedPlan) oriented =
        tn_oriented_plan_new(pass->settings, frame, pass->options, pass->orientation, &job, error);
    if (!oriented.plan)
        return false;

    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(OpenTarget));
    g_array_set_clear_func(open, close_target);
    g_autoptr(GByteArray) cut = g_byte_array_new();
    g_autoptr(GByteArray) colored = g_byte_array_new();
    g_autoptr(GByteArray) spread_out = g_byte_array_new();
    g_autoptr(GByteArray) converted = g_byte_array_new();
    Painter painter = {.pass = pass,
                       .targets = targets,
                       .count = count,
                       .slice = -1,
                       .open = open,
                       .cut = cut,
                       .colored = colored,
                       .spread = spread_out,
                       .converted = converted};
    bool done = stream(&painter, &oriented, box, &job, error);
    tn_colors_clear(&painter.colors);
    return done;
}
