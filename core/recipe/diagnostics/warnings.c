/* A flat picture's cause is found by trial: it is the setting whose change brings the picture
 * back. */
#include "core/recipe/diagnostics/warnings.h"

#include "core/recipe/diagnostics/flatness.h"
#include "core/recipe/diagnostics/idle-layers.h"
#include "core/recipe/diagnostics/messages.h"
#include "core/recipe/diagnostics/rounding.h"
#include "core/recipe/resolve/fill.h"
#include "core/recipe/schema/relevance.h"
#include "core/surface/channels/channel.h"

#include <glib/gi18n-lib.h>

/* Each is a small render. */
enum { MAX_TRIALS = 16 };

/* A picture with fewer can be flat by chance. */
enum { MIN_PIXELS = 64 };

typedef struct {
    const TnRecipe *recipe;
    TnDestination destination;
    const TnFrame *frame;
    int trials;
} Inquiry;

static bool is_cured_by(Inquiry *inquiry, int section, const TnSetting *setting, const char *value)
{
    g_autoptr(TnRecipe) changed = tn_recipe_copy(inquiry->recipe);

    if (value)
        tn_recipe_set_text(changed, section, setting, value, NULL);
    else
        tn_recipe_unset(changed, section, setting);
    g_autoptr(TnSettings) settings = tn_recipe_resolve(changed, inquiry->destination, NULL);
    return settings && inquiry->trials++ < MAX_TRIALS && !tn_is_flat(settings, inquiry->frame);
}

static char *name_cause(const Inquiry *inquiry, int section, const TnSetting *setting,
                        const char *format)
{
    g_autofree char *pair = tn_describe_pair(inquiry->recipe, section, setting);
    g_autoptr(GString) text = g_string_new(_(format));
    g_autoptr(GError) cause = NULL;

    g_string_replace(text, "%s", pair, 1);
    tn_refuse(&cause, "%s", text->str);
    tn_prefix_section(inquiry->recipe, tn_section_for(inquiry->recipe, section, setting), &cause);
    return g_strdup(cause->message);
}

static char *find_known_cause(Inquiry *inquiry, int section)
{
    static const struct {
        int row;
        const char *cure, *cause;
    } known[] = {
        {TN_ROW_RELIEF, "0.05", N_("%s leaves no slopes. Raise it.")},
        {TN_ROW_Z, "0.0437",
         N_("The slice at %s lies in a joint between cells. Move it a little, or make the noise "
            "still.")},
        {TN_ROW_COMBINE, "f1",
         N_("With %s, the sum lies outside the range that the type can use. Change the amounts.")},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        const TnSetting *setting = &tn_settings_table(NULL)[known[i].row];
        const bool is_suspect =
            setting->kind != TN_KIND_CHOICE ||
            tn_recipe_get(inquiry->recipe, section, setting) == TN_COMBINE_CUSTOM;
        if (is_suspect &&
            tn_recipe_applies(inquiry->recipe, inquiry->destination, section, setting) &&
            is_cured_by(inquiry, section, setting, known[i].cure))
            return name_cause(inquiry, section, setting, known[i].cause);
    }
    return NULL;
}

/* The rows run from what a noise is to how it is shown, and the later are the likelier. */
static char *find_key_at_fault(Inquiry *inquiry, bool from_preset)
{
    int count = 0;
    const TnSetting *table = tn_settings_table(&count);

    for (int section = TN_NOISE_OF_CHANNEL(TN_MAX_CHANNELS - 1); section >= TN_WHOLE_RECIPE;
         section = section == TN_NOISE_OF_CHANNEL(0) ? inquiry->recipe->count - 1 : section - 1) {
        for (int row = count - 1; row >= 0 && inquiry->trials < MAX_TRIALS; row--) {
            const TnSlot *slot = tn_slot(inquiry->recipe, section, &table[row]);
            if (slot->is_set && slot->from_preset == from_preset &&
                &table[row] != TN_SETTING(OUTPUT) &&
                is_cured_by(inquiry, section, &table[row], NULL))
                return name_cause(inquiry, section, &table[row], N_("The likely cause is %s."));
        }
    }
    return NULL;
}

/* The key that would have to be set for a map that needs `missing`, or NULL. */
static const TnSetting *key_that_sets(unsigned missing)
{
    for (int i = 0; i < TN_SURFACE_CHANNEL_COUNT; i++)
        if (missing & TN_NEEDS_CHANNEL(i) && !(missing & TN_NEEDS_HEIGHT))
            return tn_channel_setting(i);
    return missing & TN_NEEDS_HEIGHT  ? TN_SETTING(HEIGHT)
           : missing & TN_NEEDS_COLOR ? TN_SETTING(GRADIENT)
                                      : NULL;
}

static char *find_cause(Inquiry *inquiry, unsigned wanted, unsigned given)
{
    const TnSetting *missing = key_that_sets(wanted & ~given);

    if (missing) {
        g_autofree char *key = tn_describe_key(inquiry->recipe, TN_WHOLE_RECIPE, missing);
        return g_strdup_printf(_("No enabled layer has this setting: %s."), key);
    }

    char *cause = find_known_cause(inquiry, TN_WHOLE_RECIPE);
    cause = cause ? cause : find_key_at_fault(inquiry, false);
    return cause ? cause : find_key_at_fault(inquiry, true);
}

static bool has_any_pattern(const TnSettings *settings)
{
    for (int i = 0; i < settings->layer_count; i++) {
        const TnUse use = tn_use_of(settings, i, false);
        if (tn_if_pattern(&use))
            return true;
    }
    return false;
}

static char *warn_of_flatness(Inquiry *inquiry, const TnSettings *settings)
{
    /* One roughness all over is common, and so is one metal. */
    const unsigned may_be_even = TN_NEEDS_ROUGHNESS | TN_NEEDS_METALLIC;
    const unsigned wanted = tn_map_needs(&settings->map), given = tn_needs_met(settings);
    if ((wanted & ~(given & may_be_even)) == 0 || !has_any_pattern(settings) ||
        !tn_is_flat(settings, inquiry->frame))
        return NULL;
    g_autofree char *cause = find_cause(inquiry, wanted, given);
    return g_strjoin(" ", _("The picture is flat."), cause, NULL);
}

char **tn_recipe_warnings(const TnRecipe *recipe, TnDestination destination, const TnFrame *frame)
{
    GPtrArray *warnings = g_ptr_array_new();
    Inquiry inquiry = {recipe, destination, frame, 0};
    const bool has_room = (int64_t)frame->width * frame->height >= MIN_PIXELS;
    g_autoptr(TnSettings) settings = tn_recipe_resolve(recipe, destination, NULL);
    char *flat = settings && has_room ? warn_of_flatness(&inquiry, settings) : NULL;

    for (guint i = 0; i < recipe->remarks->len; i++)
        g_ptr_array_add(warnings, g_strdup(recipe->remarks->pdata[i]));
    if (settings) {
        tn_warn_of_idle_layers(recipe, settings, warnings);
        tn_warn_of_rounding(recipe, settings, frame, warnings);
    }
    if (flat)
        g_ptr_array_add(warnings, flat);
    g_ptr_array_add(warnings, NULL);
    return (char **)g_ptr_array_free(warnings, FALSE);
}
