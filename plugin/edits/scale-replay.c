#include "plugin/edits/scale-replay.h"

/* GIMP's default first, and the slow ones last. */
static const GimpInterpolationType INTERPOLATIONS[] = {
    GIMP_INTERPOLATION_CUBIC, GIMP_INTERPOLATION_LINEAR, GIMP_INTERPOLATION_NONE,
    GIMP_INTERPOLATION_NOHALO, GIMP_INTERPOLATION_LOHALO};

/* A smooth map matches under several, so one search may not settle it. */
enum { MAX_SEARCHES = 2 };

static TnDifference compare_with(int interpolation, const TnComparison *comparison)
{
    int width = gimp_drawable_get_width(comparison->drawable);
    int height = gimp_drawable_get_height(comparison->drawable);
    tn_orient_size(comparison->turn, &width, &height);
    TnImage scratch = gimp_item_get_image(comparison->reference);
    TnComparison scaled = *comparison;
    scaled.reference = gimp_layer_copy(comparison->reference);
    gimp_image_insert_layer(scratch, scaled.reference, TN_NONE, 0);
    gimp_context_push();
    gimp_context_set_interpolation(INTERPOLATIONS[interpolation]);
    gimp_layer_scale(scaled.reference, width, height, FALSE);
    gimp_context_pop();
    TnDifference difference = tn_compare(&scaled);
    gimp_image_remove_layer(scratch, scaled.reference);
    return difference;
}

TnDifference tn_compare_scaled(TnScaleReplay *replay, const TnComparison *comparison)
{
    int first = replay->interpolation;
    TnDifference best = compare_with(first, comparison);
    if (best.mismatch == 0 || replay->searches == MAX_SEARCHES)
        return best;

    replay->searches++;
    for (int i = 0; i < (int)G_N_ELEMENTS(INTERPOLATIONS) && best.mismatch > 0; i++) {
        if (i == first)
            continue;
        TnDifference other = compare_with(i, comparison);
        bool is_better = other.mismatch < best.mismatch;
        tn_pixel_set_clear(is_better ? &best.edits.painted : &other.edits.painted);
        if (is_better) {
            best = other;
            replay->interpolation = i;
        }
    }
    return best;
}
