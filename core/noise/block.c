/* Allocates a thread's scratch planes, and fills a plane. */
#include "core/noise/block.h"

TnScratch *tn_scratch_new(void)
{
    TnBuffer self = {0};
    if (!tn_buffer_reserve(&self, sizeof(TnScratch)))
        return NULL;
    /* The planes stay untouched, so that only those in use cost memory. */
    TnScratch *scratch = self.data;
    scratch->columns = scratch->candidates = scratch->fragments = (TnBuffer){0};
    scratch->out_of_memory = false;
    scratch->self = self;
    return scratch;
}

bool tn_scratch_free(TnScratch *scratch)
{
    bool sound = !scratch->out_of_memory;
    TnBuffer self = scratch->self;
    tn_buffer_free(&scratch->columns);
    tn_buffer_free(&scratch->candidates);
    tn_buffer_free(&scratch->fragments);
    tn_buffer_free(&self);
    return sound;
}

bool tn_scratch_reserve(TnScratch *scratch, TnBuffer *buffer, size_t size)
{
    if (!tn_buffer_reserve(buffer, size))
        scratch->out_of_memory = true;
    return !scratch->out_of_memory;
}

void tn_plane_fill(TnPlane *plane, const TnWindow *window, float value)
{
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < TN_BLOCK_SIDE; x++)
            plane->at[y][x] = value;
}
