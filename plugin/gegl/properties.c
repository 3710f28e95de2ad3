#include "plugin/gegl/properties.h"

#include "core/recipe/recipe.h"
#include "plugin/gegl/enums.h"

#include <glib/gi18n-lib.h>

#define FLAGS (G_PARAM_READWRITE | GEGL_PARAM_PAD_INPUT)

enum { LONGEST_SIDE = 524288 };

static GParamSpec *properties[TN_PROPERTY_END];

GParamSpec *tn_property(int id)
{
    return properties[id];
}

int tn_property_home(int id)
{
    if (id != TN_PROPERTY_MAP)
        return id;
    return tn_setting_property((int)(TN_SETTING(OUTPUT) - tn_settings_table(NULL)));
}

bool tn_property_has_automatic(const TnSetting *setting)
{
    /* XCF files hold roundness as a plain number, whose default must stay. */
    return setting->derived_text && setting->kind != TN_KIND_SEED &&
           setting->kind != TN_KIND_BOOLEAN && setting != TN_SETTING(ROUNDNESS);
}

static void set_key(GParamSpec *property, const char *key, const char *value)
{
    gegl_param_spec_set_property_key(property, key, value);
}

/* GIMP 3 hides every property from scripts if one is a plain GLib enum. */
static GParamSpec *choice_new(const char *key, const char *label, const char *help, int start)
{
    return gegl_param_spec_enum(key, label, help, tn_enum_type(key), start, FLAGS);
}

static GParamSpec *number_new(const TnSetting *setting, const char *label, const char *help,
                              double start)
{
    double least = MIN(setting->min, start);
    if (setting->kind == TN_KIND_WHOLE)
        return gegl_param_spec_int(setting->key, label, help, (int)least, (int)setting->max,
                                   (int)start, (int)setting->slider_min, (int)setting->slider_max,
                                   1, FLAGS);

    /* An XCF gives a value back as a float, which may lie just past the limit. */
    GParamSpec *property = gegl_param_spec_double(
        setting->key, label, help, MIN(least, (float)least), MAX(setting->max, (float)setting->max),
        start, setting->slider_min, setting->slider_max, setting->logarithmic ? 3 : 1, FLAGS);
    double range = setting->slider_max - setting->slider_min;
    double step = range > 16 ? 1 : range > 0.1 ? 0.01 : 0.001;
    gegl_param_spec_double_set_steps(GEGL_PARAM_SPEC_DOUBLE(property), step, 10 * step);
    gegl_param_spec_double_set_digits(GEGL_PARAM_SPEC_DOUBLE(property), 3);
    return property;
}

static GParamSpec *setting_new(const TnSetting *setting, const char *label)
{
    const char *help = _(setting->help);
    if (tn_setting_is_compound(setting)) {
        /* "height" is the tile's. */
        const char *name = g_str_equal(setting->key, "height") ? "layer-height" : setting->key;
        return g_param_spec_string(name, label, help, "", FLAGS);
    }

    g_autoptr(TnRecipe) empty = tn_recipe_new();
    double start = tn_recipe_get(empty, TN_WHOLE_RECIPE, setting);
    bool automatic = tn_property_has_automatic(setting);
    switch (setting->kind) {
    case TN_KIND_SEED:
        return gegl_param_spec_seed(setting->key, label, help, FLAGS);
    case TN_KIND_BOOLEAN:
        return g_param_spec_boolean(setting->key, label, help, start != 0, FLAGS);
    case TN_KIND_CHOICE:
        return choice_new(setting->key, label, help, automatic ? TN_AUTOMATIC_CHOICE : (int)start);
    default:
        return number_new(setting, label, help, automatic ? ceil(setting->min) - 1 : start);
    }
}

static GParamSpec *follow_new(const char *name, const char *label)
{
    /* Translators: %s is a setting, such as Frequency. */
    g_autofree char *automatic = g_strdup_printf(_("%s: automatic"), label);
    g_autofree char *from_recipe = g_strdup_printf(_("%s: as in the recipe"), label);
    GParamSpec *follow =
        g_param_spec_boolean(name, automatic, _("Turn this off to choose the value"), TRUE, FLAGS);
    set_key(follow, "automatic", automatic);
    set_key(follow, "from-recipe", from_recipe);
    set_key(follow, "label", "[has-recipe : from-recipe, 1 : automatic]");
    return follow;
}

/* The conditions are in GIMP's little language for such keys. */
static void add_setting(const TnSetting *setting, int row)
{
    g_autofree char *label = tn_plain_label(setting->label);
    GParamSpec *property = properties[tn_setting_property(row)] = setting_new(setting, label);

    /* A recipe with layers has only the picture's settings, which fit one page. */
    g_autofree char *on_page = g_strdup_printf(
        "(%s page {%s})", setting->scope == TN_SCOPE_PICTURE ? "layered |" : "!layered &",
        tn_enum_word("page", setting->category));
    /* An empty text and the word "Automatic" contradict nothing. */
    if (tn_setting_is_compound(setting) ||
        (setting->kind == TN_KIND_CHOICE && tn_property_has_automatic(setting))) {
        set_key(property, "visible", on_page);
        return;
    }

    g_autofree char *name = g_strconcat("follow-", setting->key, NULL);
    GParamSpec *follow = properties[tn_follow_property(row)] = follow_new(name, label);
    const char *needs_box = setting->derived_text           ? "1"
                            : setting->kind == TN_KIND_SEED ? "seeded"
                                                            : "has-recipe";
    /* What overrides a recipe stays in sight on every page. */
    g_autofree char *in_sight = g_strdup_printf("(%s | (has-recipe & !%s))", on_page, name);
    g_autofree char *box = g_strdup_printf("%s & %s", in_sight, needs_box);
    g_autofree char *control = g_strdup_printf("%s & !(%s & %s)", in_sight, needs_box, name);
    set_key(follow, "visible", box);
    set_key(property, "visible", control);
}

/* GIMP's dialog hides these, and fills them in. */
static GParamSpec *side_new(const char *name, const char *label, const char *axis)
{
    GParamSpec *side =
        g_param_spec_int(name, label, _("The size of the tile, in pixels. 0 fills the layer."), 0,
                         LONGEST_SIDE, 0, FLAGS);
    set_key(side, "role", "output-extent");
    set_key(side, "unit", "pixel-distance");
    set_key(side, "axis", axis);
    return side;
}

/* A fact for the conditions, which cannot look at a text. */
static GParamSpec *fact_new(const char *name)
{
    GParamSpec *fact = g_param_spec_boolean(name, name, _("The filter sets this"), FALSE, FLAGS);
    set_key(fact, "visible", "0");
    return fact;
}

static GParamSpec *error_new(const char *name, const char *condition)
{
    GParamSpec *error = g_param_spec_string(name, _("Cannot render"),
                                            _("Why the settings were refused"), "", FLAGS);
    set_key(error, "error", "true");
    set_key(error, "visible", condition);
    return error;
}

void tn_properties_install(GObjectClass *class)
{
    properties[TN_PROPERTY_PRESET] =
        choice_new("preset", _("Start from"), _("A preset of Tilenoise"), TN_NO_PRESET);
    /* GIMP scrolls the controls, so the last may be out of sight. */
    set_key(properties[TN_PROPERTY_PRESET], "usual", _("Start from"));
    set_key(properties[TN_PROPERTY_PRESET], "warning", _("Cannot render: see below"));
    set_key(properties[TN_PROPERTY_PRESET], "label",
            "[refused & !recipe-refused : warning, 1 : usual]");
    properties[TN_PROPERTY_RECIPE] = g_param_spec_string(
        "recipe", _("Recipe"), _("A whole recipe, or changes to the preset, such as scale=2"), "",
        FLAGS);
    properties[TN_PROPERTY_PRESET_TEXT] =
        g_param_spec_string("preset-text", "preset-text", _("The filter sets this"), "", FLAGS);
    set_key(properties[TN_PROPERTY_PRESET_TEXT], "visible", "0");
    properties[TN_PROPERTY_RECIPE_ERROR] = error_new("recipe-error", "recipe-refused");
    properties[TN_PROPERTY_WIDTH] = side_new("width", _("Width"), "x");
    properties[TN_PROPERTY_HEIGHT] = side_new("height", _("Height"), "y");
    properties[TN_PROPERTY_LINEAR] = g_param_spec_boolean(
        "linear", _("Data as linear light"),
        _("Give data as linear light, even where the layer is not linear"), FALSE, FLAGS);
    properties[TN_PROPERTY_PAGE] = choice_new(
        "page", _("Show settings"), _("Which settings to show; all of them act"), TN_CATEGORY_MAIN);
    set_key(properties[TN_PROPERTY_PAGE], "visible", "!layered");

    int count = 0;
    const TnSetting *table = tn_settings_table(&count);
    for (int row = 0; row < count; row++)
        add_setting(&table[row], row);

    GParamSpec *output = properties[tn_property_home(TN_PROPERTY_MAP)];
    properties[TN_PROPERTY_MAP] =
        gegl_param_spec_enum("map", g_param_spec_get_nick(output), g_param_spec_get_blurb(output),
                             output->value_type, TN_AUTOMATIC_CHOICE, FLAGS);

    properties[TN_PROPERTY_HAS_RECIPE] = fact_new("has-recipe");
    properties[TN_PROPERTY_LAYERED] = fact_new("layered");
    properties[TN_PROPERTY_SEEDED] = fact_new("seeded");
    properties[TN_PROPERTY_REFUSED] = fact_new("refused");
    properties[TN_PROPERTY_RECIPE_REFUSED] = fact_new("recipe-refused");
    properties[TN_PROPERTY_ERROR] = error_new("error", "refused & !recipe-refused");

    for (int id = 1; id < TN_PROPERTY_END; id++)
        if (properties[id])
            g_object_class_install_property(class, id, properties[id]);
}
