/* Memory that can grow, aligned for the widest vectors. Windows has no aligned_alloc. */
#ifndef TN_BUFFER_H
#define TN_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

enum { TN_ALIGNMENT = 64 };

/* All zero is empty. */
typedef struct {
    void *data;
    size_t size;
    void *allocation;
} TnBuffer;

/* Makes it at least `size` bytes, and keeps its contents. False if memory runs out. */
bool tn_buffer_reserve(TnBuffer *buffer, size_t size);
void tn_buffer_free(TnBuffer *buffer);

#endif
