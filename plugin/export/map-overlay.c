#include "plugin/export/map-overlay.h"

#include "core/recipe/recipe.h"
#include "plugin/document/image-layers.h"
#include "plugin/pixels/colors.h"
#include "plugin/pixels/float-buffer.h"
#include "plugin/pixels/scratch-image.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* What a trip through GIMP's compositing can do to a 16-bit number that nothing covers. */
static const float ROUNDING = 1.5f / G_MAXUINT16;

/* The map alone; then the work over the map, over black and over white. */
enum { RENDERED, OVER_MAP, OVER_BLACK, OVER_WHITE, PICTURES };

bool tn_refuse_transparent_map(TnItem map, GError **error)
{
    g_autofree char *name = gimp_item_get_name(map);
    return tn_refuse(error,
                     _("The map \"%s\" has transparent pixels, which its file cannot hold. Fill "
                       "them, or use Update Tileable Noise to render all of it."),
                     name);
}

/* Widens `area`, which is in the map, by the tiles in which the layer is not transparent. */
static void add_layer_area(GeglRectangle *area, TnItem layer, const GeglRectangle *map)
{
    GeglRectangle bounds = tn_drawable_bounds(layer), within;
    GimpLayerCompositeMode mode = gimp_layer_get_composite_mode(layer);
    if (tn_has_live_filters(layer) || gimp_layer_get_mode(layer) == GIMP_LAYER_MODE_PASS_THROUGH ||
        mode == GIMP_LAYER_COMPOSITE_CLIP_TO_LAYER || mode == GIMP_LAYER_COMPOSITE_INTERSECTION) {
        *area = (GeglRectangle){0, 0, map->width, map->height};
        return;
    }
    gegl_rectangle_intersect(&within, &bounds, map);
    within.x -= bounds.x;
    within.y -= bounds.y;
    g_auto(TnFloatBuffer) pixels = tn_float_buffer_open(layer, false, TN_TRANSFER_STORED);
    for (GeglRectangle tile = {0}; tn_next_tile(&within, &tile);) {
        GeglRectangle in_map = {tile.x + bounds.x - map->x, tile.y + bounds.y - map->y, tile.width,
                                tile.height};
        if (!gegl_rectangle_contains(area, &in_map) && !tn_float_buffer_is_blank(&pixels, &tile))
            gegl_rectangle_bounding_box(area, area, &in_map);
    }
}

static GeglRectangle area_of(const TnMapWork *work, const GeglRectangle *bounds)
{
    if (work->edits->kind == TN_EDITS_ALL_OVER || tn_has_live_filters(work->map))
        return (GeglRectangle){0, 0, bounds->width, bounds->height};
    GeglRectangle area = work->edits->painted.bounds;
    for (guint i = 0; i < work->above->len; i++)
        add_layer_area(&area, tn_item_at(work->above, i), bounds);
    if (area.width == 0)
        return area;
    /* The scratch layers start at its corner, and should share the tile grid. */
    int left = area.x % TN_TILE_SIDE, top = area.y % TN_TILE_SIDE;
    return (GeglRectangle){area.x - left, area.y - top, area.width + left, area.height + top};
}

/* `copy` has the same tree of children as `layer`. */
static void hide_left_out(TnItem layer, TnItem copy, const TnItems *left_out)
{
    g_autoptr(TnItems) pairs = tn_items_new();
    g_array_append_vals(pairs, (TnItem[]){layer, copy}, 2);
    for (guint i = 0; i < pairs->len; i += 2) {
        layer = tn_item_at(pairs, i);
        copy = tn_item_at(pairs, i + 1);
        if (tn_items_contain(left_out, layer))
            gimp_item_set_visible(copy, FALSE);
        if (!gimp_item_is_group(layer))
            continue;
        g_autoptr(TnItems) children = tn_item_children(layer), copies = tn_item_children(copy);
        for (guint j = 0; j < MIN(children->len, copies->len); j++)
            g_array_append_vals(pairs, (TnItem[]){tn_item_at(children, j), tn_item_at(copies, j)},
                                2);
    }
}

typedef struct {
    const TnMapWork *work;
    TnMapOverlay *overlay;
    bool is_color;
    TnItem base; /* of the map's size, under the copies of the artist's layers */
    TnItem pictures[PICTURES];
    int count;
} Builder;

/* Fills the base with the strokes that were made on the map itself, over one of three grounds. */
static void fill_base(const Builder *builder, int ground)
{
    const TnMapWork *work = builder->work;
    const GeglRectangle *area = &builder->overlay->area;
    g_auto(TnFloatBuffer) rendered =
        tn_float_buffer_open(builder->pictures[RENDERED], false, TN_TRANSFER_STORED);
    g_auto(TnFloatBuffer) map = tn_float_buffer_open(
        work->map, false, builder->is_color ? TN_TRANSFER_STORED : work->pass.data_transfer);
    g_auto(TnFloatBuffer) base = tn_float_buffer_open(builder->base, false, TN_TRANSFER_STORED);
    g_autofree float *rgba = tn_float_tile_new(), *own = tn_float_tile_new();
    bool is_edited = work->edits->kind != TN_EDITS_NONE;
    for (GeglRectangle tile = {0}; tn_next_tile(area, &tile);) {
        int count = tile.width * tile.height;
        if (ground == OVER_MAP)
            tn_float_buffer_read(&rendered, &tile, rgba);
        for (int i = 0; ground != OVER_MAP && i < 4 * count; i++)
            rgba[i] = ground == OVER_WHITE || i % 4 == 3 ? 1.0f : 0.0f;
        if (is_edited)
            tn_float_buffer_read(&map, &tile, own);
        for (int i = 0; is_edited && i < count; i++) {
            if (tn_is_edited_at(work->edits, tile.x + i % tile.width, tile.y + i / tile.width))
                memcpy(rgba + 4 * (size_t)i, own + 4 * (size_t)i, 4 * sizeof *rgba);
        }
        tn_float_buffer_write(&base, &tile, rgba);
    }
}

static void composite(Builder *builder, const GeglRectangle *bounds)
{
    const TnMapWork *work = builder->work;
    TnImage scratch = builder->overlay->scratch;
    const GeglRectangle *area = &builder->overlay->area;
    GeglRectangle origin = {bounds->x + area->x, bounds->y + area->y, 0, 0};
    builder->base = tn_has_live_filters(work->map)
                        ? tn_scratch_layer_copy(scratch, work->map, &origin)
                        : tn_scratch_layer_new(scratch, bounds->width, bounds->height);
    gimp_layer_set_offsets(builder->base, -area->x, -area->y);
    tn_scratch_layer_show_plainly(builder->base);
    for (guint i = work->above->len; i-- > 0;) {
        TnItem layer = tn_item_at(work->above, i);
        hide_left_out(layer, tn_scratch_layer_copy(scratch, layer, &origin), work->left_out);
    }
    for (int ground = OVER_MAP; ground < builder->count; ground++) {
        fill_base(builder, ground);
        gimp_drawable_update(builder->base, area->x, area->y, area->width, area->height);
        builder->pictures[ground] = tn_scratch_image_composite(scratch);
    }
}

static float clamp_unit(float value)
{
    return value > 0 ? MIN(value, 1) : 0;
}

/* `values` has one channel of one pixel of each picture. Returns the cover. */
static float solve(const float values[PICTURES], int count, float *paint)
{
    float rendered = values[RENDERED], shown = values[OVER_MAP];
    bool is_same = fabsf(shown - rendered) <= ROUNDING;
    float kept =
        count == PICTURES ? clamp_unit(values[OVER_WHITE] - values[OVER_BLACK]) : (float)is_same;
    if (is_same && kept >= 1 - 2 * ROUNDING) {
        *paint = 0;
        return 0;
    }
    /* Paint cannot be negative. */
    if (kept * rendered > shown)
        kept = shown / rendered;
    *paint = shown - kept * rendered;
    return 1 - kept;
}

/* Leaves three channels for each pixel. False if one is not opaque. */
static bool to_exported(const Builder *builder, const TnColors *colors, float *rgba, size_t count,
                        float *scratch)
{
    bool is_gray = tn_map_channels(builder->work->pass.options.maps) == 1;
    for (size_t i = 0; i < count; i++) {
        if (!tn_is_opaque(rgba + 4 * i))
            return false;
        float gray = tn_gray_of(rgba + 4 * i);
        for (size_t c = 0; c < 3; c++)
            rgba[3 * i + c] = is_gray ? gray : rgba[4 * i + c];
    }
    if (colors->from)
        tn_colors_convert(colors, memcpy(scratch, rgba, 3 * count * sizeof *rgba), rgba, count);
    return true;
}

static bool solve_all(const Builder *builder)
{
    TnMapOverlay *overlay = builder->overlay;
    const GeglRectangle *area = &overlay->area;
    overlay->cover = tn_scratch_layer_new(overlay->scratch, area->width, area->height);
    overlay->paint = tn_scratch_layer_new(overlay->scratch, area->width, area->height);
    g_auto(TnFloatBuffer) covers = tn_float_buffer_open(overlay->cover, false, TN_TRANSFER_STORED);
    g_auto(TnFloatBuffer) paints = tn_float_buffer_open(overlay->paint, false, TN_TRANSFER_STORED);
    g_autofree float *cover = tn_float_tile_new(), *paint = tn_float_tile_new();
    TnColors colors = builder->is_color ? tn_colors_for(builder->base, TN_TO_SRGB) : (TnColors){0};
    TnFloatBuffer pictures[PICTURES];
    float *tiles[PICTURES];
    for (int p = 0; p < builder->count; p++) {
        pictures[p] = tn_float_buffer_open(builder->pictures[p], false, TN_TRANSFER_STORED);
        tiles[p] = tn_float_tile_new();
    }

    bool is_opaque = true;
    GeglRectangle all = {0, 0, area->width, area->height};
    for (GeglRectangle tile = {0}; is_opaque && tn_next_tile(&all, &tile);) {
        size_t count = (size_t)tile.width * tile.height;
        GeglRectangle in_map = {area->x + tile.x, area->y + tile.y, tile.width, tile.height};
        for (int p = 0; p < builder->count; p++) {
            tn_float_buffer_read(&pictures[p], p == RENDERED ? &in_map : &tile, tiles[p]);
            is_opaque &= to_exported(builder, &colors, tiles[p], count, cover);
        }
        for (size_t i = 0; i < count; i++) {
            for (size_t c = 0; c < 3; c++) {
                float values[PICTURES] = {0};
                for (int p = 0; p < builder->count; p++)
                    values[p] = clamp_unit(tiles[p][3 * i + c]);
                cover[4 * i + c] = solve(values, builder->count, &paint[4 * i + c]);
            }
            cover[4 * i + 3] = paint[4 * i + 3] = 1;
        }
        tn_float_buffer_write(&covers, &tile, cover);
        tn_float_buffer_write(&paints, &tile, paint);
    }

    for (int p = 0; p < builder->count; p++) {
        tn_float_buffer_close(&pictures[p]);
        g_free(tiles[p]);
    }
    tn_colors_clear(&colors);
    return is_opaque;
}

bool tn_map_overlay_init(TnMapOverlay *overlay, const TnMapWork *work, GError **error)
{
    GeglRectangle bounds = tn_drawable_bounds(work->map), area = area_of(work, &bounds);
    *overlay = (TnMapOverlay){TN_NONE, bounds.width, bounds.height, area, TN_NONE, TN_NONE};
    if (area.width == 0)
        return true;

    Builder builder = {work, overlay, tn_map_kind(work->pass.options.maps[0].output)->is_color,
                       .count = work->is_resampled ? PICTURES : OVER_MAP + 1};
    overlay->scratch = tn_scratch_image_new(
        gimp_item_get_image(work->map), GIMP_RGB, GIMP_PRECISION_U16_LINEAR,
        builder.is_color ? TN_TRANSFER_STORED : work->pass.data_transfer, area.width, area.height);
    builder.pictures[RENDERED] =
        tn_scratch_layer_new(overlay->scratch, bounds.width, bounds.height);
    TnPaintPass pass = work->pass;
    pass.area = area;
    if (!tn_paint(&pass, &(TnPaintTarget){.drawable = builder.pictures[RENDERED]}, 1, error))
        return false;
    composite(&builder, &bounds);
    return solve_all(&builder) || tn_refuse_transparent_map(work->map, error);
}

void tn_map_overlay_clear(TnMapOverlay *overlay)
{
    if (overlay->scratch != TN_NONE)
        gimp_image_delete(overlay->scratch);
    overlay->scratch = TN_NONE;
}
