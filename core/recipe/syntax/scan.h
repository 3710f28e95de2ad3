/* Cuts text into key=value pairs, [headers] and comments. It knows no keys, so it also reads the
 * options of the procedures. */
#ifndef TN_SCAN_H
#define TN_SCAN_H

#include <glib.h>
#include <stdbool.h>

enum { TN_RECIPE_MAX_BYTES = 1024 * 1024 };

typedef struct {
    char *key, *value; /* the value is NULL if there was no "=" */
    bool is_header;    /* `key` stood in brackets */
    int line;
} TnPair;

/* The TnPairs of a text such as "bits=8 columns = 4", which the array owns. Each has a key and a
 * value, or the message shows `example`. Compare the keys with tn_same_word(). */
GArray *tn_pairs_read(const char *text, const char *example, GError **error);

typedef struct {
    char *text; /* after the "#" */
    int line;
} TnComment;

typedef struct {
    GArray *pairs;    /* of TnPair */
    GArray *comments; /* of TnComment */
    bool many_lines;
} TnScan;

/* The signs that join the words of this key's value, or NULL if it is one word. A "#" among them
 * says that each word may be a color, and so is no comment. */
typedef const char *TnJoiners(const char *key);

/* `joiners` may be NULL. */
bool tn_scan(const char *text, size_t length, TnJoiners *joiners, TnScan *scan, GError **error);
void tn_scan_clear(TnScan *scan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnScan, tn_scan_clear)

/* The first comment, or NULL. */
char *tn_scan_title(const TnScan *scan);

/* Refuses all but a key and a value in plain ASCII. */
bool tn_pair_check(const TnPair *pair, const char *example, GError **error);

/* Reads one byte more than a recipe may have, at most. */
GString *tn_read_text_file(const char *path, GError **error);

#endif
