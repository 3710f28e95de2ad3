/* A color button, with strips to drag for the color's hue, saturation and value. */
#ifndef TN_COLOR_STRIPS_H
#define TN_COLOR_STRIPS_H

#include "ui/widgets.h"

enum { TN_STRIPS = 3 };

typedef struct TnColorStrips TnColorStrips;

typedef struct {
    TnColorStrips *owner;
    GtkWidget *area;
} TnColorStrip;

struct TnColorStrips {
    TnModel *model;
    void (*changed)(void *data, const uint8_t rgb[3]); /* by the user */
    void *data;
    uint8_t rgb[3];
    double hsv[TN_STRIPS]; /* kept, so that a gray has a hue to return to */
    GtkWidget *button;
    TnColorStrip strips[TN_STRIPS];
};

/* `color` has its first three members, and lasts as long as the widget that is returned. */
GtkWidget *tn_color_strips_build(TnColorStrips *color);
void tn_color_strips_set_name(const TnColorStrips *color, const char *name);
void tn_color_strips_show(TnColorStrips *color, const uint8_t rgb[3]);

#endif
