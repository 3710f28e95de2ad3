/* The Tileable Noise dialog, which edits a request. Its caller does the rendering. */
#ifndef TN_DIALOG_H
#define TN_DIALOG_H

#include "plugin/request/request.h"

/* True for OK, and then the recipe resolves for its destination. Cancel leaves `request` alone. */
bool tn_dialog_run(const TnCanvas *canvas, TnRequest *request);

#endif
