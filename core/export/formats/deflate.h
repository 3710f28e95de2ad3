/* Sets up ISA-L's deflate, for the zlib streams in PNG and OpenEXR. */
#ifndef TN_DEFLATE_H
#define TN_DEFLATE_H

#include <isa-l/igzip_lib.h>

typedef struct {
    struct isal_zstream stream;
    uint8_t level_memory[ISAL_DEF_LVL1_DEFAULT];
} TnDeflate;

/* Starts a new stream, whose matches look back 2^window_bits bytes. */
static inline struct isal_zstream *tn_deflate_start(TnDeflate *deflate, int window_bits)
{
    struct isal_zstream *stream = &deflate->stream;
    isal_deflate_init(stream);
    stream->gzip_flag = IGZIP_ZLIB;
    stream->level = 1;
    stream->hist_bits = window_bits;
    stream->level_buf = deflate->level_memory;
    stream->level_buf_size = sizeof deflate->level_memory;
    return stream;
}

#endif
