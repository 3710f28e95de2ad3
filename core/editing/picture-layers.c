/* Writes those layers as text, and lays them on top of a recipe. */
#include "core/editing/picture-layers.h"

#include "core/editing/layer-edits.h"
#include "core/recipe/model/dials.h"
#include "core/recipe/model/layers.h"
#include "core/recipe/syntax/words.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The labels of the dials below, for translators. */
G_GNUC_UNUSED static const char *const DIAL_LABELS[] = {
    N_("Carve depth"),   N_("Carve bevel"),    N_("Carve profile"), N_("Emboss height"),
    N_("Emboss bevel"),  N_("Emboss profile"), N_("Scatter size"),  N_("Scatter amount"),
    N_("Scatter color"), N_("Depth"),          N_("Height scale"),  N_("Roughness"),
};

/* How deep a carving goes at the end of its dial, in widths. */
static const double FULL_DEPTH = 0.02;

#define BEVEL "(0.003,0.012,0.04)"

/* From a hollow through a straight slope to a rounded one. None is upright at either end. */
#define PROFILE(dial)                                                                              \
    "0:0,0.25:" dial "(0.08,0.25,0.44),0.5:" dial "(0.27,0.5,0.75),0.75:" dial "(0.57,0.75,0.94)," \
    "1:1"

/* These take the source and the height at full depth. */
#define CARVING                                                                                    \
    "dial:carve-depth=0.5 dial:carve-bevel=0.5 dial:carve-profile=0.5 %s [carving] source=%s "     \
    "height=0..carve-depth(0,-%s) gradient=0:#ffffff,0.3:#c8c4c0 color-blend=multiply "            \
    "chamfer=carve-bevel" BEVEL " curve=" PROFILE("carve-profile")
#define EMBOSSING                                                                                  \
    "dial:emboss-height=0.5 dial:emboss-bevel=0.5 dial:emboss-profile=0.5 %s [embossing] "         \
    "source=%s height=0..emboss-height(0,%s) gradient=0:#000000,1:#202020 color-blend=screen "     \
    "chamfer=emboss-bevel" BEVEL " curve=" PROFILE("emboss-profile")

/* This takes the picture and its colors. The second layer lets the stamps bridge what is beneath.
 */
#define SCATTERING                                                                                 \
    "dial:scatter-size=0.5 dial:scatter-amount=0.5 [scattered] type=scatter stamp=picture "        \
    "picture=%s frequency=scatter-size(18,11,7,4,3) fill=scatter-amount(0,0.55,1) "                \
    "stamp-size=scatter-amount(0.8,0.8,1.3) size-variation=0.4 angle-variation=1 "                 \
    "height-variation=0.5 tilt=0.5 mask=-self:mortar height=0..0.1 roughness=0.7 metallic=0 %s "   \
    "[draped] source=height blur=0.012 mask=-scattered:mortar height=0.14..1 "                     \
    "height-blend=replace opacity=0.85"
#define OWN_COLORS "color-by=self:color"
#define DIAL_COLOR                                                                                 \
    "dial:scatter-color=#8a7040 color-by=self:id gradient=0:#6e5630,1:#a68a52 "                    \
    "tint=#8a7040..scatter-color"

/* Blurred lightness gives the forms, and a little of the sharp one the grain. */
#define PHOTOGRAPH                                                                                 \
    "dial:depth=0.5 dial:height-scale=0.5 dial:roughness=0.75 relief=0.05 [photo] type=input "     \
    "picture=%s seamless=true color-by=self:color roughness=roughness(0.1,1)..roughness(0,0.9) "   \
    "height=depth(0.5,0.45)..depth(0.5,0.55) [forms] source=photo "                                \
    "blur=height-scale(0.001,0.004,0.02) height=depth(0,-0.45)..depth(0,0.45)"

static double rounded(double value)
{
    return round(value * 1e6) / 1e6;
}

static double whole_picture(const TnRecipe *recipe, const TnSetting *setting)
{
    return tn_recipe_get(recipe, TN_WHOLE_RECIPE, setting);
}

/* How far white stands above black, in widths. */
static double depth_of(const TnRecipe *recipe)
{
    return whole_picture(recipe, TN_SETTING(RELIEF)) / whole_picture(recipe, TN_SETTING(SCALE));
}

/* The heights that the recipe's ground keeps to. Only a group is sure to. */
static TnSpan ground_span(const TnRecipe *recipe)
{
    int ground = tn_recipe_main_layer(recipe);
    const TnSpan *span = tn_recipe_get_compound(recipe, ground, TN_SETTING(HEIGHT));
    return tn_recipe_layer_is_group(recipe, ground) && span->set ? *span : (TnSpan){true, 0, 1};
}

/* Each of the group's dials follows one of the same name outside, so the artist still has them. */
static TnRecipe *with_dials_outside(const TnRecipe *recipe, int group, GError **error)
{
    g_autoptr(GString) pairs = g_string_new(NULL);
    for (int i = 0; i < tn_recipe_dial_count(recipe, group); i++) {
        const TnDial *dial = tn_recipe_dial(recipe, group, i);
        g_autofree char *value = tn_dial_to_text(dial);
        g_string_append_printf(pairs, "dial:%s=%s %s.dial:%s=%s%s ", dial->name, value,
                               tn_recipe_layer_name(recipe, group), dial->name, dial->name,
                               dial->is_color ? "" : "(0,1)");
    }
    return tn_recipe_lay_over(recipe, pairs->str, error);
}

/* All of the recipe as one group, which keeps its own relief and so its look. */
static TnRecipe *grouped(const TnRecipe *old, GError **error)
{
    g_autoptr(TnRecipe) both = tn_recipe_copy(old);
    int group = tn_recipe_add_material(both, "ground", old, error);
    g_autoptr(TnRecipe) recipe = group < 0 ? NULL : with_dials_outside(both, group, error);
    if (!recipe)
        return NULL;
    tn_recipe_unset(recipe, TN_WHOLE_RECIPE, TN_SETTING(SCALE));
    tn_recipe_unset(recipe, TN_WHOLE_RECIPE, TN_SETTING(RELIEF));
    for (int beneath; (beneath = tn_recipe_layer_beside(recipe, group, false)) >= 0;) {
        if (!tn_recipe_delete_layer(recipe, beneath, error))
            return NULL;
        group = tn_recipe_n_layers(recipe) - 1;
    }
    tn_recipe_rename_layer(recipe, group, "ground", NULL);
    tn_recipe_set(recipe, group, TN_SETTING(VARIATION), 0, NULL);
    tn_recipe_unset(recipe, group, TN_SETTING(MATERIAL_SEED)); /* the recipe still has its own */
    return g_steal_pointer(&recipe);
}

static bool make_room(TnRecipe **recipe, bool above, GError **error)
{
    double depth = depth_of(*recipe);
    TnSpan span = ground_span(*recipe);
    double room = above ? 1 - MAX(span.from, span.to) : MIN(span.from, span.to);
    if (room * depth > 0.99 * FULL_DEPTH)
        return true;
    TnRecipe *roomy = grouped(*recipe, error);
    if (!roomy)
        return false;
    tn_recipe_free(*recipe);
    *recipe = roomy;
    double relief = MIN(depth + FULL_DEPTH, TN_SETTING(RELIEF)->max);
    room = rounded(FULL_DEPTH / relief);
    span = above ? (TnSpan){true, 0, rounded(1 - room)} : (TnSpan){true, room, 1};
    return tn_recipe_set(roomy, TN_WHOLE_RECIPE, TN_SETTING(RELIEF), rounded(relief), error) &&
           tn_recipe_set_compound(roomy, tn_recipe_n_layers(roomy) - 1, TN_SETTING(HEIGHT), &span,
                                  error);
}

static int add_text(TnRecipe *recipe, const char *text, GError **error)
{
    g_autoptr(TnRecipe) added = tn_recipe_parse(text, -1, error);
    return added ? tn_recipe_add_layers_of(recipe, added, error) : -1;
}

int tn_add_carving(TnRecipe **recipe, const char *picture, TnOutline outline, bool raised,
                   GError **error)
{
    if (!tn_layers_begin(*recipe, error) || !make_room(recipe, raised, error))
        return -1;
    g_autofree char *height = tn_number_to_text(rounded(MIN(FULL_DEPTH / depth_of(*recipe), 1)));
    g_autofree char *reader =
        g_strdup_printf("[outline] type=input picture=%s%s", picture,
                        outline == TN_OUTLINE_ALPHA ? " picture-channel=alpha" : "");
    const char *source = outline == TN_OUTLINE_DARK ? "-outline" : "outline";
    g_autofree char *text = g_strdup_printf(raised ? EMBOSSING : CARVING, reader, source, height);
    return add_text(*recipe, text, error);
}

int tn_add_scattering(TnRecipe *recipe, const char *picture, bool own_colors, GError **error)
{
    g_autofree char *text =
        g_strdup_printf(SCATTERING, picture, own_colors ? OWN_COLORS : DIAL_COLOR);
    int top = tn_layers_begin(recipe, error) ? add_text(recipe, text, error) : -1;
    return top < 0 ? -1 : top - 1;
}

bool tn_set_picture_stamp(TnRecipe *recipe, int layer, const char *picture, bool own_colors,
                          GError **error)
{
    const TnSetting *color_by = TN_SETTING(COLOR_BY);
    if (!tn_recipe_set(recipe, layer, TN_SETTING(STAMP), TN_STAMP_PICTURE, error) ||
        !tn_recipe_set_text(recipe, layer, TN_SETTING(PICTURE), picture, error))
        return false;
    const TnGradient *gradient = tn_recipe_get_compound(recipe, layer, TN_SETTING(GRADIENT));
    if (own_colors && !tn_recipe_is_plain(recipe) && gradient->count > 0)
        return tn_recipe_set_text(recipe, layer, color_by, "self:color", error);
    if (own_colors || !tn_layer_has_own_colors(recipe, layer))
        return true;
    tn_recipe_unset(recipe, layer, color_by);
    return gradient->count > 0 ||
           tn_recipe_set_text(recipe, layer, TN_SETTING(GRADIENT), "0:#8a7040", error);
}

TnRecipe *tn_recipe_of_photograph(const char *picture, GError **error)
{
    g_autofree char *text = g_strdup_printf(PHOTOGRAPH, picture);
    return tn_recipe_parse(text, -1, error);
}

char *tn_picture_of_layer(const TnRecipe *recipe, int layer)
{
    const TnSetting *picture = TN_SETTING(PICTURE);
    return tn_recipe_is_set(recipe, layer, picture)
               ? tn_recipe_get_text(recipe, layer, picture)
               : g_strdup(tn_recipe_layer_short_name(recipe, MAX(layer, 0)));
}
