#include "plugin/parasite.h"

#include <libgimp/gimp.h>

#define PARASITE_NAME "tilenoise-recipe"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GimpParasite, gimp_parasite_free)

static GimpParasite *to_parasite(const TnRecipe *recipe)
{
    g_autofree char *text = tn_recipe_to_text(recipe, " ");
    return gimp_parasite_new(PARASITE_NAME, GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE,
                             strlen(text), text);
}

static TnRecipe *from_parasite(const GimpParasite *parasite, GError **error)
{
    if (!parasite)
        return NULL;
    const char *text = gimp_parasite_data(parasite);
    gssize length = gimp_parasite_data_size(parasite);
    /* Other programs end a text parasite with a NUL. */
    if (length > 0 && text[length - 1] == '\0')
        length--;
    return tn_recipe_parse(length > 0 ? text : "", length, error);
}

void tn_attach_recipe(gint32 item, const TnRecipe *recipe)
{
    g_autoptr(GimpParasite) parasite = to_parasite(recipe);
    gimp_item_attach_parasite(item, parasite);
}

void tn_attach_image_recipe(gint32 image, const TnRecipe *recipe)
{
    g_autoptr(GimpParasite) parasite = to_parasite(recipe);
    gimp_image_attach_parasite(image, parasite);
}

TnRecipe *tn_attached_recipe(gint32 item, GError **error)
{
    g_autoptr(GimpParasite) parasite = gimp_item_get_parasite(item, PARASITE_NAME);
    return from_parasite(parasite, error);
}

TnRecipe *tn_attached_image_recipe(gint32 image, GError **error)
{
    g_autoptr(GimpParasite) parasite = gimp_image_get_parasite(image, PARASITE_NAME);
    return from_parasite(parasite, error);
}
