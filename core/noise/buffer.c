/* Aligned memory that can grow. */
#include "core/noise/buffer.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool tn_buffer_reserve(TnBuffer *buffer, size_t size)
{
    if (size <= buffer->size)
        return true;
    char *allocation = malloc(size + TN_ALIGNMENT);
    if (!allocation)
        return false;
    char *data = allocation + (TN_ALIGNMENT - (uintptr_t)allocation % TN_ALIGNMENT);
    if (buffer->data)
        memcpy(data, buffer->data, buffer->size);
    free(buffer->allocation);
    *buffer = (TnBuffer){.data = data, .size = size, .allocation = allocation};
    return true;
}

void tn_buffer_free(TnBuffer *buffer)
{
    free(buffer->allocation);
    *buffer = (TnBuffer){0};
}
