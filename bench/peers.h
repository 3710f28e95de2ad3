/* Other noise generators, each filling a square of floats on one thread. */
#ifndef TN_BENCH_PEERS_H
#define TN_BENCH_PEERS_H

#ifdef __cplusplus
extern "C" {
#endif

void fill_stb_clouds(float *pixels, int side);
void fill_stb_ridges(float *pixels, int side);
void fill_libnoise_clouds(float *pixels, int side);
void fill_libnoise_ridges(float *pixels, int side);
void fill_libnoise_cells(float *pixels, int side);
void fill_gegl_cells(float *pixels, int side);
void fill_gegl_clouds(float *pixels, int side);

#ifdef __cplusplus
}
#endif

#endif
