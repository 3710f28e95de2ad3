/* The Tileable Noise dialog: a request goes in, and a request comes out. It touches no image. */
#ifndef TN_DIALOG_H
#define TN_DIALOG_H

#include "plugin/request/request.h"

/* True for OK, and then the recipe resolves for its destination. Cancel leaves `request` alone. */
bool tn_dialog_run(const TnCanvas *canvas, TnRequest *request);

#endif
