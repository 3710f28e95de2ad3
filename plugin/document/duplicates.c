#include "plugin/document/duplicates.h"

#include "plugin/document/parasites.h"
#include "plugin/document/render-record.h"

#define DUPLICATE "tilenoise-duplicate"

/* Duplicating a layer or a group changes its name and its tattoo. Duplicating the image changes
 * only the tattoo, and renaming only the name. */
typedef struct {
    bool same_name, same_tattoo;
    guint age; /* the lower, the likelier it is the original */
    bool is_original;
} Evidence;

static Evidence evidence_for(TnItem layer)
{
    g_auto(TnRenderRecord) record = tn_render_record_of(layer);
    g_autofree char *name = gimp_item_get_name(layer);
    guint32 tattoo = gimp_item_get_tattoo(layer);
    if (!record.hashes)
        return (Evidence){.age = tattoo};
    /* Within a duplicated group nothing matches, and a duplicate's name ends in "copy". */
    return (Evidence){g_str_equal(name, record.name), tattoo == record.tattoo, strlen(name), false};
}

static bool is_likelier(const Evidence *one, const Evidence *other)
{
    if (one->same_name != other->same_name)
        return one->same_name;
    if (one->same_tattoo != other->same_tattoo)
        return one->same_tattoo;
    return one->age < other->age;
}

void tn_separate_duplicates(GArray *claims, TnItems *duplicates)
{
    Evidence *evidence = g_new(Evidence, claims->len);
    g_autoptr(GHashTable) best = g_hash_table_new(NULL, NULL);
    guint same_tattoos = 0;
    for (guint i = 0; i < claims->len; i++) {
        const TnClaim *claim = &g_array_index(claims, TnClaim, i);
        evidence[i] = evidence_for(claim->layer);
        same_tattoos += evidence[i].same_tattoo;
        Evidence *rival = g_hash_table_lookup(best, GINT_TO_POINTER(claim->place));
        if (rival && !is_likelier(&evidence[i], rival))
            continue;
        if (rival)
            rival->is_original = false;
        evidence[i].is_original = true;
        g_hash_table_insert(best, GINT_TO_POINTER(claim->place), &evidence[i]);
    }

    /* If most layers have their tattoos, then one that matches in nothing has outlived its
     * original. */
    bool tattoos_hold = 2 * same_tattoos > g_hash_table_size(best);
    for (guint i = claims->len; i-- > 0;) {
        const Evidence *own = &evidence[i];
        if (own->is_original && (own->same_name || own->same_tattoo || !tattoos_hold))
            continue;
        g_array_append_vals(duplicates, &g_array_index(claims, TnClaim, i).layer, 1);
        g_array_remove_index(claims, i);
    }
    g_free(evidence);
}

void tn_disown_duplicate(TnItem layer)
{
    tn_attach_recipe(TN_NONE, layer, NULL);
    tn_render_record_detach(layer);
    tn_attach_text(layer, DUPLICATE, "true");
}

bool tn_is_disowned_duplicate(TnItem layer)
{
    g_autofree char *mark = tn_attached_text(layer, DUPLICATE);
    return mark != NULL;
}
