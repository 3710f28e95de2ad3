/* The dialog's last request, kept in GIMP's profile so that it survives a restart. */
#ifndef TN_LAST_VALUES_H
#define TN_LAST_VALUES_H

#include "plugin/request/request.h"

/* What is missing or damaged has its default. */
TnRequest tn_last_values_load(void);

void tn_last_values_save(const TnRequest *request);

#endif
