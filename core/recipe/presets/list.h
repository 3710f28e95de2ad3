/* The built-in presets, in the gallery's order. To add one, put NAME.tilenoise in this folder and
 * a row here: the build reads the names from these rows, and xgettext the titles. A title is the
 * same as its file's first comment. A released preset never changes. */
#ifndef TN_PRESET_LIST_H
#define TN_PRESET_LIST_H

#include <glib/gi18n-lib.h>

typedef struct {
    const char *name, *title;
} TnBuiltIn;

/* clang-format off */
static const TnBuiltIn tn_built_ins[] = {
    {"cobblestone", N_("Cobblestone")},
    {"flagstones", N_("Flagstones")},
    {"brick-wall", N_("Brick wall")},
    {"pebbles", N_("Pebbles")},
    {"hex-tiles", N_("Hexagonal tiles")},
    {"stained-glass", N_("Stained glass")},
    {"dry-mud", N_("Dry mud")},
    {"rock", N_("Rock")},
    {"granite", N_("Granite")},
    {"marble", N_("Marble")},
    {"malachite", N_("Malachite")},
    {"stucco", N_("Stucco")},
    {"sand-dunes", N_("Sand dunes")},
    {"mountain-ridges", N_("Mountain ridges")},
    {"islands", N_("Islands")},
    {"contour-bands", N_("Contour bands")},
    {"ice", N_("Ice")},
    {"water", N_("Water")},
    {"caustics", N_("Caustics")},
    {"lava", N_("Lava")},
    {"clouds", N_("Clouds")},
    {"nebula", N_("Nebula")},
    {"wood-grain", N_("Wood grain")},
    {"tree-bark", N_("Tree bark")},
    {"leather", N_("Leather")},
    {"reptile-scales", N_("Reptile scales")},
    {"giraffe", N_("Giraffe")},
    {"honeycomb", N_("Honeycomb")},
    {"biological-cells", N_("Biological cells")},
    {"coral", N_("Coral")},
    {"camouflage", N_("Camouflage")},
    {"hammered-metal", N_("Hammered metal")},
    {"brushed-metal", N_("Brushed metal")},
    {"damascus-steel", N_("Damascus steel")},
    {"rust", N_("Rust")},
    {"crumpled-paper", N_("Crumpled paper")},
    {"plasma", N_("Plasma")},
    {"flow-map", N_("Flow map")},
    {"cloud-shape", N_("Cloud shape")},
    {"cloud-detail", N_("Cloud detail")},
    {"fog", N_("Fog")},
    {"curl-field", N_("Curl field")},
};
/* clang-format on */

#endif
