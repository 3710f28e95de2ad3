/* Tells whether another run of the plug-in is still going, for which GLib has no call. */
#ifndef TN_PROCESS_H
#define TN_PROCESS_H

#include <stdbool.h>

int tn_process_id(void);
bool tn_process_is_running(int id);

#endif
