/* Lists the views that suit a recipe, and gives their labels. */
#include "core/preview/view-list.h"

#include "core/recipe/model/layers.h"

#include <glib/gi18n-lib.h>

static const char *const LABELS[TN_SHOW_MAP + TN_OUTPUT_COUNT] = {
    [TN_SHOW_RESULT] = N_("Result"),
    [TN_SHOW_LIT] = N_("Lit"),
    [TN_SHOW_SPHERE] = N_("Sphere"),
    [TN_SHOW_PLANE] = N_("Plane"),
    [TN_SHOW_CLOUD] = N_("Cloud"),
    [TN_SHOW_LAYER] = N_("Layer alone"),
    [TN_SHOW_MASK] = N_("Mask alone"),
    [TN_SHOW_TINTED_MASK] = N_("Mask on the material"),
    [TN_SHOW_DENSITY] = N_("Density"),
    [TN_SHOW_CHANNEL + 0] = N_("Red channel"),
    [TN_SHOW_CHANNEL + 1] = N_("Green channel"),
    [TN_SHOW_CHANNEL + 2] = N_("Blue channel"),
    [TN_SHOW_CHANNEL + 3] = N_("Alpha channel"),
    [TN_SHOW_MAP + TN_OUTPUT_HEIGHT] = N_("Height"),
    [TN_SHOW_MAP + TN_OUTPUT_COLOR] = N_("Color"),
};

const char *tn_show_label(int show)
{
    return _(LABELS[show] ? LABELS[show] : tn_map_kind(show - TN_SHOW_MAP)->label);
}

static void add(TnViewList *views, int first, int last)
{
    for (int show = first; show <= last; show++)
        views->shows[views->count++] = show;
}

static void add_maps(TnViewList *views, const TnSettings *settings)
{
    bool has_cells = settings && tn_settings_cell_layer(settings) >= 0;
    unsigned lacking = TN_NEEDS_FOUR_NOISES | TN_NEEDS_CURL | (has_cells ? 0 : TN_NEEDS_CELLS);
    for (int output = 0; output < TN_OUTPUT_COUNT; output++) {
        const TnMapKind *kind = tn_map_kind(output);
        if (kind->channels > 0 && !(kind->needs & lacking))
            add(views, TN_SHOW_MAP + output, TN_SHOW_MAP + output);
    }
}

TnViewList tn_view_list(const TnRecipe *recipe, const TnSettings *settings, bool material,
                        bool has_slices)
{
    TnViewList views = {0};
    int output = (int)tn_recipe_get(recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT));
    unsigned needs = tn_map_kind(output)->needs;
    bool four = needs & TN_NEEDS_FOUR_NOISES;
    if (four || !material)
        add(&views, TN_SHOW_RESULT, TN_SHOW_RESULT);
    if (!four)
        add(&views, TN_SHOW_LIT, TN_SHOW_PLANE);
    if (has_slices)
        add(&views, TN_SHOW_CLOUD, TN_SHOW_CLOUD);
    if (!tn_recipe_is_plain(recipe))
        add(&views, TN_SHOW_LAYER, TN_SHOW_TINTED_MASK);
    if (four)
        add(&views, TN_SHOW_DENSITY, TN_SHOW_MAP - 1);
    else
        add_maps(&views, settings);
    return views;
}

bool tn_view_list_has(const TnViewList *views, int show)
{
    for (int i = 0; i < views->count; i++)
        if (views->shows[i] == show)
            return true;
    return false;
}
