/* The one list of filters, in the order in which they work on a layer's value. The enum, the table,
 * their settings and the files to compile all come from it.
 *
 * To add one, write NAME.c, which defines `const TnFilter tn_filter_NAME` as filter.h describes it,
 * and add its row. */
#ifndef TN_FILTERS_LIST_H
#define TN_FILTERS_LIST_H

#define TN_EACH_FILTER(FILTER)                                                                     \
    FILTER(TN_FILTER_GROW, grow)                                                                   \
    FILTER(TN_FILTER_CHAMFER, chamfer)                                                             \
    FILTER(TN_FILTER_SLOPE_BLUR, slope_blur)                                                       \
    FILTER(TN_FILTER_DRIP, drip)                                                                   \
    FILTER(TN_FILTER_BLUR, blur)

#endif
