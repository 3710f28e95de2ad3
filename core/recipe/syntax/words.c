#include "core/recipe/syntax/words.h"

#include <string.h>

enum { LONGEST_WORD = 80, EXCERPT_CHARACTERS = 40 };

static char fold(char c)
{
    return (char)(c == '_' ? '-' : g_ascii_tolower(c));
}

bool tn_same_word(const char *a, const char *b)
{
    for (; *a && fold(*a) == fold(*b); a++)
        b++;
    return *a == *b;
}

static bool skip_both(const char **typed, const char *british, const char **term, const char *ours)
{
    if (**term != *ours || !g_str_has_prefix(*term, ours) ||
        g_ascii_strncasecmp(*typed, british, strlen(british)) != 0)
        return false;
    *typed += strlen(british);
    *term += strlen(ours);
    return true;
}

bool tn_same_term(const char *typed, const char *term)
{
    while (*term) {
        if (skip_both(&typed, "colour", &term, "color") || skip_both(&typed, "grey", &term, "gray"))
            continue;
        if (fold(*typed++) != *term++)
            return false;
    }
    return *typed == '\0';
}

/* Letters added, dropped, changed or swapped with a neighbor. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t rows = MIN(strlen(a), LONGEST_WORD), columns = MIN(strlen(b), LONGEST_WORD);
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];

    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = cost[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1]));
            best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                fold(a[i - 2]) == fold(b[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

const char *tn_nearest_word(const char *word, const GPtrArray *candidates)
{
    const size_t length = strlen(word);
    const char *nearest = NULL;
    size_t fewest = length / 2 + 1;

    for (guint i = 0; i < candidates->len; i++) {
        const char *candidate = candidates->pdata[i];
        const bool abbreviates = length >= 3 && g_ascii_strncasecmp(word, candidate, length) == 0;
        const size_t distance = abbreviates ? 1 : edit_distance(word, candidate);
        if (distance < fewest) {
            fewest = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

char *tn_excerpt(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);

    for (char *c = valid; *c; c++)
        if (g_ascii_iscntrl(*c))
            *c = '?';
    if (g_utf8_strlen(valid, -1) <= EXCERPT_CHARACTERS)
        return g_steal_pointer(&valid);
    *g_utf8_offset_to_pointer(valid, EXCERPT_CHARACTERS) = '\0';
    return g_strconcat(valid, "...", NULL);
}

bool tn_number_parse(const char *text, double *value)
{
    char *end = NULL;

    /* strtod would also take "nan", "inf" and hexadecimal. */
    if (text[strspn(text, "0123456789+-.eE")] != '\0')
        return false;
    *value = g_ascii_strtod(text, &end) + 0.0; /* -0 becomes 0 */
    return end != text && *end == '\0';
}

char *tn_number_to_text(double value)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(text, sizeof text, formats[i], value);
        if (g_ascii_strtod(text, NULL) == value)
            break;
    }
    return g_strdup(text);
}
