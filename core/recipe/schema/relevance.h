/* When a setting can change the picture: the tests behind the table's `applies` column.
 * Private to core/recipe. */
#ifndef TN_RELEVANCE_H
#define TN_RELEVANCE_H

#include "core/surface/plan/dependencies.h"

/* What is asked of one layer. */
typedef struct TnUse {
    const TnSettings *settings;
    const TnLayer *layer;
    const TnNoise *noise;
    unsigned needs;                     /* TnNeeds, of all the maps that count */
    bool value, cells, mortar;          /* which of its signals are seen */
    bool noise_seen;                    /* its value is, and comes from its noise */
    unsigned uses;                      /* TnUses, of what is seen */
    bool palette;                       /* its gradient colors its cells */
    bool directed, relief, slopes_only; /* of the maps that count */
    int part;                           /* that of the setting which is asked about */
} TnUse;

/* With `all_maps`, every map of a material counts, and not only the settings' own. */
TnUse tn_use_of(const TnSettings *settings, int layer, bool all_maps);

typedef bool TnRelevance(const TnUse *use);

/* What the noise is made of. */
TnRelevance tn_if_sourced, tn_if_pattern, tn_if_octaves, tn_if_shiftable;

/* Space. */
TnRelevance tn_if_in_volume, tn_if_volume, tn_if_animated, tn_if_warped;

/* Cells. */
TnRelevance tn_if_combined, tn_if_custom, tn_if_smooth, tn_if_minkowski, tn_if_poisson,
    tn_if_lattice;

/* Tone. */
TnRelevance tn_if_ranged, tn_if_bounded, tn_if_toned, tn_if_leveled;

/* What a layer does to the surface. */
TnRelevance tn_if_surface, tn_if_masked, tn_if_reaching, tn_if_raised, tn_if_competing,
    tn_if_channel_shown, tn_if_channel_written, tn_if_colored, tn_if_paintable, tn_if_coloring,
    tn_if_tintable, tn_if_movable, tn_if_warpable, tn_if_pushed;

/* Groups and filters. */
TnRelevance tn_if_group, tn_if_group_in_volume, tn_if_seeded, tn_if_filter_on;

/* Where a layer is placed. */
TnRelevance tn_if_travels, tn_if_fits_cells, tn_if_in_cell, tn_if_scattered, tn_if_whole_picture,
    tn_if_repeatable;

/* The output. */
TnRelevance tn_if_packed, tn_if_directed, tn_if_relief, tn_if_scalable, tn_if_averaged;

#endif
