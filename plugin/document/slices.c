#include "plugin/document/slices.h"

#include "core/export/export.h"
#include "core/recipe/model/layers.h"
#include "plugin/document/image-layers.h"
#include "plugin/document/parasites.h"

#include <math.h>

/* Far under the gap between two fractions of TN_MAX_DEPTH, and over what z = 1000000 rounds away.
 */
static const double LOOP_TOLERANCE = 1e-8;

/* With each z that is in force moved to `share` of itself, plus `loop`. */
static TnRecipe *move_along_z(const TnRecipe *recipe, double share, double loop)
{
    const TnSetting *z = TN_SETTING(Z);
    const TnSetting *dimensions = TN_SETTING(DIMENSIONS);
    TnRecipe *moved = tn_recipe_copy(recipe);
    int noises = tn_recipe_is_plain(recipe) ? TN_MAX_CHANNELS : 0;
    for (int noise = -1; noise < noises; noise++) {
        bool whole = noise < 0;
        int channel = whole ? TN_WHOLE_RECIPE : TN_NOISE_OF_CHANNEL(noise);
        if (whole || tn_recipe_is_set(recipe, channel, dimensions))
            tn_recipe_set_text(moved, channel, dimensions, "3", NULL);
        if (whole || tn_recipe_is_set(recipe, channel, z))
            tn_recipe_set(moved, channel, z, share * tn_recipe_get(recipe, channel, z) + loop,
                          NULL);
    }
    return moved;
}

TnRecipe *tn_slice_recipe(const TnRecipe *stack, int slice, int depth)
{
    return move_along_z(stack, 1, (double)slice / depth);
}

bool tn_is_slice(TnItem layer, const TnRecipe *stack, double *loop)
{
    g_autoptr(TnRecipe) own = gimp_item_is_group(layer) ? NULL : tn_attached_recipe(layer, NULL);
    const TnSetting *z = TN_SETTING(Z);
    if (!own || !tn_recipe_is_set(own, TN_WHOLE_RECIPE, z))
        return false;
    *loop = tn_recipe_get(own, TN_WHOLE_RECIPE, z) - tn_recipe_get(stack, TN_WHOLE_RECIPE, z);
    g_autoptr(TnRecipe) own_at_0 = move_along_z(own, 0, 0);
    g_autoptr(TnRecipe) stack_at_0 = move_along_z(stack, 0, 0);
    return *loop >= 0 && *loop < 1 - LOOP_TOLERANCE && tn_same_recipe(own_at_0, stack_at_0);
}

static bool is_on_a_slice(double loop, int depth)
{
    return fabs(loop - round(loop * depth) / depth) < LOOP_TOLERANCE;
}

/* The least depth that has a slice for the most of them. */
static int depth_for(const GArray *loops)
{
    int best = 1;
    guint most = 0;
    for (int depth = 1; depth <= TN_MAX_DEPTH && most < loops->len; depth++) {
        guint count = 0;
        for (guint i = 0; i < loops->len; i++)
            count += is_on_a_slice(g_array_index(loops, double, i), depth);
        if (count > most) {
            most = count;
            best = depth;
        }
    }
    return best;
}

GArray *tn_slices_of(TnImage image, const TnRecipe *stack, int *depth, TnItems *duplicates)
{
    g_autoptr(TnItems) layers = tn_all_layers(image);
    g_autoptr(TnItems) found = tn_items_new();
    g_autoptr(GArray) loops = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = layers->len; i-- > 0;) {
        TnItem layer = tn_item_at(layers, i);
        double loop = 0;
        if (tn_is_slice(layer, stack, &loop)) {
            g_array_append_vals(found, &layer, 1);
            g_array_append_val(loops, loop);
        }
    }

    *depth = depth_for(loops);
    GArray *slices = g_array_new(FALSE, FALSE, sizeof(TnClaim));
    for (guint i = 0; i < found->len; i++) {
        double loop = g_array_index(loops, double, i);
        TnClaim slice = {tn_item_at(found, i), (int)lround(loop * *depth)};
        if (is_on_a_slice(loop, *depth))
            g_array_append_val(slices, slice);
    }
    g_autoptr(TnItems) unwanted = tn_items_new();
    tn_separate_duplicates(slices, duplicates ? duplicates : unwanted);
    return slices;
}
