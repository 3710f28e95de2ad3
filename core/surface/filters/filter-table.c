/* The table of filters, made from list.h. */
#include "core/surface/filters/filter.h"

#define DECLARE(filter, name) extern const TnFilter tn_filter_##name;
#define ADDRESS(filter, name) &tn_filter_##name,

TN_EACH_FILTER(DECLARE)

const TnFilter *tn_filter(int filter)
{
    static const TnFilter *const table[] = {TN_EACH_FILTER(ADDRESS)};
    return table[filter];
}
