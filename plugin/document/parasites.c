#include "plugin/document/parasites.h"

#define RECIPE "tilenoise-recipe"

/* Frees the parasite, which may be NULL. */
static GBytes *take_bytes(GimpParasite *parasite)
{
    if (!parasite)
        return NULL;
    guint32 size = 0;
    const void *data = gimp_parasite_get_data(parasite, &size);
    GBytes *bytes = g_bytes_new(data, size);
    gimp_parasite_free(parasite);
    return bytes;
}

/* Frees the bytes, which may be NULL. */
static GString *take_text(GBytes *bytes)
{
    if (!bytes)
        return NULL;
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    /* Other programs end a text parasite with a NUL. */
    GString *text = g_string_new_len(data, size > 0 && data[size - 1] == '\0' ? size - 1 : size);
    g_bytes_unref(bytes);
    return text;
}

GBytes *tn_attached_bytes(TnImage image, TnItem item, const char *name)
{
    return take_bytes(item != TN_NONE ? gimp_item_get_parasite(item, name)
                                      : gimp_image_get_parasite(image, name));
}

void tn_attach_bytes(TnImage image, TnItem item, const char *name, GBytes *bytes)
{
    g_autoptr(GBytes) old = tn_attached_bytes(image, item, name);
    if (old && bytes ? g_bytes_equal(old, bytes) : old == bytes)
        return;
    if (!bytes) {
        item != TN_NONE ? gimp_item_detach_parasite(item, name)
                        : gimp_image_detach_parasite(image, name);
        return;
    }
    GimpParasite *parasite =
        gimp_parasite_new(name, GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE,
                          g_bytes_get_size(bytes), g_bytes_get_data(bytes, NULL));
    item != TN_NONE ? gimp_item_attach_parasite(item, parasite)
                    : gimp_image_attach_parasite(image, parasite);
    gimp_parasite_free(parasite);
}

static void attach_text(TnImage image, TnItem item, const char *name, const char *text)
{
    g_autoptr(GBytes) bytes = text ? g_bytes_new(text, strlen(text)) : NULL;
    tn_attach_bytes(image, item, name, bytes);
}

void tn_attach_text(TnItem item, const char *name, const char *text)
{
    attach_text(TN_NONE, item, name, text);
}

char *tn_attached_text(TnItem item, const char *name)
{
    GString *text = take_text(tn_attached_bytes(TN_NONE, item, name));
    return text ? g_string_free(text, FALSE) : NULL;
}

void tn_attach_variant(TnImage image, TnItem item, const char *name, GVariant *value)
{
    g_autoptr(GVariant) owned = g_variant_ref_sink(value);
    g_autofree char *text = g_variant_print(owned, FALSE);
    attach_text(image, item, name, text);
}

static GVariant *take_variant(GBytes *bytes, const char *type)
{
    g_autoptr(GString) text = take_text(bytes);
    return text ? g_variant_parse(G_VARIANT_TYPE(type), text->str, NULL, NULL, NULL) : NULL;
}

GVariant *tn_attached_variant(TnImage image, TnItem item, const char *name, const char *type)
{
    return take_variant(tn_attached_bytes(image, item, name), type);
}

void tn_attach_recipe(TnImage image, TnItem item, const TnRecipe *recipe)
{
    g_autofree char *text = recipe ? tn_recipe_to_text(recipe, " ") : NULL;
    attach_text(image, item, RECIPE, text);
}

static TnRecipe *take_recipe(GBytes *bytes, GError **error)
{
    g_autoptr(GString) text = take_text(bytes);
    return text ? tn_recipe_parse(text->str, (gssize)text->len, error) : NULL;
}

TnRecipe *tn_attached_recipe(TnItem item, GError **error)
{
    return take_recipe(tn_attached_bytes(TN_NONE, item, RECIPE), error);
}

TnRecipe *tn_attached_image_recipe(TnImage image, GError **error)
{
    return take_recipe(tn_attached_bytes(image, TN_NONE, RECIPE), error);
}

bool tn_has_recipe(TnItem item)
{
    g_autoptr(GBytes) bytes = tn_attached_bytes(TN_NONE, item, RECIPE);
    return bytes != NULL;
}

bool tn_same_recipe(const TnRecipe *one, const TnRecipe *other)
{
    g_autofree char *one_text = tn_recipe_to_text(one, " ");
    g_autofree char *other_text = tn_recipe_to_text(other, " ");
    return strcmp(one_text, other_text) == 0;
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
    return take_variant(take_bytes(gimp_get_parasite(key)), type);
}
