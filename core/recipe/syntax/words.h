/* Reading, comparing and quoting what people type, in every locale alike. */
#ifndef TN_WORDS_H
#define TN_WORDS_H

#include <glib.h>
#include <stdbool.h>

/* Ignores letter case, and takes "_" for "-". */
bool tn_same_word(const char *a, const char *b);
/* The same, and takes a British spelling of one of our own terms too. */
bool tn_same_term(const char *typed, const char *term);

/* The one that `word` is most likely a slip for, or NULL. */
const char *tn_nearest_word(const char *word, const GPtrArray *candidates);

/* Short enough for a message, in valid UTF-8 and with no control characters. */
char *tn_excerpt(const char *text);

bool tn_number_parse(const char *text, double *value);
/* With a decimal point, and with just enough digits to read back exactly. */
char *tn_number_to_text(double value);

#endif
