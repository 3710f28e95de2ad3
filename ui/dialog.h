/* The Tileable Noise dialog: a request goes in, and a request comes out. It touches no image. */
#ifndef TN_DIALOG_H
#define TN_DIALOG_H

#include "core/recipe/recipe.h"

typedef enum {
    TN_INTO_DRAWABLE,
    TN_INTO_LAYER,
    TN_INTO_CHANNEL,
    TN_INTO_MATERIAL,
    TN_INTO_VOLUME,
    TN_INTO_ANIMATION,
} TnInto;

/* The largest stack of layers that is made in GIMP. */
enum { TN_MAX_LAYERS = 2048, TN_MAX_LAYER_VOXELS = 1 << 30 };

typedef struct {
    TnRecipe *recipe; /* owned; the dialog replaces it */
    TnInto into;
    int volume_width, volume_height, volume_depth;
    int volume_bits;
    int frames, frame_rate; /* an animation is RGB or gray at 8 bits, and the image's size */
} TnRequest;

/* What the dialog must know of the image, to show what OK will render. */
typedef struct {
    int drawable_width, drawable_height; /* the tile for TN_INTO_DRAWABLE */
    int image_width, image_height;       /* the tile for a layer, channel, material or animation */
    bool drawable_is_gray;               /* a gray layer, a mask or a channel */
    bool image_is_gray;
    bool image_is_float;
    const char *drawable_problem; /* why the drawable cannot be rendered into, or NULL */
} TnCanvas;

/* Everything at its default, with a new, empty recipe. */
TnRequest tn_request_default(void);

/* True for OK, and then the recipe resolves for its destination. Cancel leaves `request` alone. */
bool tn_dialog_run(const TnCanvas *canvas, TnRequest *request);

#endif
