/* Puts painted strokes into a layer's mask, keeping the noise that makes its edge ragged. */
#include "core/editing/painted-mask.h"

#include "core/editing/dial-links.h"
#include "core/editing/layer-edits.h"
#include "core/recipe/model/layers.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <string.h>

/* Multiplying alone could only take the layer away. With thresholds this much lower, white also
 * brings it where the old mask was too dark. */
static const double THRESHOLD_SCALE = 0.25;

/* Any lower, and white would flatten most of the noise that others take their colors from. */
static const double HELPER_THRESHOLD = 0.5;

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

/* Has the layer read the helper's mask wherever it read its value. False if it read none. */
static bool redirect(TnRecipe *recipe, int layer, int helper)
{
    bool any = false;
    TN_EACH_SETTING (setting) {
        int count = setting->kind == TN_KIND_MASK ? TN_MAX_MASK_SIGNALS : 1;
        if (setting->kind != TN_KIND_MASK && setting->kind != TN_KIND_SIGNAL)
            continue;
        TnSignal signals[TN_MAX_MASK_SIGNALS] = {0};
        memcpy(signals, tn_recipe_get_compound(recipe, layer, setting), count * sizeof *signals);
        for (TnSignal *signal = signals; signal < signals + count; signal++) {
            if (signal->kind != TN_SIGNAL_VALUE || signal->layer != helper)
                continue;
            signal->kind = TN_SIGNAL_MASK;
            any |= tn_recipe_set_compound(recipe, layer, setting, signals, NULL);
        }
    }
    return any;
}

/* Others read a helper layer's value, which no mask changes. So its mask becomes its value times
 * the strokes, and they read that. */
static bool steer_helper(TnRecipe *recipe, int helper, int strokes)
{
    bool is_read = false;
    for (int layer = helper + 1; layer < tn_recipe_n_layers(recipe); layer++)
        is_read |= redirect(recipe, layer, helper);
    TnSignal mask[TN_MAX_MASK_SIGNALS] = {{TN_SIGNAL_VALUE, helper, false},
                                          {TN_SIGNAL_VALUE, strokes, false}};
    return is_read && tn_recipe_set_compound(recipe, helper, TN_SETTING(MASK), mask, NULL) &&
           tn_recipe_set(recipe, helper, TN_SETTING(MASK_HIGH), HELPER_THRESHOLD, NULL);
}

bool tn_mask_steer_by(TnRecipe *recipe, int layer, int strokes, GError **error)
{
    const TnSignal *mask = tn_recipe_get_compound(recipe, layer, TN_SETTING(MASK));
    bool has_mask = mask[0].kind != TN_SIGNAL_NONE;
    if (!has_mask && tn_layer_is_helper(recipe, layer) && steer_helper(recipe, layer, strokes))
        return true;
    int slot = TN_MAX_MASK_SIGNALS - 1;
    while (slot >= 0 && !is_strokes(recipe, layer, mask[slot]))
        slot--;
    bool joins_others = slot < 0 && has_mask;
    if (!tn_mask_put(recipe, layer, slot, (TnSignal){TN_SIGNAL_VALUE, strokes, false}, error))
        return false;
    if (joins_others) {
        scale_threshold(recipe, layer, TN_SETTING(MASK_LOW));
        scale_threshold(recipe, layer, TN_SETTING(MASK_HIGH));
    }
    return true;
}
