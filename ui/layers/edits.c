/* Adds, duplicates, moves, renames, hides and deletes the layers of the dialog's recipe. */
#include "ui/layers/edits.h"

#include "core/recipe/model/layers.h"
#include "core/recipe/presets/presets.h"

/* A new layer that visibly changes the color and height, without covering what is beneath. */
static const char FRESH_NOISE[] = "[noise] type=perlin frequency=24 gain=0.65 height=-0.04..0.04 "
                                  "gradient=0:#606060,1:#a0a0a0 color-blend=overlay";

static void finish(TnModel *model, const TnRecipe *recipe, int layer, const GError *refusal)
{
    if (refusal)
        tn_model_warn(model, refusal->message);
    else
        tn_model_replace(model, recipe, layer);
}

static TnRecipe *ready_layer(const char *name)
{
    g_autoptr(GPtrArray) ready = tn_ready_layers_list();
    for (guint i = 0; i < ready->len; i++) {
        const TnPreset *preset = ready->pdata[i];
        if (g_strcmp0(preset->name, name) == 0)
            return tn_recipe_copy(preset->recipe);
    }
    return tn_recipe_parse(FRESH_NOISE, -1, NULL);
}

bool tn_layers_begin(TnRecipe *recipe, GError **error)
{
    const TnSetting *output = tn_setting_find("output");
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
    const TnSetting *variation = tn_setting_find("variation");
    for (int other = 0; other < layer; other++) {
        double value = tn_recipe_get(recipe, layer, variation);
        if (value == tn_recipe_get(recipe, other, variation)) {
            /* Far off, since a variation is added to the seed, and users step through seeds. */
            tn_recipe_set(recipe, layer, variation, (guint32)value + 0x9e3779b9U, NULL);
            other = -1;
        }
    }
}

int tn_layer_add_to(TnRecipe *recipe, const char *name, GError **error)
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

void tn_layer_add(TnModel *model, const char *name)
{
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(model->chosen);
    g_autoptr(GError) refusal = NULL;
    int layer = tn_layer_add_to(recipe, name, &refusal);
    finish(model, recipe, layer, refusal);
}

void tn_layer_duplicate(TnModel *model)
{
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(model->chosen);
    g_autoptr(GError) refusal = NULL;
    int layer = tn_layers_begin(recipe, &refusal)
                    ? tn_recipe_duplicate_layer(recipe, model->layer, &refusal)
                    : -1;
    finish(model, recipe, layer, refusal);
}

void tn_layer_delete(TnModel *model)
{
    if (tn_recipe_n_layers(model->chosen) < 2)
        return;
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(model->chosen);
    g_autoptr(GError) refusal = NULL;
    tn_recipe_delete_layer(recipe, model->layer, &refusal);
    finish(model, recipe, model->layer - 1, refusal);
}

void tn_layer_move(TnModel *model, int to)
{
    if (to == model->layer || to < 0 || to >= tn_recipe_n_layers(model->chosen))
        return;
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(model->chosen);
    g_autoptr(GError) refusal = NULL;
    tn_recipe_move_layer(recipe, model->layer, to, &refusal);
    finish(model, recipe, to, refusal);
}

void tn_layer_raise(TnModel *model)
{
    tn_layer_move(model, model->layer + 1);
}

void tn_layer_lower(TnModel *model)
{
    tn_layer_move(model, model->layer - 1);
}

bool tn_layer_rename(TnModel *model, const char *name, GError **error)
{
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(model->chosen);
    if (!tn_layers_begin(recipe, error) ||
        !tn_recipe_rename_layer(recipe, model->layer, name, error))
        return false;
    tn_model_replace(model, recipe, model->layer);
    return true;
}

void tn_layer_toggle(TnModel *model, int layer)
{
    if (!model->layered)
        return;
    const TnSetting *enabled = tn_setting_find("enabled");
    TnRecipe *recipe = tn_model_edit(model, NULL);
    if (tn_recipe_get(recipe, layer, enabled))
        tn_recipe_set(recipe, layer, enabled, false, NULL);
    else
        tn_recipe_unset(recipe, layer, enabled);
    tn_model_changed(model);
}
