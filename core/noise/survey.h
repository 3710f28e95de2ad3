/* Samples spread over the whole tile or volume, from which ranges and means are learned. They
 * depend on no size, slice or pan, so neither does what is learned. */
#ifndef TN_SURVEY_H
#define TN_SURVEY_H

#include "core/noise/block.h"

enum { TN_DRAFT_SURVEY_SIDE = 16 };

/* The block at (x, y) of a survey with `side` by `side` samples. It uses scratch->scatter. */
TnBlock tn_survey_block(const TnSpace *space, int side, int x, int y, TnScratch *scratch);

#endif
