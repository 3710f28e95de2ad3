/* The artist's own pictures, for type=input and stamp=picture. The command, the dialog and the
 * plug-in all bind them here, each from its own source. */
#ifndef TN_INPUTS_H
#define TN_INPUTS_H

#include "core/recipe/model/layers.h"

#include <glib.h>

/* Takes a picture's pixels from a source, and keeps what the layers read of them. */
typedef struct TnInputLoader TnInputLoader;

enum { TN_MAX_VARIANTS = 64 };

/* True for a stamp. The source then gives the whole picture, wherever it lies, and may begin again
 * for each variant. */
bool tn_input_loader_wants_variants(const TnInputLoader *loader);

/* Call this first. Neither side may be over TN_MAX_INPUT_SIDE. The picture starts transparent. */
bool tn_input_loader_begin(TnInputLoader *loader, int width, int height, GError **error);

/* Takes `count` pixels of RGBA. The first lies at (x, y), and each next one a step further. */
void tn_input_loader_put(TnInputLoader *loader, const uint16_t *rgba, int count, int x, int y,
                         int step_x, int step_y);

/* Where pictures come from. It is called on the main thread alone. All zero is a source of none. */
typedef struct {
    /* Refuses a layer whose `picture` is missing or too large. It reads no pixels. */
    bool (*check)(void *data, const TnLayer *layer, GError **error);
    bool (*load)(void *data, const char *picture, TnInputLoader *loader, GError **error);
    void *data;
    /* From 0 to 1, while a photograph is made seamless; or NULL. */
    void (*progress)(void *data, double fraction);
} TnInputSource;

/* Whether a name is the `picture` of a recipe: "Wet spot" and wet_spot are wet-spot. */
bool tn_picture_is_named(const char *name, const char *picture);

/* The pictures that the settings read, each once. Free with g_strfreev(). */
char **tn_input_pictures(const TnSettings *settings);

bool tn_inputs_check(const TnInputSource *source, const TnSettings *settings, GError **error);

/* One 16-bit copy of each picture that has been asked for. Any thread may take and drop references.
 */
typedef struct TnInputs TnInputs;

TnInputs *tn_inputs_new(const TnInputSource *source);
/* New inputs that load each picture again, and so see new strokes. What was made of a picture that
 * has not changed, such as its seamless form, is kept. */
TnInputs *tn_inputs_renew(const TnInputs *old);
TnInputs *tn_inputs_ref(TnInputs *inputs);
void tn_inputs_unref(TnInputs *inputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnInputs, tn_inputs_unref)

/* Points the settings' layers at their pictures, which last as long as `inputs`. This and the
 * calls below are for the main thread alone. */
bool tn_inputs_bind(TnInputs *inputs, TnSettings *settings, GError **error);

/* Whether the layer's picture is a dark shape on transparency, of which it reads next to nothing.
 */
bool tn_inputs_misses_shape(TnInputs *inputs, const TnLayer *layer);

/* A translated sentence for each such layer. Free with g_strfreev(). */
char **tn_inputs_warnings(TnInputs *inputs, const TnSettings *settings);

/* All that has been bound, compressed; NULL if nothing has. */
GBytes *tn_inputs_save(const TnInputs *inputs);

/* Inputs that bind what was saved, and nothing else. NULL if the bytes are damaged. */
TnInputs *tn_inputs_restore(GBytes *saved);

#endif
