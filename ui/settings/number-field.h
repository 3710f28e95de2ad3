/* A slider over a setting's useful range, with a spin button that takes its whole range. */
#ifndef TN_NUMBER_FIELD_H
#define TN_NUMBER_FIELD_H

#include "ui/widgets.h"

typedef struct {
    TnModel *model;
    const TnSetting *setting;
    void (*changed)(void *data, double value); /* by the user */
    void *data;
    GtkWidget *slider, *spin; /* a seed has no slider */
} TnNumberField;

/* Adds the widgets to `box`. `field` has its first four members, and lasts as long as they do. */
void tn_number_field_build(TnNumberField *field, GtkWidget *box, const char *name,
                           const char *tooltip);

void tn_number_field_show(const TnNumberField *field, double value);

#endif
