/* Puts painted strokes into a layer's mask, keeping the noise that makes its edge ragged. */
#include "core/editing/painted-mask.h"

#include "core/editing/dial-links.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <string.h>

/* Multiplying alone could only take the layer away. With thresholds this much lower, white also
 * brings it where the old mask was too dark. */
static const double THRESHOLD_SCALE = 0.25;

static bool is_strokes(const TnRecipe *recipe, int layer, TnSignal signal)
{
    return signal.kind == TN_SIGNAL_VALUE && signal.layer != layer &&
           tn_recipe_get(recipe, signal.layer, TN_SETTING(TYPE)) == TN_TYPE_INPUT;
}

/* A threshold that follows a dial is scaled along all of it. */
static void scale_threshold(TnRecipe *recipe, int layer, const TnSetting *setting)
{
    TnControl control = {layer, setting, 0};
    TnLink link;
    double value = tn_recipe_get(recipe, layer, setting);
    if (tn_link_get(recipe, control, &link)) {
        for (int i = 0; i < link.count; i++)
            link.values[i] *= THRESHOLD_SCALE;
        tn_link_set(recipe, control, &link, NULL);
    } else if (value > 0) {
        tn_recipe_set(recipe, layer, setting, value * THRESHOLD_SCALE, NULL);
    }
}

bool tn_mask_put(TnRecipe *recipe, int layer, int slot, TnSignal signal, GError **error)
{
    TnSignal mask[TN_MAX_MASK_SIGNALS];
    memcpy(mask, tn_recipe_get_compound(recipe, layer, TN_SETTING(MASK)), sizeof mask);
    for (int i = 0; slot < 0 && i < TN_MAX_MASK_SIGNALS; i++)
        slot = mask[i].kind == TN_SIGNAL_NONE ? i : slot;
    if (slot < 0) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                    _("This mask has %d signals already. Remove one to make room."),
                    TN_MAX_MASK_SIGNALS);
        return false;
    }
    mask[slot] = signal;
    return tn_recipe_set_compound(recipe, layer, TN_SETTING(MASK), mask, error);
}

bool tn_mask_steer_by(TnRecipe *recipe, int layer, int strokes, GError **error)
{
    const TnSignal *mask = tn_recipe_get_compound(recipe, layer, TN_SETTING(MASK));
    int slot = TN_MAX_MASK_SIGNALS - 1;
    while (slot >= 0 && !is_strokes(recipe, layer, mask[slot]))
        slot--;
    bool joins_others = slot < 0 && mask[0].kind != TN_SIGNAL_NONE;
    if (!tn_mask_put(recipe, layer, slot, (TnSignal){TN_SIGNAL_VALUE, strokes, false}, error))
        return false;
    if (joins_others) {
        scale_threshold(recipe, layer, TN_SETTING(MASK_LOW));
        scale_threshold(recipe, layer, TN_SETTING(MASK_HIGH));
    }
    return true;
}
