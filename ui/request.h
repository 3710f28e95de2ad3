/* What follows from a request's destination, for the dialog to show before OK is pressed. */
#ifndef TN_REQUEST_H
#define TN_REQUEST_H

#include "core/noise/noise.h"
#include "ui/dialog.h"

TnDestination tn_request_destination(const TnRequest *request, const TnCanvas *canvas);

/* The tile that OK renders. */
TnFrame tn_request_frame(const TnRequest *request, const TnCanvas *canvas);

/* What a stack's layers will take, or 0 if the recipe does not resolve. */
guint64 tn_request_bytes(const TnRequest *request, const TnCanvas *canvas);

/* Says why the request cannot be rendered, if it cannot. */
bool tn_request_check(const TnRequest *request, const TnCanvas *canvas, GError **error);

#endif
