/* Links between controls and dials, made and changed without typing a formula. A call that refuses
 * leaves the recipe as it was. */
#ifndef TN_DIAL_LINKS_H
#define TN_DIAL_LINKS_H

#include "core/recipe/model/dials.h"

enum { TN_MAX_LINK_VALUES = 8 };

/* One number or color of a setting. `part` counts them as they are written: a span and a tint have
 * two, and so has each point of a curve or a gradient. */
typedef struct {
    int layer;
    const TnSetting *setting;
    int part;
} TnControl;

typedef struct {
    char dial[TN_MAX_LAYER_NAME + 1];
    int count; /* 0 for a color dial */
    double values[TN_MAX_LINK_VALUES];
} TnLink;

/* False if the control follows no dial. */
bool tn_link_get(const TnRecipe *recipe, TnControl control, TnLink *link);
bool tn_link_set(TnRecipe *recipe, TnControl control, const TnLink *link, GError **error);

/* Makes the control follow the dial, which is made if there is none of that name. A number keeps
 * its value, and so does a color if the dial is new. */
bool tn_link_start(TnRecipe *recipe, TnControl control, const char *dial, GError **error);

/* The control keeps its present value. */
bool tn_link_end(TnRecipe *recipe, TnControl control, GError **error);

bool tn_control_is_color(TnControl control);

/* Its limits and its slider's range, as a setting with no key. */
TnSetting tn_control_limits(TnControl control);

/* As tn_recipe_set() and tn_recipe_set_compound(), but links last: a number changes at the dial's
 * present position, and a color moves its dial. They end only if points are added or removed. */
bool tn_set_keeping_links(TnRecipe *recipe, int layer, const TnSetting *setting, double value,
                          GError **error);
bool tn_set_compound_keeping_links(TnRecipe *recipe, int layer, const TnSetting *setting,
                                   const void *value, GError **error);

/* "Brick size" for "brick-size", translated if it is a built-in one. */
char *tn_dial_label(const char *name);

#endif
