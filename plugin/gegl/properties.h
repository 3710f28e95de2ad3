/* The operation's properties, most of them made from the settings table.
 *
 * GIMP builds its dialog from them, in the order of their ids, and sets every one, touched or not.
 * So a setting's property is silent while it has its default. A silent control would show one value
 * while the recipe gives another, so it is hidden behind a check box, "follow-KEY". */
#ifndef TN_GEGL_PROPERTIES_H
#define TN_GEGL_PROPERTIES_H

#include "core/recipe/schema/table.h"

#include <gegl-plugin.h>

enum {
    TN_PROPERTY_PRESET = 1,
    TN_PROPERTY_RECIPE,
    TN_PROPERTY_PRESET_TEXT,  /* of a user's own preset, so that an XCF does not need its file */
    TN_PROPERTY_RECIPE_ERROR, /* the error again, while it is the fault of those */
    TN_PROPERTY_MAP,          /* "output" by another name, since GIMP takes that one for a pad */
    TN_PROPERTY_WIDTH,
    TN_PROPERTY_HEIGHT,
    TN_PROPERTY_LINEAR,
    TN_PROPERTY_PAGE,
    TN_PROPERTY_SETTINGS,
    /* The operation sets the rest. An error's box lies below its cause, and so never moves it. */
    TN_PROPERTY_HAS_RECIPE = TN_PROPERTY_SETTINGS + 2 * TN_MAX_SETTINGS,
    TN_PROPERTY_LAYERED,
    TN_PROPERTY_SEEDED,
    TN_PROPERTY_REFUSED,
    TN_PROPERTY_RECIPE_REFUSED,
    TN_PROPERTY_ERROR,
    TN_PROPERTY_END,
};

/* The ids for a row of the settings table. */
static inline int tn_follow_property(int row)
{
    return TN_PROPERTY_SETTINGS + 2 * row;
}

static inline int tn_setting_property(int row)
{
    return tn_follow_property(row) + 1;
}

void tn_properties_install(GObjectClass *class);

/* The id under which a property's value is kept. */
int tn_property_home(int id);

/* NULL if the id is not in use. */
GParamSpec *tn_property(int id);

/* Whether the property's default lies outside the setting's range, and means "automatic". */
bool tn_property_has_automatic(const TnSetting *setting);

#endif
