#include "plugin/document/parasites.h"

#include "plugin/pixels/read-rows.h"

#define RECIPE "tilenoise-recipe"
#define FINGERPRINT "tilenoise-fingerprint"
#define MAP "tilenoise-map"
#define TINTED "tilenoise-tinted"

enum { FINGERPRINT_SIDE = 64, FINGERPRINT_BOXES = 3 };

static GimpParasite *parasite_new(const char *name, const char *text)
{
    return gimp_parasite_new(name, GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE, strlen(text),
                             text);
}

static void attach_text(TnItem item, const char *name, const char *text)
{
    GimpParasite *parasite = parasite_new(name, text);
    gimp_item_attach_parasite(item, parasite);
    gimp_parasite_free(parasite);
}

/* Frees the parasite, which may be NULL. */
static GString *take_text(GimpParasite *parasite)
{
    if (!parasite)
        return NULL;
    guint32 size = 0;
    const char *data = gimp_parasite_get_data(parasite, &size);
    /* Other programs end a text parasite with a NUL. */
    GString *text = g_string_new_len(data, size > 0 && data[size - 1] == '\0' ? size - 1 : size);
    gimp_parasite_free(parasite);
    return text;
}

static char *attached_text(TnItem item, const char *name)
{
    GString *text = take_text(gimp_item_get_parasite(item, name));
    return text ? g_string_free(text, FALSE) : NULL;
}

static TnRecipe *take_recipe(GimpParasite *parasite, GError **error)
{
    g_autoptr(GString) text = take_text(parasite);
    return text ? tn_recipe_parse(text->str, (gssize)text->len, error) : NULL;
}

static bool add_to_fingerprint(const float *rgba, int width, G_GNUC_UNUSED int x,
                               G_GNUC_UNUSED int y, void *checksum)
{
    guint8 levels[4 * FINGERPRINT_SIDE];
    tn_store_row(rgba, 4, width, &(TnPixels){.data = levels, .sample = TN_SAMPLE_U8}, 0, 0);
    g_checksum_update(checksum, levels, 4 * (gssize)width);
    return true;
}

/* Of boxes along the diagonal, each within one of GIMP's tiles. */
static char *fingerprint_of(TnItem drawable)
{
    int width = gimp_drawable_get_width(drawable);
    int height = gimp_drawable_get_height(drawable);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    GeglRectangle last = {0};
    for (int i = 1; i <= FINGERPRINT_BOXES; i++) {
        int x = width * i / (FINGERPRINT_BOXES + 1) / FINGERPRINT_SIDE * FINGERPRINT_SIDE;
        int y = height * i / (FINGERPRINT_BOXES + 1) / FINGERPRINT_SIDE * FINGERPRINT_SIDE;
        GeglRectangle box = {x, y, MIN(FINGERPRINT_SIDE, width - x),
                             MIN(FINGERPRINT_SIDE, height - y)};
        if (!gegl_rectangle_equal(&box, &last))
            tn_read_rows(drawable, &box, add_to_fingerprint, checksum);
        last = box;
    }
    return g_strdup(g_checksum_get_string(checksum));
}

void tn_attach_recipe(TnItem item, const TnRecipe *recipe)
{
    g_autofree char *text = tn_recipe_to_text(recipe, " ");
    attach_text(item, RECIPE, text);
    if (!gimp_item_is_group(item)) {
        g_autofree char *fingerprint = fingerprint_of(item);
        attach_text(item, FINGERPRINT, fingerprint);
    }
}

void tn_attach_image_recipe(TnImage image, const TnRecipe *recipe)
{
    g_autofree char *text = tn_recipe_to_text(recipe, " ");
    GimpParasite *parasite = parasite_new(RECIPE, text);
    gimp_image_attach_parasite(image, parasite);
    gimp_parasite_free(parasite);
}

TnRecipe *tn_attached_recipe(TnItem item, GError **error)
{
    return take_recipe(gimp_item_get_parasite(item, RECIPE), error);
}

TnRecipe *tn_attached_image_recipe(TnImage image, GError **error)
{
    return take_recipe(gimp_image_get_parasite(image, RECIPE), error);
}

bool tn_same_recipe(const TnRecipe *one, const TnRecipe *other)
{
    g_autofree char *one_text = tn_recipe_to_text(one, " ");
    g_autofree char *other_text = tn_recipe_to_text(other, " ");
    return strcmp(one_text, other_text) == 0;
}

bool tn_is_painted_over(TnItem drawable)
{
    g_autofree char *then = attached_text(drawable, FINGERPRINT);
    g_autofree char *now = then ? fingerprint_of(drawable) : NULL;
    return g_strcmp0(then, now) != 0;
}

void tn_attach_map_name(TnItem layer, const char *name)
{
    attach_text(layer, MAP, name);
}

char *tn_attached_map_name(TnItem layer)
{
    return attached_text(layer, MAP);
}

void tn_mark_as_tinted(TnItem channel)
{
    attach_text(channel, TINTED, "true");
}

bool tn_is_tinted(TnItem item)
{
    g_autofree char *mark = attached_text(item, TINTED);
    return mark != NULL;
}

void tn_remember(const char *key, GVariant *value)
{
    g_autoptr(GVariant) owned = g_variant_ref_sink(value);
    g_autofree char *text = g_variant_print(owned, FALSE);
    GimpParasite *parasite = gimp_parasite_new(key, 0, strlen(text), text);
    gimp_attach_parasite(parasite);
    gimp_parasite_free(parasite);
}

GVariant *tn_recall(const char *key, const char *type)
{
    g_autoptr(GString) text = take_text(gimp_get_parasite(key));
    return text ? g_variant_parse(G_VARIANT_TYPE(type), text->str, NULL, NULL, NULL) : NULL;
}
