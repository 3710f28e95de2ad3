/* FastNoise2, doing the same work as a recipe but for the tiling and the tone. */
#ifndef TN_BENCH_FASTNOISE_PEER_H
#define TN_BENCH_FASTNOISE_PEER_H

#ifdef __cplusplus
extern "C" {
#else
#include <stdbool.h>
#endif

typedef enum { PEER_F1, PEER_F2_MINUS_F1, PEER_PERLIN, PEER_RIDGED } PeerKind;

/* The fields mean what TnNoise's do. */
typedef struct {
    PeerKind kind;
    int octaves, dimensions;
    double frequency, warp, warp_frequency;
} PeerNoise;

/* Renders a square, or a stack of them, into a small buffer that it uses again and again. False if
 * the library was built without the instruction set. */
bool fill_fastnoise(const PeerNoise *noise, int side, int depth, bool avx512);

#ifdef __cplusplus
}
#endif

#endif
