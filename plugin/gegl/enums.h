/* The operation's enum types: one for each choice in the settings table, the pages and the presets.
 * An XCF stores their numbers, so a number never changes its meaning. */
#ifndef TN_GEGL_ENUMS_H
#define TN_GEGL_ENUMS_H

#include <glib-object.h>
#include <stdbool.h>

enum { TN_AUTOMATIC_CHOICE = -1, TN_NO_PRESET = 0 };

void tn_enums_register(GTypeModule *module);

/* `key` is a setting's, "page" or "preset". */
GType tn_enum_type(const char *key);

/* The word for one of its values. For a preset, tn_enum_preset() gives the name. */
const char *tn_enum_word(const char *key, int value);
const char *tn_enum_preset(int value);

/* Whether a value of "preset" is one of the user's own. */
bool tn_enum_preset_is_users(int value);

/* Translated, and without the mnemonic. */
char *tn_plain_label(const char *label);

#endif
