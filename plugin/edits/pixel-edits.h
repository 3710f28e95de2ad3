/* What the artist has done to one rendered drawable, to the pixel. */
#ifndef TN_PIXEL_EDITS_H
#define TN_PIXEL_EDITS_H

#include <gegl.h>
#include <stdbool.h>

typedef enum {
    TN_EDITS_NONE,
    TN_EDITS_STROKES,
    TN_EDITS_ALL_OVER, /* as by a filter, so that no part of it is Tilenoise's any more */
} TnEditsKind;

/* A bit for each pixel of a drawable. It has no memory until one is set. */
typedef struct {
    int width, height;
    guint8 *bits;
    gint64 count;
    GeglRectangle bounds; /* of those that are set */
} TnPixelSet;

void tn_pixel_set_add(TnPixelSet *set, int x, int y);

static inline bool tn_pixel_set_has(const TnPixelSet *set, int x, int y)
{
    size_t index = (size_t)y * set->width + x;
    return set->bits && set->bits[index / 8] >> index % 8 & 1;
}

/* Adds the pixels that lie in a narrow gap between others. */
void tn_pixel_set_close_gaps(TnPixelSet *set);

void tn_pixel_set_clear(TnPixelSet *set);

typedef struct {
    TnEditsKind kind;
    TnPixelSet painted; /* for TN_EDITS_STROKES */
    bool is_erased;     /* in part; never so if alpha is one of the map's own channels */
} TnEdits;

static inline bool tn_is_edited_at(const TnEdits *edits, int x, int y)
{
    return edits->kind == TN_EDITS_ALL_OVER || tn_pixel_set_has(&edits->painted, x, y);
}

#endif
