/* The artist's own pixels, for layers of type=input: each reads the painting that has its name. */
#ifndef TN_INPUTS_H
#define TN_INPUTS_H

#include "core/surface/settings.h"

#include <glib.h>

/* An image's channels and layers. Call these on the main thread alone. The user can go on painting
 * while a dialog is open, so their answers change. All zero is fine, for no image. */
typedef struct {
    /* Their names, channels first. Free with g_strfreev(). */
    char **(*list)(void *data);
    /* Of the first that serves the layer `name`. False if none does. */
    bool (*measure)(void *data, const char *name, int *width, int *height);
    void (*read)(void *data, const char *name, int width, int height, uint16_t *values);
    /* Adds a channel, white where the image is selected and else black, for the next stroke. */
    bool (*add_channel)(void *data, const char *name, GError **error);
    /* Sends the next stroke to one that is there already. */
    void (*select)(void *data, const char *name);
    void *data;
} TnInputSource;

/* Whether a recipe's layer reads the painting of that name: "Rust mask" serves rust-mask. */
bool tn_painting_serves(const char *painting, const TnLayer *layer);
bool tn_painting_is_named(const char *painting, const char *name);

/* Refuses a painting that is missing or too large. It reads no pixels. */
bool tn_inputs_check(const TnInputSource *paintings, const TnSettings *settings, GError **error);

/* One 16-bit copy of each painting that has been asked for. To see new strokes, make a new one.
 * Any thread may take and drop references. */
typedef struct TnInputs TnInputs;

TnInputs *tn_inputs_new(const TnInputSource *paintings);
TnInputs *tn_inputs_ref(TnInputs *inputs);
void tn_inputs_unref(TnInputs *inputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnInputs, tn_inputs_unref)

/* Points the settings' input layers at their pixels, which last as long as `inputs`. On the main
 * thread alone. */
bool tn_inputs_bind(TnInputs *inputs, TnSettings *settings, GError **error);

#endif
