/* Puts new layers and groups in their places, and links them to the layers that they serve. */
#include "core/editing/layer-edits.h"

#include "core/editing/dial-links.h"
#include "core/editing/painted-mask.h"
#include "core/recipe/model/layers.h"

#include <math.h>

/* A new layer that visibly changes the color and height, without covering what is beneath. */
static const char FRESH_NOISE[] = "[noise] type=perlin frequency=24 gain=0.65 height=-0.04..0.04 "
                                  "gradient=0:#606060,1:#a0a0a0 color-blend=overlay";

/* A flat patch of paint, which stands a little above what is beneath. */
static const char FRESH_SHAPE[] =
    "[shape] type=shape stamp=box stamp-size=0.25 bevel=0.04 mask=self "
    "mask-high=0.1 height=0..0.1 gradient=0:#e4e0d4";

/* The share of the height that a material's own relief takes. A thicker one could not bury much. */
static const double MATERIAL_THICKNESS = 0.25;

static TnRecipe *ready_layer(const char *name)
{
    g_autoptr(GPtrArray) ready = tn_ready_layers_list();
    for (guint i = 0; i < ready->len; i++) {
        const TnPreset *preset = ready->pdata[i];
        if (g_strcmp0(preset->name, name) == 0)
            return tn_recipe_copy(preset->recipe);
    }
    return tn_recipe_parse(g_strcmp0(name, TN_FRESH_SHAPE) == 0 ? FRESH_SHAPE : FRESH_NOISE, -1,
                           NULL);
}

bool tn_layers_begin(TnRecipe *recipe, GError **error)
{
    const TnSetting *output = TN_SETTING(OUTPUT);
    bool was_gray = tn_recipe_is_plain(recipe) &&
                    tn_recipe_get(recipe, TN_WHOLE_RECIPE, output) == TN_OUTPUT_HEIGHT;
    if (!tn_recipe_make_layered(recipe, error))
        return false;
    if (was_gray)
        tn_recipe_unset(recipe, TN_WHOLE_RECIPE, output);
    return true;
}

/* A renamed layer keeps the variation of its old name, which a new layer may now be given. */
static void give_own_pattern(TnRecipe *recipe, int layer)
{
    const TnSetting *variation = TN_SETTING(VARIATION);
    for (int other = 0; other < layer; other++) {
        double value = tn_recipe_get(recipe, layer, variation);
        if (value == tn_recipe_get(recipe, other, variation)) {
            /* Far off, since a variation is added to the seed, and users step through seeds. */
            tn_recipe_set(recipe, layer, variation, (guint32)value + 0x9e3779b9U, NULL);
            other = -1;
        }
    }
}

int tn_add_ready_layer(TnRecipe *recipe, const char *name, GError **error)
{
    if (!tn_layers_begin(recipe, error))
        return -1;
    g_autoptr(TnRecipe) added = ready_layer(name);
    int first = tn_recipe_n_layers(recipe);
    int top = tn_recipe_add_layers_of(recipe, added, error);
    for (int layer = first; layer <= top; layer++)
        give_own_pattern(recipe, layer);
    return top;
}

int tn_add_material(TnRecipe *recipe, const TnPreset *preset, GError **error)
{
    if (!tn_layers_begin(recipe, error))
        return -1;
    int group = tn_recipe_add_material(recipe, "material", preset->recipe, error);
    if (group < 0)
        return -1;
    g_autofree char *name = g_strdup(preset->name);
    for (int number = 2; tn_recipe_find_layer(recipe, name) >= 0; number++) {
        g_free(name);
        name = g_strdup_printf("%s-%d", preset->name, number);
    }
    /* Not every preset's name will do for a layer. */
    tn_recipe_rename_layer(recipe, group, name, NULL);
    tn_recipe_unset(recipe, group, TN_SETTING(VARIATION));
    return tn_material_set_level(recipe, group, 1, error) ? group : -1;
}

int tn_layer_with_id(const TnRecipe *recipe, int id)
{
    int layer = tn_recipe_n_layers(recipe) - 1;
    while (layer >= 0 && tn_recipe_layer_id(recipe, layer) != id)
        layer--;
    return layer;
}

int tn_add_beneath(TnRecipe **recipe, int layer, const char *name, const char *pairs,
                   GError **error)
{
    if (!tn_layers_begin(*recipe, error))
        return -1;
    const char *own = tn_recipe_layer_name(*recipe, layer);
    g_autofree char *group =
        g_strndup(own, (size_t)(tn_recipe_layer_short_name(*recipe, layer) - own));
    g_autofree char *path = g_strdup_printf("%s%.28s", group, name);
    for (int number = 2; tn_recipe_find_layer(*recipe, path) >= 0; number++) {
        g_free(path);
        path = g_strdup_printf("%s%.28s-%d", group, name, number);
    }
    /* Only a header can add a layer inside a group. It goes on top there. */
    g_autofree char *text = g_strdup_printf("[%s] %s", path, pairs);
    g_autoptr(TnRecipe) changed = tn_recipe_lay_over(*recipe, text, error);
    if (!changed ||
        !tn_recipe_move_layer(changed, tn_recipe_find_layer(changed, path), layer, error))
        return -1;
    tn_recipe_free(*recipe);
    *recipe = g_steal_pointer(&changed);
    return tn_recipe_find_layer(*recipe, path);
}

double tn_material_level(const TnRecipe *recipe, int group)
{
    const TnSpan *height = tn_recipe_get_compound(recipe, group, TN_SETTING(HEIGHT));
    return tn_recipe_get(recipe, group, TN_SETTING(HEIGHT_BLEND)) == TN_HEIGHT_MAX
               ? CLAMP(MAX(height->from, height->to), 0, 1)
               : 1;
}

bool tn_material_set_level(TnRecipe *recipe, int group, double level, GError **error)
{
    const TnSetting *height = TN_SETTING(HEIGHT), *blend = TN_SETTING(HEIGHT_BLEND);
    const TnSpan *old = tn_recipe_get_compound(recipe, group, height);
    double thickness = old->set && tn_recipe_is_set(recipe, group, height)
                           ? MIN(fabs(old->to - old->from), 1)
                           : MATERIAL_THICKNESS;
    TnSpan span = {true, round((level - thickness) * 1e6) / 1e6 + 0.0, level};
    if (level < 1)
        tn_recipe_set(recipe, group, blend, TN_HEIGHT_MAX, NULL);
    else
        tn_recipe_unset(recipe, group, blend);
    return tn_set_compound_keeping_links(recipe, group, height, &span, error);
}

/* The index in the layer's mask of the signal that reads such a group, or -1. */
static int slot_of_group(const TnRecipe *recipe, int layer)
{
    const TnSignal *mask = tn_recipe_get_compound(recipe, layer, TN_SETTING(MASK));
    for (int slot = 0; slot < TN_MAX_MASK_SIGNALS; slot++)
        if (mask[slot].kind == TN_SIGNAL_VALUE && mask[slot].layer != layer &&
            tn_recipe_layer_is_group(recipe, mask[slot].layer) &&
            !tn_recipe_get(recipe, mask[slot].layer, TN_SETTING(ENABLED)))
            return slot;
    return -1;
}

int tn_mask_group(const TnRecipe *recipe, int layer)
{
    const TnSignal *mask = tn_recipe_get_compound(recipe, layer, TN_SETTING(MASK));
    int slot = slot_of_group(recipe, layer);
    return slot < 0 ? -1 : mask[slot].layer;
}

int tn_mask_by_preset(TnRecipe **recipe, int layer, const TnPreset *preset, bool inverted,
                      GError **error)
{
    g_autofree char *name = g_strdup(tn_recipe_layer_name(*recipe, layer));
    g_autofree char *pairs = g_strdup_printf("material=%s enabled=false", preset->name);
    int group =
        tn_add_beneath(recipe, layer, preset->built_in ? preset->name : "grunge", pairs, error);
    if (group < 0)
        return -1;
    layer = tn_recipe_find_layer(*recipe, name);
    int old = tn_mask_group(*recipe, layer), slot = slot_of_group(*recipe, layer);
    TnSignal signal = {TN_SIGNAL_VALUE, group, inverted};
    if (!tn_mask_put(*recipe, layer, slot, signal, error))
        return -1;
    if (old >= 0)
        tn_recipe_delete_layer(*recipe, old, NULL);
    return tn_recipe_find_layer(*recipe, name);
}

int tn_delete_layer(TnRecipe *recipe, int layer, GError **error)
{
    int mask = tn_mask_group(recipe, layer), beneath = tn_recipe_layer_beside(recipe, layer, false);
    int above = tn_recipe_layer_beside(recipe, layer, true);
    if (beneath >= 0 && beneath == mask && tn_recipe_layer_beside(recipe, mask, false) >= 0)
        beneath = tn_recipe_layer_beside(recipe, mask, false);
    int next = tn_recipe_layer_id(recipe, MAX(beneath >= 0 ? beneath : above, 0));
    if (!tn_recipe_delete_layer(recipe, layer, error))
        return -1;
    if (mask >= 0 && tn_recipe_layer_id(recipe, mask) != next)
        tn_recipe_delete_layer(recipe, mask, NULL);
    return MAX(tn_layer_with_id(recipe, next), 0);
}

bool tn_layer_has_own_colors(const TnRecipe *recipe, int layer)
{
    const TnSignal *signal = tn_recipe_get_compound(recipe, layer, TN_SETTING(COLOR_BY));
    return signal->kind == TN_SIGNAL_COLOR;
}

bool tn_layer_is_helper(const TnRecipe *recipe, int layer)
{
    const TnGradient *gradient = tn_recipe_get_compound(recipe, layer, TN_SETTING(GRADIENT));
    bool acts = gradient->count > 0 || tn_layer_has_own_colors(recipe, layer);
    TN_EACH_SETTING (setting)
        if (setting->kind == TN_KIND_SPAN)
            acts |= ((const TnSpan *)tn_recipe_get_compound(recipe, layer, setting))->set;
    return !acts;
}
