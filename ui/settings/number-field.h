/* A slider over a setting's useful range, with a spin button that takes its whole range. */
#ifndef TN_NUMBER_FIELD_H
#define TN_NUMBER_FIELD_H

#include "ui/widgets.h"

typedef struct {
    TnModel *model;
    const TnSetting *setting;                  /* with no key, it only gives the ranges */
    void (*changed)(void *data, double value); /* by the user */
    void *data;
    bool no_slider; /* a seed has none anyway */
    GtkWidget *slider, *spin;
    double top; /* of the slider, which reaches further once the value is at its usual end */
    bool dragging;
} TnNumberField;

/* Adds the widgets to `box`. `field` has the members before its widgets, and lasts as long as they
 * do. */
void tn_number_field_build(TnNumberField *field, GtkWidget *box, const char *name,
                           const char *tooltip);

void tn_number_field_show(TnNumberField *field, double value);

#endif
