/* Cuts a recipe's text into keys and values. */
#include "core/recipe/internal.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xfeff, ZERO_WIDTH_SPACE = 0x200b };

typedef struct {
    const char *at; /* in valid UTF-8 that ends with a NUL */
    int line;
    TnScan *scan;
} Cursor;

void tn_prefix_line(GError **error, int line)
{
    g_prefix_error(error, _("Line %d: "), line);
}

/* A line ends with LF, CRLF or CR. */
static bool ends_line(const char *at)
{
    return at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
}

/* Text from web pages and word processors brings spaces of other kinds. */
static bool is_space(const char *at)
{
    const gunichar c = g_utf8_get_char(at);
    return g_unichar_isspace(c) || c == '\v' || c == BYTE_ORDER_MARK || c == ZERO_WIDTH_SPACE;
}

static bool skip_spaces(Cursor *cursor)
{
    const char *start = cursor->at;
    while (is_space(cursor->at) && !ends_line(cursor->at))
        cursor->at = g_utf8_next_char(cursor->at);
    return cursor->at != start;
}

static void skip_to_next_word(Cursor *cursor)
{
    for (;;) {
        skip_spaces(cursor);
        if (*cursor->at == '#') {
            const size_t length = strcspn(cursor->at, "\r\n");
            if (!cursor->scan->first_comment)
                cursor->scan->first_comment = g_strstrip(g_strndup(cursor->at + 1, length - 1));
            cursor->at += length;
        } else if (ends_line(cursor->at)) {
            cursor->at++;
            cursor->line++;
        } else {
            return;
        }
    }
}

static void take_word(Cursor *cursor, char stop, GString *word)
{
    const char *start = cursor->at;
    while (*cursor->at && *cursor->at != stop && !is_space(cursor->at))
        cursor->at = g_utf8_next_char(cursor->at);
    g_string_append_len(word, start, cursor->at - start);
}

/* Stops may have spaces around their colons and commas, and go on in the next line after a comma.
 */
static void take_more_stops(Cursor *cursor, GString *value)
{
    while (value->len > 0) {
        const char last = value->str[value->len - 1];
        const size_t length = value->len;

        if (last == ',')
            skip_to_next_word(cursor);
        else
            skip_spaces(cursor);
        const bool next_stop = last == ',' && !g_ascii_isalpha(*cursor->at);
        if (next_stop || last == ':' || *cursor->at == ',' || *cursor->at == ':')
            take_word(cursor, '\0', value);
        if (value->len == length)
            return;
    }
}

static char *take_value(Cursor *cursor, const char *key)
{
    GString *value = g_string_new(NULL);
    const TnSetting *setting = tn_setting_find(key);

    if (!skip_spaces(cursor) || *cursor->at != '#')
        take_word(cursor, '\0', value);
    if (setting && setting->kind == TN_KIND_GRADIENT)
        take_more_stops(cursor, value);
    return g_string_free(value, FALSE);
}

static TnPair take_pair(Cursor *cursor)
{
    GString *key = g_string_new(NULL);
    TnPair pair = {.line = cursor->line};

    take_word(cursor, '=', key);
    pair.key = g_string_free(key, FALSE);
    skip_spaces(cursor);
    if (*cursor->at == '=') {
        cursor->at++;
        pair.value = take_value(cursor, pair.key);
    }
    return pair;
}

static bool check_encoding(const char *text, size_t length, GError **error)
{
    const char *fault = NULL;

    if (g_utf8_validate_len(text, length, &fault))
        return true;
    if (g_str_has_prefix(text, "\xff\xfe") || g_str_has_prefix(text, "\xfe\xff"))
        return tn_refuse(error, _("The recipe is in UTF-16. Save it as UTF-8."));

    int line = 1;
    for (const char *at = text; at < fault; at++)
        line += ends_line(at);
    if (*fault == '\0')
        tn_refuse(error, _("The recipe holds a NUL byte, as UTF-16 and binary files do. Save it as "
                           "UTF-8 text."));
    else
        tn_refuse(error, _("The recipe is not valid UTF-8. Save it as UTF-8."));
    tn_prefix_line(error, line);
    return false;
}

static void clear_pair(void *data)
{
    TnPair *pair = data;
    g_free(pair->key);
    g_free(pair->value);
}

bool tn_scan(const char *text, size_t length, TnScan *scan, GError **error)
{
    if (length > TN_RECIPE_MAX_BYTES)
        return tn_refuse(error, _("The recipe is too long: the limit is %d KiB."),
                         TN_RECIPE_MAX_BYTES / 1024);

    g_autoptr(GString) copy = g_string_new_len(text, (gssize)length);
    if (!check_encoding(copy->str, length, error))
        return false;

    Cursor cursor = {copy->str, 1, scan};
    scan->pairs = g_array_new(FALSE, FALSE, sizeof(TnPair));
    g_array_set_clear_func(scan->pairs, clear_pair);
    for (skip_to_next_word(&cursor); *cursor.at; skip_to_next_word(&cursor)) {
        const TnPair pair = take_pair(&cursor);
        g_array_append_val(scan->pairs, pair);
    }
    scan->many_lines = cursor.line > 1;
    return true;
}

void tn_scan_clear(TnScan *scan)
{
    g_clear_pointer(&scan->pairs, g_array_unref);
    g_clear_pointer(&scan->first_comment, g_free);
}
