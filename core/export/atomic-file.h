/* Writes files atomically: each appears under its name only when it is whole.
 *
 * It is written beside its target under a hidden name, then renamed. A symbolic link is followed
 * and stays a link, and a replaced file hands on its owner and permissions. What cannot be replaced
 * (standard output, a pipe, a device) is written to directly. */
#ifndef TN_ATOMIC_FILE_H
#define TN_ATOMIC_FILE_H

#include <glib.h>
#include <stdbool.h>

typedef struct TnAtomicFile TnAtomicFile;

/* Fails as tn_atomic_file_open() would, but leaves nothing, and does not disturb a pipe. */
bool tn_atomic_file_probe(const char *path, GError **error);

/* The same text for every name of one file, links included. NULL if there is no such file. */
char *tn_file_identity(const char *path);

/* Files that are published together. Freeing the set deletes those that were not. */
GPtrArray *tn_file_set_new(void);
/* Publishing the set will delete this file too. */
void tn_file_set_remove(GPtrArray *set, const char *path);
/* Gives every closed file its name. If one fails, all the old files are put back. */
bool tn_file_set_publish(GPtrArray *set, GError **error);

/* The set owns the file. "-" is standard output. */
TnAtomicFile *tn_atomic_file_open(GPtrArray *set, const char *path, GError **error);
int tn_atomic_file_descriptor(const TnAtomicFile *file);
bool tn_atomic_file_write(TnAtomicFile *file, const void *bytes, size_t count, GError **error);
/* These two fail on a pipe. */
bool tn_atomic_file_seek(TnAtomicFile *file, guint64 offset, GError **error);
bool tn_atomic_file_read(TnAtomicFile *file, void *bytes, size_t count, GError **error);
bool tn_atomic_file_close(TnAtomicFile *file, GError **error);

/* Sets an error that names the file, and returns false. A NULL cause is the code's own text. */
bool tn_atomic_file_fail(const TnAtomicFile *file, int errno_code, const char *cause,
                         GError **error);

/* For a process that is about to end, from any thread: deletes every hidden file. A set that is
 * being published gets its names first. Whoever then opens, publishes or frees waits forever. */
void tn_atomic_file_abandon_all(void);

#endif
