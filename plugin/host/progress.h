/* What the user is told while a procedure runs, and after it. */
#ifndef TN_PROGRESS_H
#define TN_PROGRESS_H

#include "core/parallel/parallel-render.h"

/* A job that fills GIMP's progress bar. */
TnJob tn_job_with_progress(void);

void tn_add_sentence(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Shows the text as a message of GIMP's, unless it is empty. */
void tn_tell(const GString *text);

#endif
