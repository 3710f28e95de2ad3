/* Fills the chunks of one or more maps, from a plan or a reader, and hands them to a sink. */
#ifndef TN_STREAM_H
#define TN_STREAM_H

#include "core/parallel/chunks.h"
#include "core/parallel/job.h"

/* In both, `pixels` has an entry for each map, and lasts only for the call. A reader fills a box,
 * on the caller's thread. A sink takes a chunk, whose box is that of its first slice. */
typedef bool (*TnBoxReader)(const TnBox *box, const TnPixels *pixels, void *data, GError **error);
typedef bool (*TnSink)(const TnBox *box, const TnPixels *pixels, void *data, GError **error);

/* Where pixels come from: the plan, or with none the reader. */
typedef struct {
    const TnPlan *plan;
    TnBoxReader reader;
    void *reader_data;
} TnOrigin;

/* What a pixel of each map takes in memory. */
typedef struct {
    int map_count;
    int channels[TN_MAX_MAPS];
    TnSample samples[TN_MAX_MAPS];
} TnMapLayout;

TnMapLayout tn_map_layout_of(const TnPlan *plan, const TnSample *samples);
/* Of all the maps together. */
size_t tn_map_layout_pixel_bytes(const TnMapLayout *layout);
/* Where each map of `box` lies in the `memory` of the chunk that holds it. */
void tn_map_layout_locate(const TnMapLayout *layout, const TnBox *chunk, const TnPixels *memory,
                          const TnBox *box, TnPixels *located);

typedef struct {
    TnChunks chunks;
    TnMapLayout layout;
    TnOrigin origin;
    TnSink sink;
    /* Without this, the sink gets all the maps at once, on the caller's thread. With it, each map
     * goes to the sink alone, with data of its own, on any thread and beside the others. */
    bool side_by_side;
    void *sink_data[TN_MAX_MAPS];
} TnStreamTask;

bool tn_stream_run(const TnStreamTask *stream, const TnJob *job, GError **error);

#endif
