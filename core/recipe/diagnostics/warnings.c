/* A flat picture's cause is found by trial: it is the setting whose change brings the picture
 * back. */
#include "core/recipe/diagnostics/warnings.h"

#include "core/recipe/diagnostics/flatness.h"
#include "core/recipe/diagnostics/messages.h"
#include "core/recipe/resolve/fill.h"
#include "core/recipe/schema/relevance.h"

#include <glib/gi18n-lib.h>

/* Each is a small render. */
enum { MOST_TRIALS = 16 };

/* A picture with fewer can be flat by chance. */
enum { LEAST_PIXELS = 64 };

typedef struct {
    const TnRecipe *recipe;
    TnDestination destination;
    const TnFrame *frame;
    int trials;
} Inquiry;

static bool is_cured_by(Inquiry *inquiry, int section, const TnSetting *setting, const char *value)
{
    g_autoptr(TnRecipe) changed = tn_recipe_copy(inquiry->recipe);
    g_autoptr(TnSettings) settings = g_new(TnSettings, 1);

    if (value)
        tn_recipe_set_text(changed, section, setting, value, NULL);
    else
        tn_recipe_unset(changed, section, setting);
    return tn_recipe_resolve(changed, inquiry->destination, settings, NULL) &&
           inquiry->trials++ < MOST_TRIALS && !tn_is_flat(settings, inquiry->frame);
}

static char *blame(const Inquiry *inquiry, int section, const char *key, const char *format)
{
    g_autofree char *pair = tn_mention_pair(inquiry->recipe, section, key);
    g_autoptr(GString) text = g_string_new(_(format));
    g_autoptr(GError) cause = NULL;

    g_string_replace(text, "%s", pair, 1);
    tn_refuse(&cause, "%s", text->str);
    tn_prefix_section(inquiry->recipe,
                      tn_section_for(inquiry->recipe, section, tn_setting_find(key)), &cause);
    return g_strdup(cause->message);
}

static char *find_known_cause(Inquiry *inquiry, int section)
{
    static const struct {
        const char *key, *cure, *cause;
    } known[] = {
        {"relief", "0.05", N_("%s leaves no slopes. Raise it.")},
        {"z", "0.0437",
         N_("The slice at %s lies in a joint between cells. Move it a little, or make the noise "
            "still.")},
        {"combine", "f1",
         N_("With %s, the sum lies outside the range that the type can use. Change the amounts.")},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        const TnSetting *setting = tn_setting_find(known[i].key);
        const bool is_suspect =
            setting->kind != TN_KIND_CHOICE ||
            tn_recipe_get(inquiry->recipe, section, setting) == TN_COMBINE_CUSTOM;
        if (is_suspect &&
            tn_recipe_applies(inquiry->recipe, inquiry->destination, section, setting) &&
            is_cured_by(inquiry, section, setting, known[i].cure))
            return blame(inquiry, section, known[i].key, known[i].cause);
    }
    return NULL;
}

/* The rows run from what a noise is to how it is shown, and the later are the likelier. */
static char *find_key_at_fault(Inquiry *inquiry, bool from_preset)
{
    int count = 0;
    const TnSetting *table = tn_settings_table(&count);

    for (int section = inquiry->recipe->count - 1; section >= TN_WHOLE_RECIPE; section--) {
        for (int row = count - 1; row >= 0 && inquiry->trials < MOST_TRIALS; row--) {
            const TnSlot *slot = tn_slot(inquiry->recipe, section, &table[row]);
            if (slot->is_set && slot->from_preset == from_preset &&
                &table[row] != tn_setting_find("output") &&
                is_cured_by(inquiry, section, &table[row], NULL))
                return blame(inquiry, section, table[row].key, N_("The likely cause is %s."));
        }
    }
    return NULL;
}

static char *find_cause(Inquiry *inquiry, unsigned wanted, unsigned given)
{
    static const struct {
        TnNeeds need;
        const char *key;
    } makers[] = {{TN_NEEDS_HEIGHT, "height"},
                  {TN_NEEDS_GLOW, "glow"},
                  {TN_NEEDS_COLOR, "gradient"},
                  {TN_NEEDS_ROUGHNESS, "roughness"},
                  {TN_NEEDS_METALLIC, "metallic"}};

    for (size_t i = 0; i < G_N_ELEMENTS(makers); i++) {
        if (wanted & ~given & makers[i].need) {
            g_autofree char *key =
                tn_mention_key(inquiry->recipe, TN_WHOLE_RECIPE, tn_setting_find(makers[i].key));
            return g_strdup_printf(_("No enabled layer has this setting: %s."), key);
        }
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

static char *warn_of_flatness(Inquiry *inquiry)
{
    /* One roughness all over is common, and so is one metal. */
    const unsigned may_be_even = TN_NEEDS_ROUGHNESS | TN_NEEDS_METALLIC;
    g_autoptr(TnSettings) settings = g_new(TnSettings, 1);

    if (!tn_recipe_resolve(inquiry->recipe, inquiry->destination, settings, NULL))
        return NULL;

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
    const bool has_room = (int64_t)frame->width * frame->height >= LEAST_PIXELS;
    char *flat = has_room ? warn_of_flatness(&inquiry) : NULL;

    for (guint i = 0; i < recipe->remarks->len; i++)
        g_ptr_array_add(warnings, g_strdup(recipe->remarks->pdata[i]));
    if (flat)
        g_ptr_array_add(warnings, flat);
    g_ptr_array_add(warnings, NULL);
    return (char **)g_ptr_array_free(warnings, FALSE);
}
