#include "core/parallel/stream.h"

#include "core/parallel/thread-pool.h"

enum {
    /* One being written, one waiting and one being rendered. */
    MIN_SLOTS = 3,
    /* Small chunks get more slots, so that threads seldom have to wait for one. */
    USUAL_RING_BYTES = 2 << 20,
    MAP_ALIGNMENT = 64,
};

TnMapLayout tn_map_layout_of(const TnPlan *plan, const TnSample *samples)
{
    TnMapLayout layout = {.map_count = tn_plan_map_count(plan)};
    for (int i = 0; i < layout.map_count; i++) {
        layout.channels[i] = tn_map_channels(tn_plan_map(plan, i));
        layout.samples[i] = samples[i];
    }
    return layout;
}

static size_t pixel_bytes(const TnMapLayout *layout, int map)
{
    return (size_t)layout->channels[map] * layout->samples[map] / 8;
}

size_t tn_map_layout_pixel_bytes(const TnMapLayout *layout)
{
    size_t bytes = 0;
    for (int i = 0; i < layout->map_count; i++)
        bytes += pixel_bytes(layout, i);
    return bytes;
}

void tn_map_layout_locate(const TnMapLayout *layout, const TnBox *chunk, const TnPixels *memory,
                          const TnBox *box, TnPixels *located)
{
    size_t x = (size_t)(box->slice - chunk->slice) * chunk->width + (box->x - chunk->x);
    size_t y = box->y - chunk->y;
    for (int i = 0; i < layout->map_count; i++) {
        located[i] = memory[i];
        located[i].data =
            (guint8 *)memory[i].data + y * memory[i].stride + x * pixel_bytes(layout, i);
    }
}

/* The memory of the chunks that are under way. A slot holds its maps one after another. */
typedef struct {
    const TnStreamTask *stream;
    guint8 *memory;
    size_t slot_bytes, map_starts[TN_MAX_MAPS];
} Ring;

/* Rows have no gaps, even in a narrow chunk at the edge. */
static void locate_chunk(const Ring *ring, const TnBox *chunk, int slot, TnPixels *pixels)
{
    const TnMapLayout *layout = &ring->stream->layout;
    size_t row_pixels = (size_t)chunk->width * ring->stream->chunks.side_by_side;
    for (int i = 0; i < layout->map_count; i++)
        pixels[i] = (TnPixels){ring->memory + slot * ring->slot_bytes + ring->map_starts[i],
                               row_pixels * pixel_bytes(layout, i), layout->samples[i]};
}

static void locate_item(const Ring *ring, const TnWorkItem *item, TnPixels *pixels)
{
    TnPixels memory[TN_MAX_MAPS];
    locate_chunk(ring, &item->chunk, item->slot, memory);
    tn_map_layout_locate(&ring->stream->layout, &item->chunk, memory, &item->box, pixels);
}

static bool render_box(const TnWorkItem *item, void *data)
{
    const Ring *ring = data;
    TnPixels pixels[TN_MAX_MAPS];
    locate_item(ring, item, pixels);
    return tn_render(ring->stream->origin.plan, &item->box, pixels, &item->cancel);
}

static bool read_box(const TnWorkItem *item, void *data, GError **error)
{
    const Ring *ring = data;
    const TnOrigin *origin = &ring->stream->origin;
    TnPixels pixels[TN_MAX_MAPS];
    locate_item(ring, item, pixels);
    return origin->reader(&item->box, pixels, origin->reader_data, error);
}

static bool hand_over(const TnBox *chunk, int slot, int lane, void *data, GError **error)
{
    const Ring *ring = data;
    TnPixels pixels[TN_MAX_MAPS];
    locate_chunk(ring, chunk, slot, pixels);
    return ring->stream->sink(chunk, &pixels[lane], ring->stream->sink_data[lane], error);
}

bool tn_stream_run(const TnStreamTask *stream, const TnJob *job, GError **error)
{
    Ring ring = {.stream = stream};
    for (int i = 0; i < stream->layout.map_count; i++) {
        size_t bytes = tn_chunks_area(&stream->chunks) * pixel_bytes(&stream->layout, i);
        ring.map_starts[i] = ring.slot_bytes;
        ring.slot_bytes += (bytes / MAP_ALIGNMENT + 1) * MAP_ALIGNMENT;
    }
    size_t fitting = USUAL_RING_BYTES / MAX(ring.slot_bytes, 1);
    TnPoolTask task = {
        .chunks = stream->chunks,
        .slots = tn_pool_size(job) == 1 ? 1 : (int)CLAMP(fitting, MIN_SLOTS, TN_MAX_SLOTS),
        .work = stream->origin.plan ? render_box : NULL,
        .fetch = stream->origin.plan ? NULL : read_box,
        .lanes = stream->side_by_side ? stream->layout.map_count : 1,
        .finish = hand_over,
        .finishes_anywhere = stream->side_by_side,
        .data = &ring,
    };
    ring.memory = g_try_malloc_n(task.slots, ring.slot_bytes);
    bool ok = ring.memory ? tn_pool_run(&task, job, error) : tn_fail_for_memory(error);
    g_free(ring.memory);
    return ok;
}
