/* Adds, duplicates, moves, renames, hides and deletes the layers of the dialog's recipe. */
#include "ui/layers/edits.h"

#include "core/recipe/model/dials.h"
#include "core/recipe/model/layers.h"

#include <glib/gi18n-lib.h>

static void finish(TnModel *model, const TnRecipe *recipe, int layer, const GError *refusal)
{
    if (refusal)
        tn_model_warn(model, refusal->message);
    else
        tn_model_replace(model, recipe, layer);
}

void tn_layer_add(TnModel *model, const char *name)
{
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(model->chosen);
    g_autoptr(GError) refusal = NULL;
    int layer = tn_add_ready_layer(recipe, name, &refusal);
    if (!refusal)
        model->on_dials = tn_recipe_dial_count(recipe, TN_WHOLE_RECIPE) >
                          tn_recipe_dial_count(model->chosen, TN_WHOLE_RECIPE);
    finish(model, recipe, layer, refusal);
}

void tn_layer_add_material(TnModel *model, const TnPreset *preset)
{
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(model->chosen);
    g_autoptr(GError) refusal = NULL;
    int layer = tn_add_material(recipe, preset, &refusal);
    model->on_dials &= refusal != NULL;
    finish(model, recipe, layer, refusal);
}

void tn_layer_mask_by(TnModel *model, const TnPreset *preset, bool inverted)
{
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(model->chosen);
    g_autoptr(GError) refusal = NULL;
    int layer = tn_mask_by_preset(&recipe, model->layer, preset, inverted, &refusal);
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
    int next = tn_delete_layer(recipe, model->layer, &refusal);
    finish(model, recipe, next, refusal);
}

/* The layer takes the place of `to`. */
static void move(TnModel *model, int to)
{
    if (to == model->layer || to < 0)
        return;
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(model->chosen);
    g_autoptr(GError) refusal = NULL;
    int id = tn_recipe_layer_id(recipe, model->layer);
    tn_recipe_move_layer(recipe, model->layer, to, &refusal);
    finish(model, recipe, tn_layer_with_id(recipe, id), refusal);
}

void tn_layer_drop(TnModel *model, int onto, bool above)
{
    const TnRecipe *recipe = model->chosen;
    int group = tn_recipe_layer_group(recipe, model->layer);
    while (onto >= 0 && tn_recipe_layer_group(recipe, onto) != group) {
        onto = tn_recipe_layer_group(recipe, onto);
        above = false;
    }
    if (onto < 0)
        tn_model_warn(model, _("A layer moves only within its own material."));
    else if (onto != model->layer)
        move(model,
             above == (onto > model->layer) ? onto : tn_recipe_layer_beside(recipe, onto, above));
}

void tn_layer_raise(TnModel *model)
{
    move(model, tn_recipe_layer_beside(model->chosen, model->layer, true));
}

void tn_layer_lower(TnModel *model)
{
    move(model, tn_recipe_layer_beside(model->chosen, model->layer, false));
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
    const TnSetting *enabled = TN_SETTING(ENABLED);
    TnRecipe *recipe = tn_model_edit(model, NULL);
    if (tn_recipe_get(recipe, layer, enabled))
        tn_recipe_set(recipe, layer, enabled, false, NULL);
    else
        tn_recipe_unset(recipe, layer, enabled);
    tn_model_changed(model);
}
