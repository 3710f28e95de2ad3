#include "ui/destination/advice.h"

#include "ui/destination/destination.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* GIF rounds a frame's time to hundredths of a second, and browsers take one of them for ten. */
enum { SHORTEST_GIF_MS = 15 };

static void use_tiles(TnModel *model)
{
    static const char *const IDLE_KEYS[] = {"points", "combine", "metric", "jitter"};
    TnRecipe *recipe = tn_model_edit(model, NULL);
    int layer = tn_model_edited(model);
    for (size_t i = 0; i < G_N_ELEMENTS(IDLE_KEYS); i++)
        tn_recipe_unset(recipe, layer, tn_setting_find(IDLE_KEYS[i]));
    tn_recipe_set(recipe, layer, TN_SETTING(TYPE), TN_TYPE_TILES, NULL);
    tn_recipe_set(recipe, layer, TN_SETTING(BOND), TN_BOND_RUNNING, NULL);
    if (!tn_recipe_is_set(recipe, layer, TN_SETTING(STRETCH)))
        tn_recipe_set(recipe, layer, TN_SETTING(STRETCH), 0.5, NULL);
    tn_model_changed(model);
}

static void render_material(TnModel *model)
{
    tn_destination_choose(model, TN_INTO_MATERIAL, model->request.in_place);
}

static bool has_false_bricks(const TnModel *model)
{
    const TnNoise *noise = tn_model_noise(model);
    return noise && noise->type == TN_TYPE_WORLEY && noise->points == TN_POINTS_BRICK &&
           noise->metric != TN_METRIC_CHEBYSHEV;
}

static bool loses_its_maps(const TnModel *model)
{
    TnInto into = model->request.into;
    return model->layered && model->maps && !model->destination.gray &&
           (into == TN_INTO_DRAWABLE || into == TN_INTO_LAYER) &&
           tn_model_get(model, TN_SETTING(OUTPUT)) == TN_OUTPUT_COLOR;
}

static TnAdvice say(const char *text)
{
    return (TnAdvice){.text = g_strdup(text)};
}

TnAdvice tn_advice_for(const TnModel *model, char **warnings)
{
    const TnRequest *request = &model->request;
    if (warnings[0])
        return (TnAdvice){.text = g_strjoinv(" ", warnings), .is_warning = true};
    if (request->into == TN_INTO_ANIMATION &&
        lround(1000.0 / request->frame_rate) < SHORTEST_GIF_MS)
        return (TnAdvice){.text =
                              g_strdup_printf(_("A GIF cannot keep %d frames a second: browsers "
                                                "will play it at 10. Use 50 or fewer for GIF."),
                                              request->frame_rate),
                          .is_warning = true};
    if (has_false_bricks(model))
        return (TnAdvice){
            g_strdup(_("Cells on this layout are hexagons. Tiles are true rectangles, "
                       "with joints of one width.")),
            false, _("Use Tiles"), use_tiles};
    if (model->held_still)
        return say(_("A regular layout is held still, as it would break up in a loop. Add a layer "
                     "to move over it, or uncheck Still on the Space tab."));
    if (model->height_instead)
        return say(_("This holds no colors, so it gets the height."));
    if (loses_its_maps(model))
        return (TnAdvice){g_strdup(_("One layer gets the color alone. A material has the height, "
                                     "normals and roughness too.")),
                          false, _("Make a Material"), render_material};
    return say(NULL);
}
