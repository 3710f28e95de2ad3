/* GIMP 3, where images and items are objects that libgimp owns, one for each ID. */
#ifndef TN_GIMP_API_H
#define TN_GIMP_API_H

#include <libgimp/gimp.h>

/* Untyped, so that one item can be passed as a layer, a drawable or an item, as in GIMP 2.10. */
typedef void *TnImage, *TnItem;
#define TN_NONE NULL

#endif
