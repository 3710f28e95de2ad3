#include "plugin/export/export-volume.h"

#include "core/export/export.h"
#include "plugin/document/checks.h"
#include "plugin/document/image-layers.h"
#include "plugin/document/parasites.h"
#include "plugin/export/slice-sources.h"
#include "plugin/host/progress.h"
#include "plugin/pixels/float-buffer.h"

#include <glib/gi18n-lib.h>

static bool covers_canvas(TnImage image, TnItem layer)
{
    GeglRectangle bounds = tn_drawable_bounds(layer);
    return gegl_rectangle_contains(
        &bounds, GEGL_RECTANGLE(0, 0, gimp_image_get_width(image), gimp_image_get_height(image)));
}

static bool check_slice(TnImage image, TnItem layer, GError **error)
{
    g_autofree char *name = gimp_item_get_name(layer);
    if (!covers_canvas(image, layer))
        return tn_refuse(error,
                         _("The layer \"%s\" does not cover the canvas, so it is no whole slice. "
                           "Use Layer > Layer to Image Size, or delete it."),
                         name);
    if (tn_applied_mask(layer) != TN_NONE)
        return tn_refuse(error,
                         _("The layer \"%s\" has a mask. Apply, disable or delete the mask first."),
                         name);
    if (!tn_is_plain_layer(layer))
        return tn_refuse(error,
                         _("The layer \"%s\" blends with those below, by its opacity or mode. "
                           "Make it normal and opaque, or merge or group it with its slice."),
                         name);
    return true;
}

/* A group stands for the slice at its bottom, which the user has painted over. */
static TnItem ground_of(TnItem layer)
{
    while (gimp_item_is_group(layer)) {
        g_autoptr(TnItems) children = tn_item_children(layer);
        if (children->len == 0)
            break;
        layer = tn_item_at(children, children->len - 1);
    }
    return layer;
}

/* What the bottom slice was rendered as. The layers of other pictures are taken for data. */
static TnContent content_of(TnItem layer)
{
    g_autoptr(TnSettings) settings = NULL;
    g_autoptr(TnRecipe) recipe = tn_attached_recipe(layer, NULL);
    if (!recipe || !(settings = tn_recipe_resolve(recipe, (TnDestination){0}, NULL)))
        return TN_CONTENT_DATA;
    return tn_map_content(&settings->map);
}

bool tn_volume_open(TnImage image, TnLayerVolume *volume, GError **error)
{
    *volume = (TnLayerVolume){.image = image};
    if (!tn_check_image(image, error) || !tn_check_anchored(image, error))
        return false;
    volume->layers = tn_image_layers(image);
    volume->depth = (int)volume->layers->len;
    if (volume->depth == 0)
        return tn_refuse(error, _("The image has no layers."));

    for (int i = 0; i < volume->depth; i++) {
        TnItem layer = tn_item_at(volume->layers, i);
        if (!check_slice(image, layer, error))
            return false;
        volume->hidden += !gimp_item_get_visible(layer);
        volume->groups += gimp_item_is_group(layer);
        volume->has_alpha |=
            gimp_drawable_has_alpha(tn_has_recipe(ground_of(layer)) ? ground_of(layer) : layer);
    }
    volume->content = content_of(ground_of(tn_item_at(volume->layers, volume->depth - 1)));
    return true;
}

void tn_volume_clear(TnLayerVolume *volume)
{
    g_clear_pointer(&volume->layers, g_array_unref);
}

static TnChannels channels_for(const TnLayerVolume *volume, TnChannels chosen)
{
    if (chosen != TN_CHANNELS_AS_IMAGE)
        return chosen;
    if (gimp_image_get_base_type(volume->image) == GIMP_GRAY)
        return TN_CHANNELS_GRAY;
    return volume->has_alpha ? TN_CHANNELS_RGBA : TN_CHANNELS_RGB;
}

static int bits_for(const TnExportChoices *choices)
{
    const TnFormat *format = tn_format_for(choices->path);
    if (choices->bits || !choices->stack_bits || !format)
        return choices->bits;
    return CLAMP(choices->stack_bits, format->min_bits, format->max_bits);
}

static bool make_request(const TnLayerVolume *volume, const TnExportChoices *choices,
                         TnExport *request, GError **error)
{
    TnChannels channels = channels_for(volume, choices->channels);
    *request = (TnExport){
        .path = choices->path,
        .is_literal = choices->path_is_final,
        .width = gimp_image_get_width(volume->image),
        .height = gimp_image_get_height(volume->image),
        .depth = volume->depth,
        .channels = channels == TN_CHANNELS_RGBA  ? 4
                    : channels == TN_CHANNELS_RGB ? 3
                                                  : 1,
        .bits = bits_for(choices),
        .columns = choices->columns,
        .mipmaps = choices->mipmaps,
    };
    if (request->channels > 1)
        request->content = volume->content;
    if (strcmp(choices->path, "-") == 0)
        return tn_refuse(error, _("GIMP cannot export to standard output. Give a file name."));
    if (channels == TN_CHANNELS_DENSITY &&
        (gimp_image_get_base_type(volume->image) == GIMP_GRAY || !volume->has_alpha))
        return tn_refuse(error, _("Density is made from red, green, blue and alpha, and these "
                                  "layers do not have all four."));
    return tn_export_check(request, error);
}

static void add_notes(GString *text, const TnLayerVolume *volume, const TnExport *request)
{
    if (request->columns > 0)
        tn_add_sentence(text, _("Atlas columns: %d, rows: %d."), request->columns,
                        request->depth / request->columns);
    if (volume->hidden > 0)
        tn_add_sentence(text, _("Hidden layers are slices too (%d of %d)."), volume->hidden,
                        volume->depth);
    if (volume->groups > 0)
        tn_add_sentence(text, _("Each layer group is one slice (%d of %d)."), volume->groups,
                        volume->depth);
    g_auto(GStrv) warnings = tn_export_warnings(request);
    for (char **warning = warnings; *warning; warning++)
        tn_add_sentence(text, "%s", *warning);
}

char *tn_volume_describe(const TnLayerVolume *volume, const TnExportChoices *choices,
                         GError **error)
{
    TnExport request;
    if (!make_request(volume, choices, &request, error))
        return NULL;

    GString *text = g_string_new(NULL);
    const char *channels = request.channels == 4   ? "RGBA"
                           : request.channels == 3 ? "RGB"
                                                   : _("Gray");
    tn_add_sentence(text, _("%s, %d bits, %d x %d x %d, from the bottom layer up."), channels,
                    request.bits, request.width, request.height, request.depth);
    add_notes(text, volume, &request);
    return g_string_free(text, FALSE);
}

static TnItem layer_of(const TnLayerVolume *volume, int slice)
{
    return tn_item_at(volume->layers, volume->depth - 1 - slice);
}

typedef struct {
    const TnLayerVolume *volume;
    TnChannels channels;
    const TnSliceSources *sources;
    const TnPixels *pixels;
    bool clipped;
} Reader;

/* False if a pixel is not opaque, and the file has no way to say so. */
static bool take_row(Reader *reader, const float *rgba, int width, int x, int y)
{
    TnChannels channels = reader->channels;
    float row[4 * TN_TILE_SIDE];
    int count = 0;
    for (int pixel = 0; pixel < width; pixel++, rgba += 4) {
        if (channels == TN_CHANNELS_DENSITY) {
            row[count++] = tn_density(rgba);
        } else if (channels != TN_CHANNELS_RGBA && !tn_is_opaque(rgba)) {
            return false;
        } else if (channels == TN_CHANNELS_GRAY) {
            row[count++] = tn_gray_of(rgba);
        } else {
            for (int i = 0; i < (channels == TN_CHANNELS_RGBA ? 4 : 3); i++)
                row[count++] = rgba[i];
        }
    }
    reader->clipped |= !tn_store_row(row, count / width, width, reader->pixels, x, y);
    return true;
}

/* `area` is in the drawable. False as above. */
static bool take_area(Reader *reader, TnItem drawable, const GeglRectangle *area)
{
    g_auto(TnFloatBuffer) buffer = tn_float_buffer_open(drawable, false, reader->sources->transfer);
    g_autofree float *rgba = tn_float_tile_new();
    for (GeglRectangle tile = {0}; tn_next_tile(area, &tile);) {
        tn_float_buffer_read(&buffer, &tile, rgba);
        for (int y = 0; y < tile.height; y++) {
            if (!take_row(reader, rgba + 4 * (size_t)y * tile.width, tile.width, tile.x - area->x,
                          tile.y - area->y + y))
                return false;
        }
    }
    return true;
}

static bool read_box(const TnBox *box, const TnPixels *pixels, void *data, GError **error)
{
    Reader *reader = data;
    TnItem layer = layer_of(reader->volume, box->slice);
    if (!gimp_item_is_valid(layer))
        return tn_refuse(error, _("A layer was deleted during the export."));

    int left = 0, top = 0;
    gimp_drawable_get_offsets(layer, &left, &top);
    reader->pixels = pixels;
    if (take_area(reader,
                  g_array_index(reader->sources->composites, TnComposite, box->slice).drawable,
                  GEGL_RECTANGLE(box->x - left, box->y - top, box->width, box->height)))
        return true;
    g_autofree char *name = gimp_item_get_name(layer);
    return tn_refuse(error,
                     _("The layer \"%s\" has transparent pixels, and the file would have no alpha. "
                       "Fill them, or export RGBA."),
                     name);
}

/* The text of the recipe that gives the file's voxels. */
static char *recipe_text(TnRecipe *recipe, TnChannels channels)
{
    if (channels == TN_CHANNELS_DENSITY)
        tn_recipe_set(recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT), TN_OUTPUT_DENSITY, NULL);
    return tn_recipe_to_text(recipe, " ");
}

bool tn_volume_export(const TnLayerVolume *volume, const TnExportChoices *choices, GError **error)
{
    TnExport request;
    if (!make_request(volume, choices, &request, error) || !tn_export_probe(&request, error))
        return false;
    g_autoptr(GString) notes = g_string_new(NULL);
    add_notes(notes, volume, &request);
    g_autoptr(GError) damage = NULL;
    g_autoptr(TnRecipe) recipe = tn_attached_image_recipe(volume->image, &damage);
    if (damage)
        tn_add_sentence(notes, _("The image's recipe cannot be read, and was left out: %s"),
                        damage->message);

    g_auto(TnSliceSources) sources = {0};
    if (!tn_slice_sources_init(&sources, volume->layers, recipe, request.bits, error))
        return false;
    g_autofree char *text = sources.is_the_recipe ? recipe_text(recipe, choices->channels) : NULL;
    request.recipe = text;
    Reader reader = {
        .volume = volume, .channels = channels_for(volume, choices->channels), .sources = &sources};
    TnJob job = tn_job_with_progress();
    if (!tn_export_reader(&request, read_box, &reader, &job, error))
        return false;

    if (reader.clipped)
        tn_add_sentence(notes, _("Values outside 0 to 1 were clipped; 32 bits would keep them."));
    tn_tell(notes);
    return true;
}
