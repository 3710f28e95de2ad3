#include "core/recipe/syntax/scan.h"

#include "core/recipe/error.h"
#include "core/recipe/syntax/words.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xfeff, ZERO_WIDTH_SPACE = 0x200b };

typedef struct {
    const char *at; /* in valid UTF-8 that ends with a NUL */
    int line;
    TnJoiners *joiners;
    TnScan *scan;
} Cursor;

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

static void take_comment(Cursor *cursor)
{
    const size_t length = strcspn(cursor->at, "\r\n");
    const TnComment comment = {g_strndup(cursor->at + 1, length - 1), cursor->line};

    g_array_append_val(cursor->scan->comments, comment);
    cursor->at += length;
}

static void skip_to_next_word(Cursor *cursor)
{
    for (;;) {
        skip_spaces(cursor);
        if (*cursor->at == '#') {
            take_comment(cursor);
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

static bool is_at_key_or_header(Cursor cursor)
{
    g_autoptr(GString) word = g_string_new(NULL);

    take_word(&cursor, '=', word);
    skip_spaces(&cursor);
    return word->str[0] == '[' || (g_ascii_isalpha(word->str[0]) && *cursor.at == '=');
}

/* A dial's values may have spaces between them, as in wear(0, 0.8, 1). */
static void take_open_parentheses(Cursor *cursor, GString *value)
{
    /* Only the value's end is searched, so that a long one takes no longer for each word. */
    enum { LONGEST_LIST = 256 };

    for (size_t i = value->len; i > 0 && value->str[i - 1] != ')' && value->len - i < LONGEST_LIST;
         i--) {
        if (value->str[i - 1] != '(')
            continue;
        const size_t length = value->len;
        skip_spaces(cursor);
        if (*cursor->at != '#' && !is_at_key_or_header(*cursor))
            take_word(cursor, '\0', value);
        if (value->len == length)
            return;
        i = value->len + 1;
    }
}

/* A value may have spaces around its joining signs, and go on in the next line after a comma. */
static void take_joined_words(Cursor *cursor, const char *joiners, GString *value)
{
    while (value->len > 0) {
        const char last = value->str[value->len - 1];
        const size_t length = value->len;

        if (last == ',')
            skip_to_next_word(cursor);
        else
            skip_spaces(cursor);
        const bool is_comment =
            *cursor->at == '#' && last != ':' && !(last == '.' && strchr(joiners, '#'));
        const bool is_joined = strchr(joiners, last) || strspn(cursor->at, joiners) > 0;
        if (is_joined && !is_comment && !is_at_key_or_header(*cursor))
            take_word(cursor, '\0', value);
        take_open_parentheses(cursor, value);
        if (value->len == length)
            return;
    }
}

static char *take_value(Cursor *cursor, const char *key)
{
    GString *value = g_string_new(NULL);
    const char *joiners = cursor->joiners ? cursor->joiners(key) : NULL;

    if (!skip_spaces(cursor) || *cursor->at != '#' || (joiners && strchr(joiners, '#')))
        take_word(cursor, '\0', value);
    take_open_parentheses(cursor, value);
    if (joiners)
        take_joined_words(cursor, joiners, value);
    return g_string_free(value, FALSE);
}

/* False, with the cursor where it was, if the line has no closing bracket. */
static bool take_header(Cursor *cursor, TnPair *pair)
{
    const size_t length = strcspn(cursor->at + 1, "[]\r\n");

    if (cursor->at[1 + length] != ']')
        return false;
    pair->key = g_strstrip(g_strndup(cursor->at + 1, length));
    pair->is_header = true;
    cursor->at += length + 2;
    return true;
}

static TnPair take_pair(Cursor *cursor)
{
    TnPair pair = {.line = cursor->line};

    if (*cursor->at == '[' && take_header(cursor, &pair))
        return pair;

    GString *key = g_string_new(NULL);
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
    return tn_prefix_line(error, line);
}

static void clear_pair(void *data)
{
    TnPair *pair = data;
    g_free(pair->key);
    g_free(pair->value);
}

static void clear_comment(void *data)
{
    g_free(((TnComment *)data)->text);
}

bool tn_scan(const char *text, size_t length, TnJoiners *joiners, TnScan *scan, GError **error)
{
    if (length > TN_RECIPE_MAX_BYTES) {
        tn_refuse(error, _("The recipe is too long: the limit is %d KiB."),
                  TN_RECIPE_MAX_BYTES / 1024);
        return false;
    }

    g_autoptr(GString) copy = g_string_new_len(text, (gssize)length);
    if (!check_encoding(copy->str, length, error))
        return false;

    Cursor cursor = {copy->str, 1, joiners, scan};
    scan->pairs = g_array_new(FALSE, FALSE, sizeof(TnPair));
    g_array_set_clear_func(scan->pairs, clear_pair);
    scan->comments = g_array_new(FALSE, FALSE, sizeof(TnComment));
    g_array_set_clear_func(scan->comments, clear_comment);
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
    g_clear_pointer(&scan->comments, g_array_unref);
}

char *tn_scan_title(const TnScan *scan)
{
    if (scan->comments->len == 0)
        return NULL;
    return g_strstrip(g_strdup(g_array_index(scan->comments, TnComment, 0).text));
}

/* Curly quotes, dashes and the like look right on screen, so the message gives their number. */
static bool check_plain(const char *word, GError **error)
{
    g_autofree char *shown = tn_excerpt(word);

    for (const char *at = word; *at; at++)
        if (!g_ascii_isprint(*at))
            return tn_refuse(
                error,
                _("\"%s\" holds the special character U+%04X. Outside comments, use plain "
                  "letters, digits and hyphens, and no quotation marks."),
                shown, g_utf8_get_char(at));
    return !strpbrk(word, "\"'`") ||
           tn_refuse(error, "%s: %s", shown, _("Leave out the quotation marks."));
}

bool tn_pair_check(const TnPair *pair, const char *example, GError **error)
{
    if (!check_plain(pair->key, error) || (pair->value && !check_plain(pair->value, error)))
        return false;
    if (pair->value && *pair->key)
        return true;

    g_autofree char *word = g_strjoin("=", pair->key, pair->value, NULL);
    g_autofree char *shown = tn_excerpt(word);
    return tn_refuse(error, _("\"%s\" is not of the form key=value, as in %s."), shown, example);
}

GArray *tn_pairs_read(const char *text, const char *example, GError **error)
{
    g_auto(TnScan) scan = {0};

    if (!tn_scan(text, strlen(text), NULL, &scan, error))
        return NULL;
    for (guint i = 0; i < scan.pairs->len; i++)
        if (!tn_pair_check(&g_array_index(scan.pairs, TnPair, i), example, error))
            return NULL;
    return g_steal_pointer(&scan.pairs);
}

GString *tn_read_text_file(const char *path, GError **error)
{
    g_autoptr(GString) text = g_string_sized_new(TN_RECIPE_MAX_BYTES + 1);
    FILE *file = g_fopen(path, "rb");
    const size_t length = file ? fread(text->str, 1, TN_RECIPE_MAX_BYTES + 1, file) : 0;
    const int code = errno;
    const bool failed = !file || ferror(file);

    if (file)
        (void)fclose(file);
    if (!failed)
        return g_string_set_size(g_steal_pointer(&text), length);
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(code), g_strerror(code));
    return NULL;
}
