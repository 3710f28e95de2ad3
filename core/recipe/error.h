/* The one way to refuse bad input, for every folder. */
#ifndef TN_ERROR_H
#define TN_ERROR_H

#include <glib.h>
#include <stdbool.h>

#define TN_RECIPE_ERROR tn_recipe_error_quark()
GQuark tn_recipe_error_quark(void);
typedef enum { TN_RECIPE_ERROR_INVALID } TnRecipeError;

/* Sets TN_RECIPE_ERROR_INVALID, and returns false. */
bool tn_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* These say where the mistake lies, and return false. */
bool tn_prefix_line(GError **error, int line);
bool tn_prefix_layer(GError **error, const char *name);

#endif
