#include "core/export/targets.h"

#include <glib/gi18n-lib.h>

/* clang-format off */
static const TnTargetFile
    base_color = {"basecolor", {.output = TN_OUTPUT_COLOR}, 8},
    normal = {"normal", {.output = TN_OUTPUT_NORMAL}, 8},
    roughness = {"roughness", {.output = TN_OUTPUT_ROUGHNESS}, 8},
    metallic = {"metallic", {.output = TN_OUTPUT_METALLIC}, 8},
    occlusion = {"ao", {.output = TN_OUTPUT_OCCLUSION}, 8},
    height = {"height", {.output = TN_OUTPUT_HEIGHT}, 16},
    emission = {"emission", {.output = TN_OUTPUT_EMISSION}, 8},
    orm = {"orm", {TN_OUTPUT_PACK, {3, {{.output = TN_OUTPUT_OCCLUSION},
                                        {.output = TN_OUTPUT_ROUGHNESS},
                                        {.output = TN_OUTPUT_METALLIC}}}}, 8},
    mask = {"mask", {TN_OUTPUT_PACK, {4, {{.output = TN_OUTPUT_METALLIC},
                                          {.output = TN_OUTPUT_OCCLUSION},
                                          {.blank = true},
                                          {.output = TN_OUTPUT_ROUGHNESS, .inverted = true}}}}, 8};

static const TnTarget targets[] = {
    {"maps", N_("A file for each map"),
     {&base_color, &normal, &roughness, &metallic, &occlusion, &height, &emission},
     .follows_recipe = true},
    {"gltf", N_("glTF (Godot, Blender, three.js)"),
     {&base_color, &normal, &orm, &height, &emission}, .y_axis = TN_Y_UP, .has_gltf = true},
    {"unreal", N_("Unreal"), {&base_color, &normal, &orm, &height, &emission}, .y_axis = TN_Y_DOWN},
    {"unity", N_("Unity"), {&base_color, &normal, &mask, &height, &emission}, .y_axis = TN_Y_UP},
};
/* clang-format on */

const TnTarget *tn_targets(int *count)
{
    if (count)
        *count = G_N_ELEMENTS(targets);
    return targets;
}

const TnTarget *tn_target_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        if (g_ascii_strcasecmp(name, targets[i].name) == 0)
            return &targets[i];
    }
    return NULL;
}

char *tn_target_list(void)
{
    GString *list = g_string_new(targets[0].name);
    for (size_t i = 1; i < G_N_ELEMENTS(targets); i++)
        g_string_append_printf(list, ", %s", targets[i].name);
    return g_string_free(list, FALSE);
}
