#include "core/export/atomic-file.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#ifndef O_BINARY
#define O_BINARY 0
#endif

enum { MAX_LINKS = 40, PERMISSION_BITS = 0777, NEW_FILE_MODE = 0666 };

struct TnAtomicFile {
    char *path;   /* as the user gave it */
    char *target; /* with links followed; NULL if written directly */
    char *hidden; /* NULL if written directly, and once published */
    char *aside;  /* where the old file waits while a set is published */
    int descriptor;
    bool replaces;
    bool is_removal; /* nothing takes the old file's place */
    GStatBuf old;
    GList link;
};

/* Hidden files come and go under this lock, so that all can be found when a signal comes. */
static GMutex lock;
static GQueue files = G_QUEUE_INIT;

bool tn_atomic_file_fail(const TnAtomicFile *file, int errno_code, const char *cause,
                         GError **error)
{
    g_autofree char *name = g_filename_display_name(file->path);
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(errno_code),
                _("Cannot write \"%s\": %s"), name, cause ? cause : g_strerror(errno_code));
    return false;
}

static bool fail_in_folder(const TnAtomicFile *file, int errno_code, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(file->target);
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_filename_display_name(whole);
    g_autofree char *cause = g_strdup_printf(_("no file can be made in the folder \"%s\": %s"),
                                             name, g_strerror(errno_code));
    return tn_atomic_file_fail(file, errno_code, cause, error);
}

static char *beside(const char *path, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_build_filename(folder, name, NULL);
}

/* The last link may point to a file that is yet to be made. */
static char *follow_links(const char *path)
{
    char *target = g_strdup(path);
    for (int i = 0; i < MAX_LINKS; i++) {
        g_autofree char *link = g_file_read_link(target, NULL);
        if (!link)
            break;
        char *next = g_path_is_absolute(link) ? g_strdup(link) : beside(target, link);
        g_free(target);
        target = next;
    }
    return target;
}

/* Like open(): a descriptor, or -1 with errno set. */
static int make_hidden(const char *target, int mode, char **name)
{
    g_autofree char *pattern = beside(target, ".tilenoise-XXXXXX");
    int descriptor = g_mkstemp_full(pattern, O_RDWR | O_BINARY, mode);
    if (descriptor >= 0)
        *name = g_steal_pointer(&pattern);
    return descriptor;
}

static void delete_hidden(char **name)
{
    if (*name)
        g_unlink(*name);
    g_clear_pointer(name, g_free);
}

static TnAtomicFile *file_new(const char *path)
{
    TnAtomicFile *file = g_new(TnAtomicFile, 1);
    *file = (TnAtomicFile){.path = g_strdup(path), .descriptor = -1, .link.data = file};
    g_mutex_lock(&lock);
    g_queue_push_tail_link(&files, &file->link);
    g_mutex_unlock(&lock);
    return file;
}

static void file_free(void *data)
{
    TnAtomicFile *file = data;
    g_mutex_lock(&lock);
    if (file->descriptor >= 0)
        close(file->descriptor);
    delete_hidden(&file->hidden);
    g_queue_unlink(&files, &file->link);
    g_mutex_unlock(&lock);
    g_free(file->target);
    g_free(file->path);
    g_free(file);
}

/* Makes the hidden file, unless the path is to be written directly. */
static bool prepare(TnAtomicFile *file, GError **error)
{
    if (g_str_equal(file->path, "-"))
        return true;
    file->replaces = g_stat(file->path, &file->old) == 0;
    if (!file->replaces && errno != ENOENT)
        return tn_atomic_file_fail(file, errno, NULL, error);
    if (file->replaces && S_ISDIR(file->old.st_mode))
        return tn_atomic_file_fail(file, EISDIR, NULL, error);
    /* Renaming would replace a read-only file too. */
    if (file->replaces && g_access(file->path, W_OK) != 0)
        return tn_atomic_file_fail(file, errno, NULL, error);
    if (file->replaces && !S_ISREG(file->old.st_mode))
        return true;

    file->target = follow_links(file->path);
    int mode = file->replaces ? (int)(file->old.st_mode & PERMISSION_BITS) : NEW_FILE_MODE;
    g_mutex_lock(&lock);
    file->descriptor = make_hidden(file->target, mode, &file->hidden);
    int errno_code = errno;
    g_mutex_unlock(&lock);
    return file->descriptor >= 0 || fail_in_folder(file, errno_code, error);
}

bool tn_atomic_file_probe(const char *path, GError **error)
{
    TnAtomicFile *file = file_new(path);
    bool ok = prepare(file, error);
    file_free(file);
    return ok;
}

/* As far as the user and the file system allow. Any worker of a group may give a file to it. */
static void inherit(const TnAtomicFile *file)
{
    g_chmod(file->hidden, (int)(file->old.st_mode & PERMISSION_BITS));
#ifdef G_OS_UNIX
    if (fchown(file->descriptor, file->old.st_uid, file->old.st_gid) != 0 &&
        fchown(file->descriptor, (uid_t)-1, file->old.st_gid) != 0)
        g_debug("%s has a new owner and group", file->path);
#endif
}

static int open_standard_output(void)
{
#ifdef G_OS_WIN32
    /* In text mode, each byte that looks like a line's end would gain another. */
    setmode(STDOUT_FILENO, O_BINARY);
#endif
    return dup(STDOUT_FILENO);
}

GPtrArray *tn_file_set_new(void)
{
    return g_ptr_array_new_with_free_func(file_free);
}

void tn_file_set_remove(GPtrArray *set, const char *path)
{
    TnAtomicFile *file = file_new(path);
    file->target = g_strdup(path);
    file->is_removal = true;
    g_ptr_array_insert(set, 0, file);
}

char *tn_file_identity(const char *path)
{
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    g_autoptr(GFileInfo) info =
        g_file_query_info(file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);
    return info ? g_strdup(g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_ID_FILE)) : NULL;
}

TnAtomicFile *tn_atomic_file_open(GPtrArray *set, const char *path, GError **error)
{
    TnAtomicFile *file = file_new(path);
    g_ptr_array_add(set, file);
    if (!prepare(file, error))
        return NULL;
    if (!file->target)
        file->descriptor =
            g_str_equal(path, "-") ? open_standard_output() : g_open(path, O_WRONLY | O_BINARY, 0);
    else if (file->replaces)
        inherit(file);
    return file->descriptor >= 0 || tn_atomic_file_fail(file, errno, NULL, error) ? file : NULL;
}

int tn_atomic_file_descriptor(const TnAtomicFile *file)
{
    return file->descriptor;
}

bool tn_atomic_file_write(TnAtomicFile *file, const void *bytes, size_t count, GError **error)
{
    for (size_t done = 0; done < count;) {
        gssize written = write(file->descriptor, (const guint8 *)bytes + done, count - done);
        if (written >= 0)
            done += written;
        else if (errno != EINTR)
            return tn_atomic_file_fail(file, errno, NULL, error);
    }
    return true;
}

bool tn_atomic_file_seek(TnAtomicFile *file, guint64 offset, GError **error)
{
    return lseek(file->descriptor, (off_t)offset, SEEK_SET) >= 0 ||
           tn_atomic_file_fail(file, errno, NULL, error);
}

bool tn_atomic_file_read(TnAtomicFile *file, void *bytes, size_t count, GError **error)
{
    gssize got = read(file->descriptor, bytes, count);
    return got == (gssize)count || tn_atomic_file_fail(file, got < 0 ? errno : EIO, NULL, error);
}

bool tn_atomic_file_close(TnAtomicFile *file, GError **error)
{
    /* Otherwise a power cut could leave neither the old file nor the new one. */
    if (file->target && file->replaces && g_fsync(file->descriptor) != 0)
        return tn_atomic_file_fail(file, errno, NULL, error);
    int status = close(file->descriptor);
    file->descriptor = -1;
    return status == 0 || tn_atomic_file_fail(file, errno, NULL, error);
}

static bool put_old_aside(TnAtomicFile *file, GError **error)
{
    int descriptor = make_hidden(file->target, NEW_FILE_MODE, &file->aside);
    if (descriptor < 0)
        return fail_in_folder(file, errno, error);
    close(descriptor);
    if (g_rename(file->target, file->aside) == 0)
        return true;
    tn_atomic_file_fail(file, errno, NULL, error);
    delete_hidden(&file->aside);
    return false;
}

/* Nothing can fail after the last file, so it needs no way back, and is replaced in one step. */
static bool publish(TnAtomicFile *file, bool is_last, GError **error)
{
    if (!file->target)
        return true;
    if (file->is_removal)
        return put_old_aside(file, error);
    if (!is_last && g_file_test(file->target, G_FILE_TEST_EXISTS) && !put_old_aside(file, error))
        return false;
    if (g_rename(file->hidden, file->target) != 0)
        return tn_atomic_file_fail(file, errno, NULL, error);
    g_clear_pointer(&file->hidden, g_free);
    return true;
}

static void roll_back(TnAtomicFile *file)
{
    if (file->aside)
        g_rename(file->aside, file->target);
    else if (file->target && !file->hidden && !file->is_removal)
        g_unlink(file->target);
    g_clear_pointer(&file->aside, g_free);
}

bool tn_file_set_publish(GPtrArray *set, GError **error)
{
    bool ok = true;
    g_mutex_lock(&lock);
    for (guint i = 0; ok && i < set->len; i++)
        ok = publish(set->pdata[i], i + 1 == set->len, error);
    for (guint i = set->len; i > 0; i--) {
        TnAtomicFile *file = set->pdata[i - 1];
        if (ok)
            delete_hidden(&file->aside);
        else
            roll_back(file);
    }
    g_mutex_unlock(&lock);
    return ok;
}

void tn_atomic_file_abandon_all(void)
{
    g_mutex_lock(&lock);
    for (GList *link = files.head; link; link = link->next) {
        const TnAtomicFile *file = link->data;
        if (!file->hidden)
            continue;
#ifdef G_OS_WIN32
        /* Windows deletes no file that is open. */
        if (file->descriptor >= 0)
            close(file->descriptor);
#endif
        g_unlink(file->hidden);
    }
}
