#include "core/bake/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#ifndef O_BINARY
#define O_BINARY 0
#endif

enum { MOST_LINKS = 40, PERMISSION_BITS = 0777, NEW_FILE_MODE = 0666 };

struct TnDraft {
    char *path;      /* as the user gave it */
    char *target;    /* with links followed */
    char *temporary; /* NULL if written directly, and once published */
    int descriptor;
    bool replaces;
};

bool tn_draft_fail(const TnDraft *draft, int errno_code, const char *cause, GError **error)
{
    g_autofree char *name = g_filename_display_name(draft->path);
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(errno_code),
                _("Cannot write \"%s\": %s"), name, cause ? cause : g_strerror(errno_code));
    return false;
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
    for (int i = 0; i < MOST_LINKS; i++) {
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
static int open_descriptor(TnDraft *draft)
{
    if (g_str_equal(draft->path, "-"))
        return dup(STDOUT_FILENO);

    GStatBuf old;
    draft->replaces = g_stat(draft->path, &old) == 0;
    if (!draft->replaces && errno != ENOENT)
        return -1;
    /* This is also where a folder is refused. */
    if (draft->replaces && !S_ISREG(old.st_mode))
        return g_open(draft->path, O_WRONLY | O_BINARY, 0);
    /* Renaming would replace a read-only file too. */
    if (draft->replaces && g_access(draft->path, W_OK) != 0)
        return -1;

    draft->target = follow_links(draft->path);
    g_autofree char *temporary = beside(draft->target, ".tilenoise-XXXXXX");
    int mode = draft->replaces ? (int)(old.st_mode & PERMISSION_BITS) : NEW_FILE_MODE;
    int descriptor = g_mkstemp_full(temporary, O_RDWR | O_BINARY, mode);
    if (descriptor < 0)
        return -1;
    /* Undoes the umask. A file system without permissions may refuse, which does no harm. */
    if (draft->replaces)
        g_chmod(temporary, mode);
    draft->temporary = g_steal_pointer(&temporary);
    return descriptor;
}

TnDraft *tn_draft_open(const char *path, GError **error)
{
    TnDraft *draft = g_new0(TnDraft, 1);
    draft->path = g_strdup(path);
    draft->descriptor = open_descriptor(draft);
    if (draft->descriptor < 0) {
        tn_draft_fail(draft, errno, NULL, error);
        tn_draft_free(draft);
        return NULL;
    }
    return draft;
}

int tn_draft_descriptor(const TnDraft *draft)
{
    return draft->descriptor;
}

bool tn_draft_write(TnDraft *draft, const void *bytes, size_t count, GError **error)
{
    for (size_t done = 0; done < count;) {
        gssize written = write(draft->descriptor, (const guint8 *)bytes + done, count - done);
        if (written >= 0)
            done += written;
        else if (errno != EINTR)
            return tn_draft_fail(draft, errno, NULL, error);
    }
    return true;
}

bool tn_draft_close(TnDraft *draft, GError **error)
{
    /* Otherwise a power cut could leave neither the old file nor the new one. */
    if (draft->temporary && draft->replaces && g_fsync(draft->descriptor) != 0)
        return tn_draft_fail(draft, errno, NULL, error);
    int status = close(draft->descriptor);
    draft->descriptor = -1;
    return status == 0 || tn_draft_fail(draft, errno, NULL, error);
}

bool tn_draft_publish(TnDraft *draft, GError **error)
{
    if (draft->temporary && g_rename(draft->temporary, draft->target) != 0)
        return tn_draft_fail(draft, errno, NULL, error);
    g_clear_pointer(&draft->temporary, g_free);
    return true;
}

void tn_draft_free(TnDraft *draft)
{
    if (draft->descriptor >= 0)
        close(draft->descriptor);
    if (draft->temporary)
        g_unlink(draft->temporary);
    g_free(draft->temporary);
    g_free(draft->target);
    g_free(draft->path);
    g_free(draft);
}
