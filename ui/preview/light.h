/* Lights a picture that has normals. It is quick enough to follow the pointer. */
#ifndef TN_LIGHT_H
#define TN_LIGHT_H

#include "ui/preview/picture.h"

/* A distant light, as a place in the unit disc: the middle is overhead, the rim is the horizon,
 * and y runs down. */
typedef struct {
    double x, y;
} TnLight;

#define TN_LIGHT_DEFAULT ((TnLight){-0.5, -0.5})

/* The nearest light to (x, y) that is still a little above the horizon. */
TnLight tn_light_at(double x, double y);

/* Fills `lit`, which is as large as the picture's pixels. */
void tn_light_shade(TnLight light, const TnPicture *picture, guint32 *lit);

#endif
