/* Puts painted strokes into a layer's mask, keeping the noise that makes its edge ragged. */
#include "core/editing/painted-mask.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <string.h>

/* Multiplying alone could only take the layer away. With thresholds this much lower, white also
 * brings it where the old mask was too dark. */
static const double THRESHOLD_SCALE = 0.25;

static bool is_strokes(const TnRecipe *recipe, int layer, TnSignal signal)
{
    return signal.kind == TN_SIGNAL_VALUE && signal.layer != layer &&
           tn_recipe_get(recipe, signal.layer, tn_setting_find("type")) == TN_TYPE_INPUT;
}

static void scale_threshold(TnRecipe *recipe, int layer, const char *key)
{
    const TnSetting *setting = tn_setting_find(key);
    double value = tn_recipe_get(recipe, layer, setting);
    if (value > 0)
        tn_recipe_set(recipe, layer, setting, value * THRESHOLD_SCALE, NULL);
}

bool tn_mask_steer_by(TnRecipe *recipe, int layer, int strokes, GError **error)
{
    const TnSetting *setting = tn_setting_find("mask");
    TnSignal mask[TN_MAX_MASK_SIGNALS];
    memcpy(mask, tn_recipe_get_compound(recipe, layer, setting), sizeof mask);
    int slot = 0;
    while (slot < TN_MAX_MASK_SIGNALS && mask[slot].kind != TN_SIGNAL_NONE &&
           !is_strokes(recipe, layer, mask[slot]))
        slot++;
    if (slot == TN_MAX_MASK_SIGNALS) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                    _("This mask has %d signals already. Remove one to make room for your paint."),
                    TN_MAX_MASK_SIGNALS);
        return false;
    }
    bool joins_others = slot > 0 && mask[slot].kind == TN_SIGNAL_NONE;
    mask[slot] = (TnSignal){.kind = TN_SIGNAL_VALUE, .layer = strokes};
    if (!tn_recipe_set_compound(recipe, layer, setting, mask, error))
        return false;
    if (joins_others) {
        scale_threshold(recipe, layer, "mask-low");
        scale_threshold(recipe, layer, "mask-high");
    }
    return true;
}
