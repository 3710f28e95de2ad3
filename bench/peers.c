#include "bench/peers.h"

#include <gegl.h>

static void blit(GeglNode *graph, GeglNode *source, float *pixels, int side)
{
    gegl_node_blit(source, 1, GEGL_RECTANGLE(0, 0, side, side), babl_format("Y float"), pixels,
                   GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
    g_object_unref(graph);
}

void fill_gegl_cells(float *pixels, int side)
{
    GeglNode *graph = gegl_node_new();
    blit(graph, gegl_node_new_child(graph, "operation", "gegl:cell-noise", NULL), pixels, side);
}

void fill_gegl_clouds(float *pixels, int side)
{
    GeglNode *graph = gegl_node_new();
    blit(graph,
         gegl_node_new_child(graph, "operation", "gegl:noise-solid", "detail", 5, "tileable", TRUE,
                             "x-size", 8.0, "y-size", 8.0, "width", side, "height", side, NULL),
         pixels, side);
}
