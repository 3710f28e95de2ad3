/* The key, label and range of a setting that a filter or a surface channel declares for itself.
 * core/recipe makes a row of its
 * settings table from each. */
#ifndef TN_PARAMETER_H
#define TN_PARAMETER_H

typedef struct {
    const char *key;          /* in recipes; NULL if there is no such setting */
    const char *label, *help; /* for artists, untranslated */
    double min, max;          /* what a recipe may say, if it is a number or a span */
    double slider_min, slider_max;
} TnParameter;

#endif
