#include "ui/script.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* Script-Fu reads at most 1023 bytes of a literal. */
enum { LITERAL_BYTES = 1000 };

#define LATEST_IMAGE "(image (vector-ref (cadr (gimp-image-list)) 0))"
#define ACTIVE_DRAWABLE "(car (gimp-image-get-active-drawable image))"
#define IMAGE_SIZE "(car (gimp-image-width image)) (car (gimp-image-height image))"
/* In batch mode there is no display to open. */
#define SHOW_STACK "(catch #f (gimp-display-new stack)) stack"

/* A recipe's text has no quotes or backslashes to escape. */
static char *quote(const TnRecipe *recipe)
{
    g_autofree char *text = tn_recipe_to_text(recipe, " ");
    size_t length = strlen(text);
    if (length <= LITERAL_BYTES)
        return g_strdup_printf("\"%s\"", text);
    GString *joined = g_string_new("(string-append");
    for (size_t start = 0; start < length; start += LITERAL_BYTES)
        g_string_append_printf(joined, " \"%.*s\"", LITERAL_BYTES, text + start);
    return g_string_free(g_string_append_c(joined, ')'), FALSE);
}

static char *quote_name(const char *name)
{
    GString *literal = g_string_new("\"");
    for (const char *c = name; *c; c++)
        g_string_append_printf(literal, strchr("\"\\", *c) ? "\\%c" : "%c", *c);
    return g_string_free(g_string_append_c(literal, '"'), FALSE);
}

static char *fill(const char *drawable, const char *preparation, const char *procedure,
                  const char *recipe)
{
    return g_strdup_printf("(let* (" LATEST_IMAGE " (drawable %s)) (gimp-image-undo-group-start "
                           "image) %s(%s RUN-NONINTERACTIVE image drawable %s) "
                           "(gimp-image-undo-group-end image) (gimp-displays-flush))",
                           drawable, preparation, procedure, recipe);
}

static char *new_layer(const char *recipe)
{
    g_autofree char *name = quote_name(_("Noise"));
    g_autofree char *layer = g_strdup_printf("(car (gimp-layer-new image " IMAGE_SIZE
                                             " (if (= (car (gimp-image-base-type image)) GRAY) "
                                             "GRAYA-IMAGE RGBA-IMAGE) %s 100 LAYER-MODE-NORMAL))",
                                             name);
    return fill(layer, "(gimp-image-insert-layer image drawable 0 -1) ", "plug-in-tilenoise",
                recipe);
}

static char *new_channel(const char *recipe)
{
    g_autofree char *name = quote_name(_("Noise"));
    g_autofree char *channel =
        g_strdup_printf("(car (gimp-channel-new image " IMAGE_SIZE " %s 50 '(0 0 0)))", name);
    return fill(channel, "(gimp-image-insert-channel image drawable 0 0) ", "plug-in-tilenoise",
                recipe);
}

static char *volume(const TnRequest *request, const char *recipe)
{
    return g_strdup_printf("(let* ((stack (car (plug-in-tilenoise-slices RUN-NONINTERACTIVE "
                           "%d %d %d %d %s)))) " SHOW_STACK ")",
                           request->volume_width, request->volume_height, request->volume_depth,
                           request->volume_bits, recipe);
}

static char *animation(const TnRequest *request, const TnCanvas *canvas, const char *recipe)
{
    g_autofree char *pattern = quote_name(_("Frame %d"));
    g_auto(GStrv) around_number = g_strsplit(pattern, "%d", 2);
    g_autofree char *name = g_strjoinv("\" (number->string n) \"", around_number);
    return g_strdup_printf(
        "(let* ((frames %d) (stack (car (plug-in-tilenoise-slices RUN-NONINTERACTIVE %d %d frames "
        "8 %s))) (layers (cadr (gimp-image-get-layers stack)))) (do ((n 1 (+ n 1))) ((> n frames)) "
        "(gimp-item-set-name (vector-ref layers (- frames n)) (string-append %s "
        "\" (%dms) (replace)\"))) " SHOW_STACK ")",
        request->frames, canvas->image_width, canvas->image_height, recipe, name,
        (int)lround(1000.0 / request->frame_rate));
}

char *tn_script_for(const TnRequest *request, const TnCanvas *canvas)
{
    g_autofree char *recipe = quote(request->recipe);
    switch (request->into) {
    case TN_INTO_LAYER:
        return new_layer(recipe);
    case TN_INTO_CHANNEL:
        return new_channel(recipe);
    case TN_INTO_MATERIAL:
        return fill(ACTIVE_DRAWABLE, "", "plug-in-tilenoise-material", recipe);
    case TN_INTO_VOLUME:
        return volume(request, recipe);
    case TN_INTO_ANIMATION:
        return animation(request, canvas, recipe);
    default:
        return fill(ACTIVE_DRAWABLE, "", "plug-in-tilenoise", recipe);
    }
}
