#include "plugin/edits/pixel-edits.h"

enum { WIDEST_GAP = 3 };

static size_t size_of(const TnPixelSet *set)
{
    return (size_t)set->width * set->height / 8 + 1;
}

void tn_pixel_set_add(TnPixelSet *set, int x, int y)
{
    GeglRectangle *bounds = &set->bounds;
    if (!set->bits) {
        set->bits = g_malloc0(size_of(set));
        *bounds = (GeglRectangle){x, y, 1, 1};
    }
    size_t index = (size_t)y * set->width + x;
    set->count += !tn_pixel_set_has(set, x, y);
    set->bits[index / 8] |= 1 << index % 8;
    if (x < bounds->x || x >= bounds->x + bounds->width || y < bounds->y ||
        y >= bounds->y + bounds->height)
        gegl_rectangle_bounding_box(bounds, bounds, &(GeglRectangle){x, y, 1, 1});
}

/* Along one row or column of `old`, which starts at (x, y). */
static void close_line(TnPixelSet *set, const TnPixelSet *old, int x, int y, bool down, int length)
{
    for (int i = 0, last = -1; i < length; i++) {
        if (!tn_pixel_set_has(old, x + i * !down, y + i * down))
            continue;
        for (int gap = last + 1; last >= 0 && i - last <= WIDEST_GAP + 1 && gap < i; gap++)
            tn_pixel_set_add(set, x + gap * !down, y + gap * down);
        last = i;
    }
}

void tn_pixel_set_close_gaps(TnPixelSet *set)
{
    if (!set->bits)
        return;
    TnPixelSet old = *set;
    old.bits = g_memdup2(set->bits, size_of(set));
    for (int y = 0; y < old.bounds.height; y++)
        close_line(set, &old, old.bounds.x, old.bounds.y + y, false, old.bounds.width);
    for (int x = 0; x < old.bounds.width; x++)
        close_line(set, &old, old.bounds.x + x, old.bounds.y, true, old.bounds.height);
    g_free(old.bits);
}

void tn_pixel_set_clear(TnPixelSet *set)
{
    g_free(set->bits);
    *set = (TnPixelSet){.width = set->width, .height = set->height};
}
