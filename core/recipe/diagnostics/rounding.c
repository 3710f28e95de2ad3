/* Warns of a slanted pattern that is finer than was asked, or out of square, so that it tiles. */
#include "core/recipe/diagnostics/rounding.h"

#include "core/noise/rotation.h"
#include "core/recipe/diagnostics/messages.h"
#include "core/recipe/error.h"
#include "core/recipe/resolve/fill.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* True if it has far more cells than were asked for, and asking for fewer would change nothing. */
static bool is_at_fewest(const TnNoise *noise, const TnFrame *frame, double count)
{
    TnNoise coarser = *noise;

    coarser.frequency /= 2;
    return count > 1.25 * noise->frequency && tn_rounding(&coarser, frame).counts[0] >= count;
}

void tn_warn_of_rounding(const TnRecipe *recipe, const TnSettings *settings, const TnFrame *frame,
                         GPtrArray *warnings)
{
    for (int i = 0; i < settings->layer_count; i++) {
        const TnNoise *noise = &settings->layers[i].noise;
        if ((noise->type != TN_TYPE_TILES && noise->type != TN_TYPE_WEAVE) || !noise->tile ||
            remainder(noise->angle, 90) == 0 || !tn_layer_has_noise(&settings->layers[i]) ||
            settings->projection != TN_PROJECTION_FLAT)
            continue;
        const TnRounding used = tn_rounding(noise, frame);
        g_autoptr(GError) warning = NULL;
        if (sin(used.slant * G_PI / 180) > TN_SLIGHT_SLANT)
            tn_refuse(&warning,
                      _("To tile, its corners are %.0f° out of square. A higher frequency fits "
                        "better."),
                      used.slant);
        else if (is_at_fewest(noise, frame, used.counts[0]))
            tn_refuse(&warning,
                      _("To tile at this angle, it has %.3g cells across and not %.3g. No fewer "
                        "fit."),
                      used.counts[0], noise->frequency);
        if (!warning)
            continue;
        tn_prefix_section(recipe, tn_section_of_layer(recipe, settings, i), &warning);
        g_ptr_array_add(warnings, g_strdup(warning->message));
    }
}
