/* The one list of sources. TnType, the table and the files to compile all come from it.
 *
 * To add one, write NAME.c, which defines `const TnSource tn_source_NAME` as ../source.h describes
 * it, and add its row at the end. Scripts and XCF files hold a row's number, so none may move. */
#ifndef TN_SOURCES_LIST_H
#define TN_SOURCES_LIST_H

#define TN_EACH_SOURCE(SOURCE)                                                                     \
    SOURCE(TN_TYPE_WORLEY, worley)                                                                 \
    SOURCE(TN_TYPE_PERLIN, perlin)                                                                 \
    SOURCE(TN_TYPE_BILLOW, billow)                                                                 \
    SOURCE(TN_TYPE_RIDGED, ridged)                                                                 \
    SOURCE(TN_TYPE_PERLIN_WORLEY, perlin_worley)                                                   \
    SOURCE(TN_TYPE_CURL, curl)                                                                     \
    SOURCE(TN_TYPE_NONE, none)                                                                     \
    SOURCE(TN_TYPE_TILES, tiles)                                                                   \
    SOURCE(TN_TYPE_SCATTER, scatter)                                                               \
    SOURCE(TN_TYPE_WAVES, waves)                                                                   \
    SOURCE(TN_TYPE_WEAVE, weave)                                                                   \
    SOURCE(TN_TYPE_ISOTROPIC, isotropic)                                                           \
    SOURCE(TN_TYPE_ERODED, eroded)                                                                 \
    SOURCE(TN_TYPE_INPUT, input)                                                                   \
    SOURCE(TN_TYPE_SHAPE, shape)                                                                   \
    SOURCE(TN_TYPE_RAMP, ramp)

#endif
