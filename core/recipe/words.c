/* Comparing and quoting what people type. */
#include "core/recipe/internal.h"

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

/* Letters added, dropped, changed or swapped with a neighbor. */
static size_t count_slips(const char *a, const char *b)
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
        const size_t slips = abbreviates ? 1 : count_slips(word, candidate);
        if (slips < fewest) {
            fewest = slips;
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
