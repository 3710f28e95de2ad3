/* The one list of maps, and of the surface channels that some of them show. The enums, the tables
 * and the files to compile all come from it. XCF files hold a row's number, so add rows at the end.
 *
 * - A MAP's last word names the file in maps/ that defines `const TnMapKind tn_map_NAME`, as maps.h
 *   describes it.
 * - A CHANNEL's names the file in channels/ that defines `const TnSurfaceChannel tn_channel_NAME`,
 *   as channels/channel.h describes it. */
#ifndef TN_MAP_LIST_H
#define TN_MAP_LIST_H

#define TN_EACH_MAP(MAP, CHANNEL)                                                                  \
    MAP(TN_OUTPUT_HEIGHT, gray, surface_maps)                                                      \
    MAP(TN_OUTPUT_VECTOR, vector, noises)                                                          \
    MAP(TN_OUTPUT_COLOR, gradient, surface_maps)                                                   \
    MAP(TN_OUTPUT_RGBA, rgba, noises)                                                              \
    MAP(TN_OUTPUT_DENSITY, density, noises)                                                        \
    MAP(TN_OUTPUT_NORMAL, normal, normal)                                                          \
    MAP(TN_OUTPUT_OCCLUSION, occlusion, occlusion)                                                 \
    MAP(TN_OUTPUT_CELL_COLOR, cell_color, cell_maps)                                               \
    MAP(TN_OUTPUT_CELL_UV, cell_uv, cell_maps)                                                     \
    MAP(TN_OUTPUT_MORTAR, mortar, cell_maps)                                                       \
    MAP(TN_OUTPUT_CELL_ID, cell_id, cell_maps)                                                     \
    CHANNEL(TN_OUTPUT_ROUGHNESS, ROUGHNESS, roughness)                                             \
    CHANNEL(TN_OUTPUT_METALLIC, METALLIC, metallic)                                                \
    CHANNEL(TN_OUTPUT_EMISSION, GLOW, glow)                                                        \
    MAP(TN_OUTPUT_PACK, pack, surface_maps)                                                        \
    CHANNEL(TN_OUTPUT_OPACITY, ALPHA, alpha)

#define TN_SKIP_ROW(...)
#define TN_EACH_SURFACE_CHANNEL(CHANNEL) TN_EACH_MAP(TN_SKIP_ROW, CHANNEL)

#endif
