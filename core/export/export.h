/* Writes a picture or a stack to a file, without ever holding all of it. */
#ifndef TN_EXPORT_H
#define TN_EXPORT_H

#include "core/export/formats/format-table.h"
#include "core/parallel/parallel-render.h"

enum { TN_MAX_SIDE = 65536, TN_MAX_DEPTH = 2048 };

/* How many pixels of a file have each kind of alpha. */
typedef struct {
    guint64 clear, partial, opaque;
} TnAlphaCounts;

typedef struct {
    const char *path; /* the extension picks the format; "#"s number the slices; "-" is stdout */
    int width, height;
    int depth;            /* 0 for a single picture */
    int channels;         /* 1, 3 or 4 */
    int bits;             /* 8, 16 or 32; 0 for the format's usual */
    int columns;          /* of an atlas; 0 for the squarest sheet */
    const char *recipe;   /* kept in the file where the format has a place; may be NULL */
    const char *software; /* the mark of a material's set; NULL for a file on its own */
    TnContent content;
    bool mipmaps;
    bool is_literal;             /* no "#" in the path stands for a number */
    TnAlphaCounts *alpha_counts; /* if not NULL, four channels are counted here */

    /* tn_export_check() fills these in. */
    const TnFormat *format;
    TnSample sample; /* what the format is given: floats for half floats too */
    bool is_numbered;
    bool had_idle_columns;
} TnExport;

TnContent tn_map_content(const TnMap *map);

/* Refuses what cannot be written, with TN_RECIPE_ERROR, and touches no file. Fills in `bits`, and
 * `columns`, which ends as 0 unless the file is an atlas. The calls below take a checked request.
 */
bool tn_export_check(TnExport *request, GError **error);

/* What may surprise the user, as translated sentences. Free with g_strfreev(). */
char **tn_export_warnings(const TnExport *request);

/* The files that will be written. Free with g_strfreev(). */
char **tn_export_paths(const TnExport *request);

/* Fails if a file could not be made, and leaves nothing. Call it before a plan is made. */
bool tn_export_probe(const TnExport *request, GError **error);

/* The files appear under their names only once all are whole. */
bool tn_export_reader(const TnExport *request, TnBoxReader reader, void *reader_data,
                      const TnJob *job, GError **error);
bool tn_export_plan(const TnExport *request, const TnPlan *plan, const TnJob *job, GError **error);

/* Writes each map of the origin to its own request's file, side by side, and leaves them in the
 * set of atomic files. The requests have one size, and several cannot be numbered. */
bool tn_export_maps(const TnExport *requests, int count, TnOrigin origin, GPtrArray *set,
                    const TnJob *job, GError **error);

#endif
