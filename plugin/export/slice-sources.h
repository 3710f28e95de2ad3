/* The pixels that a volume's export reads for each top-level layer of an image.
 *
 * They are the layer's own, under its live filters. But if the stack has been converted, scaled or
 * turned, or the file has more bits than the image, a rendered slice is taken from the recipe, with
 * the artist's strokes over it. */
#ifndef TN_SLICE_SOURCES_H
#define TN_SLICE_SOURCES_H

#include "core/recipe/recipe.h"
#include "plugin/pixels/composite.h"
#include "plugin/pixels/storage.h"

typedef struct {
    GArray *composites;  /* a TnComposite for each layer, bottom first, of the layer's size */
    TnTransfer transfer; /* in which to read them */
    TnImage scratch;     /* holds those that come from the recipe, or is TN_NONE */
    bool is_the_recipe;  /* they are just what the stack's recipe renders */
} TnSliceSources;

/* `layers` are top first. `recipe` is the stack's, or NULL. Clear the sources either way. */
bool tn_slice_sources_init(TnSliceSources *sources, const TnItems *layers, const TnRecipe *recipe,
                           int bits, GError **error);
void tn_slice_sources_clear(TnSliceSources *sources);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnSliceSources, tn_slice_sources_clear)

#endif
