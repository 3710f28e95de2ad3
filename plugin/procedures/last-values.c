#include "plugin/procedures/last-values.h"

#include "plugin/host/gimp-calls.h"

#include <glib/gi18n-lib.h>

#define FILE_NAME "tilenoiserc"
#define GROUP "last"

static const char *const intos[] = {
    [TN_INTO_DRAWABLE] = "drawable", [TN_INTO_LAYER] = "layer",   [TN_INTO_CHANNEL] = "channel",
    [TN_INTO_MATERIAL] = "material", [TN_INTO_VOLUME] = "volume", [TN_INTO_ANIMATION] = "animation",
};

static const struct {
    const char *key;
    size_t offset;
    int most;
} numbers[] = {
    {"volume-width", offsetof(TnRequest, volume_width), TN_MAX_STACK_SIDE},
    {"volume-height", offsetof(TnRequest, volume_height), TN_MAX_STACK_SIDE},
    {"volume-depth", offsetof(TnRequest, volume_depth), TN_MAX_DEPTH},
    {"volume-bits", offsetof(TnRequest, volume_bits), 32},
    {"animation-width", offsetof(TnRequest, animation_width), TN_MAX_STACK_SIDE},
    {"animation-height", offsetof(TnRequest, animation_height), TN_MAX_STACK_SIDE},
    {"frames", offsetof(TnRequest, frames), TN_MAX_DEPTH},
    {"frame-rate", offsetof(TnRequest, frame_rate), 1000},
};

TnRequest tn_last_values_load(void)
{
    TnRequest request = tn_request_default();
    g_autofree char *path = g_build_filename(gimp_directory(), FILE_NAME, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL))
        return request;

    g_autofree char *text = g_key_file_get_string(file, GROUP, "recipe", NULL);
    TnRecipe *recipe = text ? tn_recipe_parse(text, -1, NULL) : NULL;
    if (recipe) {
        tn_recipe_free(request.recipe);
        request.recipe = recipe;
    }

    g_autofree char *into = g_key_file_get_string(file, GROUP, "into", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(intos); i++) {
        if (g_strcmp0(into, intos[i]) == 0)
            request.into = (TnInto)i;
    }
    request.in_place = g_key_file_get_boolean(file, GROUP, "in-place", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        int value = g_key_file_get_integer(file, GROUP, numbers[i].key, NULL);
        if (value >= 1 && value <= numbers[i].most)
            G_STRUCT_MEMBER(int, &request, numbers[i].offset) = value;
    }
    return request;
}

void tn_last_values_save(const TnRequest *request)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autofree char *text = tn_recipe_to_text(request->recipe, " ");
    g_key_file_set_string(file, GROUP, "recipe", text);
    g_key_file_set_string(file, GROUP, "into", intos[request->into]);
    g_key_file_set_boolean(file, GROUP, "in-place", request->in_place);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        g_key_file_set_integer(file, GROUP, numbers[i].key,
                               G_STRUCT_MEMBER(int, request, numbers[i].offset));

    g_autofree char *path = g_build_filename(gimp_directory(), FILE_NAME, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_key_file_save_to_file(file, path, &error))
        g_message(_("The settings could not be kept for next time: %s"), error->message);
}
