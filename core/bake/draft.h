/* A file that appears under its name only when it is whole.
 *
 * It is written beside its target under a hidden name, then renamed. A symbolic link is followed
 * and stays a link, and a replaced file hands on its permissions. What cannot be replaced (standard
 * output, a pipe, a device) is written to directly. */
#ifndef TN_DRAFT_H
#define TN_DRAFT_H

#include <glib.h>
#include <stdbool.h>

typedef struct TnDraft TnDraft;

/* "-" is standard output. */
TnDraft *tn_draft_open(const char *path, GError **error);
int tn_draft_descriptor(const TnDraft *draft);
bool tn_draft_write(TnDraft *draft, const void *bytes, size_t count, GError **error);
bool tn_draft_close(TnDraft *draft, GError **error);
/* Gives a closed draft its name. */
bool tn_draft_publish(TnDraft *draft, GError **error);
/* Deletes the file, unless it was published. */
void tn_draft_free(TnDraft *draft);

/* Sets an error that names the file, and returns false. A NULL cause is the code's own text. */
bool tn_draft_fail(const TnDraft *draft, int errno_code, const char *cause, GError **error);

#endif
