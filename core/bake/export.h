/* Writes a picture or a stack to a file, from any source, without ever holding all of it. */
#ifndef TN_EXPORT_H
#define TN_EXPORT_H

#include "core/bake/bake.h"

/* A request that cannot be met, as against a failure of the system (G_IO_ERROR, G_FILE_ERROR). */
#define TN_EXPORT_ERROR tn_export_error_quark()
GQuark tn_export_error_quark(void);
typedef enum { TN_EXPORT_ERROR_REFUSED } TnExportError;

typedef struct {
    const char *path; /* the extension picks the format; "#"s number the slices; "-" is stdout */
    int width, height;
    int depth;          /* 0 for a single picture */
    int channels;       /* 1, 3 or 4 */
    int bits;           /* 8, 16 or 32; 0 for 32 in .raw and 16 in the rest */
    int columns;        /* of an atlas; 0 for the squarest sheet */
    const char *recipe; /* kept in the file where the format has a place; may be NULL */
} TnExport;

/* Refuses what cannot be written, before any work. Fills in `bits`, and `columns`, which ends as 0
 * unless the file is an atlas. */
bool tn_export_check(TnExport *request, GError **error);

/* Fills `pixels` with a box of the request's channels. Called on the caller's thread. */
typedef bool (*TnSource)(const TnBox *box, const TnPixels *pixels, void *data, GError **error);

/* Both take a checked request. The file appears under its name only once it is whole. */
bool tn_export_source(const TnExport *request, TnSource source, void *source_data, const TnJob *job,
                      GError **error);
bool tn_export_plan(const TnExport *request, const TnPlan *plan, const TnJob *job, GError **error);

#endif
