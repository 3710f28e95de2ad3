/* Writes a request as Script-Fu. */
#ifndef TN_SCRIPT_H
#define TN_SCRIPT_H

#include "plugin/request/request.h"

/* One expression on one line, which does what OK does when it is pasted into the Script-Fu
 * console. It works on the image that was opened last. */
char *tn_script_for(const TnRequest *request, const TnCanvas *canvas);

#endif
