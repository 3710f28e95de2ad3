/* Checks on the images and drawables that a procedure is given. GIMP makes none in a batch. */
#ifndef TN_CHECKS_H
#define TN_CHECKS_H

#include "plugin/host/gimp-calls.h"

/* Sets the error to GIMP's own words for why its last procedure failed, and returns false. */
bool tn_pass_on_failure(GError **error);

/* An open image, RGB or gray. */
bool tn_check_image(TnImage image, GError **error);

/* One with no floating selection, whose pixels no export would see. */
bool tn_check_anchored(TnImage image, GError **error);

/* A drawable of such an image. */
bool tn_check_drawable(TnImage image, TnItem drawable, GError **error);

/* Such a drawable in the image, with pixels that may be changed. */
bool tn_check_writable(TnImage image, TnItem drawable, GError **error);

/* The bounds of the selection in a drawable, unless it misses. */
bool tn_check_selected(TnItem drawable, GeglRectangle *bounds, GError **error);

#endif
