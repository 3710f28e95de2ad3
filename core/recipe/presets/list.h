/* The built-in presets, in the gallery's order. To add one, put NAME.tilenoise in this folder and
 * a row here: the build reads the names from these rows, and xgettext the titles. A title is the
 * same as its file's first comment. A released preset never changes. */
#ifndef TN_PRESET_LIST_H
#define TN_PRESET_LIST_H

#include <glib/gi18n-lib.h>

typedef struct {
    const char *name, *title;
} TnBuiltIn;

/* clang-format off */
static const TnBuiltIn tn_built_ins[] = {
    {"cobblestone", N_("Cobblestone")},
    {"caustics", N_("Caustics")},
    {"cloud-shape", N_("Cloud shape")},
    {"cloud-detail", N_("Cloud detail")},
    {"fog", N_("Fog")},
    {"curl-field", N_("Curl field")},
};
/* clang-format on */

#endif
