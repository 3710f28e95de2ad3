/* Inserts, moves and removes layers, and keeps each signal pointing at its layer. Private to
 * core/recipe. */
#ifndef TN_ARRANGE_H
#define TN_ARRANGE_H

#include "core/recipe/model/store.h"

enum { TN_GONE = -1 };

/* Each layer's new index, by its old one. */
typedef struct {
    int of[TN_MAX_RECIPE_LAYERS];
} TnPlaces;

/* Those from `first` on move up by `shift`, and the rest stay. */
TnPlaces tn_places_shifted(int first, int shift);

/* Refuses if `more` layers would be too many. `name` is the first that has no room. */
bool tn_check_room(const TnRecipe *recipe, int more, const char *name, GError **error);

/* Takes the sections, whose signals must already have the indices that hold afterwards. */
void tn_insert_layers(TnRecipe *recipe, int index, TnSection *const *sections, int count);

/* A copy for another place, with its signals renumbered. */
TnSection *tn_section_copy_to(const TnSection *section, const TnPlaces *places);

/* Refuses if a layer would read one that is gone, or above it. */
bool tn_rearrange(TnRecipe *recipe, const TnPlaces *places, GError **error);

/* The same, for removing the layers from `first` up to `end`. */
bool tn_remove_layers(TnRecipe *recipe, int first, int end, GError **error);

/* Makes a plain recipe one with headers. It loses the keys of its four noises, and the layer "base"
 * too unless that is wanted. */
void tn_start_layers(TnRecipe *recipe, bool with_base);

/* Makes a layer a group of the layers and dials of `material`, in place of those that it has. With
 * NULL, it is a group no more. Returns the layer's new index, or -1. */
int tn_put_material(TnRecipe *recipe, int layer, const TnRecipe *material, GError **error);

#endif
