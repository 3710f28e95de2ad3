#include "core/export/numbering.h"

#include <glib.h>
#include <string.h>

/* The run's length, which is 0 if there is none. */
static int find_run(const char *path, int *start)
{
    for (int end = (int)strlen(path); end > 0 && !G_IS_DIR_SEPARATOR(path[end - 1]); end--) {
        if (path[end - 1] != '#' || path[end] == '#' || g_ascii_isdigit(path[end]))
            continue;
        *start = end;
        while (*start > 0 && path[*start - 1] == '#')
            --*start;
        return end - *start;
    }
    return 0;
}

bool tn_path_is_numbered(const char *path)
{
    int start = 0;
    return find_run(path, &start) > 0;
}

char *tn_numbered_path(const char *path, int slice)
{
    int start = 0;
    int length = find_run(path, &start);
    if (length == 0)
        return g_strdup(path);
    return g_strdup_printf("%.*s%0*d%s", start, path, length, slice, path + start + length);
}
