#include "plugin/render/paint-targets.h"

#include "core/recipe/error.h"
#include "plugin/host/progress.h"
#include "plugin/pixels/colors.h"
#include "plugin/pixels/storage.h"

#include <glib/gi18n-lib.h>

/* A coat of the slice that is being stored. */
typedef struct {
    int map;
    TnStorage storage;
    GeglBuffer *buffer;
} OpenCoat;

typedef struct {
    const TnPass *pass;
    const TnCoat *coats;
    int count;
    TnColors colors;
    int slice;
    GArray *open;
    GByteArray *colored, *spread, *converted; /* room for a piece at each step */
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

/* Repeats gray as red, green and blue, and adds an opaque alpha, as the drawable needs. */
static void *spread(Painter *painter, const TnStorage *storage, int channels, const void *from,
                    size_t pixels, TnSample sample)
{
    void *to = room(painter->spread, pixels * storage->components * sample / 8);
    if (sample == TN_SAMPLE_U8)
        spread_samples(storage, channels, from, to, pixels, &(guint8){G_MAXUINT8}, 1);
    else if (sample == TN_SAMPLE_U16)
        spread_samples(storage, channels, from, to, pixels, &(guint16){G_MAXUINT16}, 2);
    else
        spread_samples(storage, channels, from, to, pixels, &(float){1}, 4);
    return to;
}

static bool is_color(const TnPass *pass, int map)
{
    return tn_map_kind(pass->maps[map].output)->is_color;
}

static bool is_converted(const Painter *painter, int map)
{
    return painter->colors.from && is_color(painter->pass, map);
}

static void store(Painter *painter, const OpenCoat *coat, const TnBox *box, const TnPixels *piece)
{
    const TnStorage *storage = &coat->storage;
    size_t pixels = (size_t)box->width * box->height;
    int channels = tn_map_channels(&painter->pass->maps[coat->map]);
    const Babl *type = tn_sample_type(piece->sample);
    const void *data = piece->data;

    if (is_converted(painter, coat->map)) {
        float *colored = room(painter->colored, pixels * 3 * sizeof(float));
        tn_colors_convert(&painter->colors, data, colored, pixels);
        data = colored;
    }
    if (storage->components != channels)
        data = spread(painter, storage, channels, data, pixels, piece->sample);
    if (storage->type != type) {
        void *converted =
            room(painter->converted, pixels * babl_format_get_bytes_per_pixel(storage->format));
        tn_convert_samples(type, data, storage->type, converted, pixels * storage->components);
        data = converted;
    }
    gegl_buffer_set(coat->buffer, GEGL_RECTANGLE(box->x, box->y, box->width, box->height), 0,
                    storage->format, data, GEGL_AUTO_ROWSTRIDE);
}

static void close_coat(void *coat)
{
    g_object_unref(((OpenCoat *)coat)->buffer);
}

static bool open_slice(Painter *painter, int slice, GError **error)
{
    painter->slice = slice;
    g_array_set_size(painter->open, 0);
    for (const TnCoat *coat = painter->coats; coat < painter->coats + painter->count; coat++) {
        if (coat->slice != slice)
            continue;
        if (!gimp_item_is_valid(coat->drawable))
            return tn_refuse(error, _("A layer was deleted during the render."));
        OpenCoat open = {coat->map, tn_storage_of(coat->drawable),
                         tn_storage_open(coat->drawable, coat->shadow)};
        g_array_append_val(painter->open, open);
    }
    return true;
}

static bool store_piece(const TnBox *box, const TnPixels *pieces, void *data, GError **error)
{
    Painter *painter = data;
    if (painter->slice != box->slice && !open_slice(painter, box->slice, error))
        return false;
    for (guint i = 0; i < painter->open->len; i++) {
        const OpenCoat *coat = &g_array_index(painter->open, OpenCoat, i);
        store(painter, coat, box, &pieces[coat->map]);
    }
    return true;
}

static bool stream(Painter *painter, const TnPlan *plan, const TnJob *job, GError **error)
{
    const TnPass *pass = painter->pass;
    TnItem first = painter->coats[0].drawable;
    const Babl *type = tn_storage_of(first).type;
    TnSample nearest = type == babl_type("u8")    ? TN_SAMPLE_U8
                       : type == babl_type("u16") ? TN_SAMPLE_U16
                                                  : TN_SAMPLE_FLOAT;
    TnSample samples[TN_MAX_MAPS];
    for (int map = 0; map < pass->map_count; map++) {
        if (is_color(pass, map) && !painter->colors.from)
            painter->colors = tn_colors_for(first, TN_FROM_SRGB);
        samples[map] = is_converted(painter, map) ? TN_SAMPLE_FLOAT : nearest;
    }

    const GeglRectangle *area = &pass->area;
    const TnFrame *frame = tn_plan_frame(plan);
    TnBox box = area->width > 0 ? (TnBox){area->x, area->y, area->width, area->height, 0}
                                : (TnBox){0, 0, frame->width, frame->height, 0};
    return tn_parallel_stream(plan, &box, MAX(pass->depth, 1), samples, store_piece, painter, job,
                              error);
}

bool tn_paint(const TnPass *pass, const TnCoat *coats, int count, GError **error)
{
    TnFrame frame = {.width = gimp_drawable_get_width(coats[0].drawable),
                     .height = gimp_drawable_get_height(coats[0].drawable),
                     .depth = pass->depth};
    TnPlanOptions options = {.map_count = pass->map_count};
    memcpy(options.maps, pass->maps, sizeof options.maps);

    /* Planning can take as long as rendering, so each fills the bar in its turn. */
    TnJob job = tn_job_with_progress();
    g_autoptr(TnPlan) plan = tn_parallel_plan(pass->settings, &frame, &options, &job, error);
    if (!plan)
        return false;

    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(OpenCoat));
    g_array_set_clear_func(open, close_coat);
    g_autoptr(GByteArray) colored = g_byte_array_new();
    g_autoptr(GByteArray) spread_out = g_byte_array_new();
    g_autoptr(GByteArray) converted = g_byte_array_new();
    Painter painter = {.pass = pass,
                       .coats = coats,
                       .count = count,
                       .slice = -1,
                       .open = open,
                       .colored = colored,
                       .spread = spread_out,
                       .converted = converted};
    bool done = stream(&painter, plan, &job, error);
    tn_colors_clear(&painter.colors);
    return done;
}
