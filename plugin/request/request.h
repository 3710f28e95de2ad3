/* What is to be rendered in GIMP and where, and what follows from that destination. The dialog and
 * the procedures both fill in a request, and tn_request_check() is the one judge of it. */
#ifndef TN_REQUEST_H
#define TN_REQUEST_H

#include "core/export/export.h"
#include "core/inputs/inputs.h"
#include "core/recipe/recipe.h"
#include "plugin/request/export-choices.h"
#include "plugin/request/input-choices.h"

typedef enum {
    TN_INTO_DRAWABLE,
    TN_INTO_LAYER,
    TN_INTO_CHANNEL,
    TN_INTO_MATERIAL,
    TN_INTO_VOLUME,
    TN_INTO_ANIMATION,
} TnInto;

/* The largest stack that is made in GIMP. Its depth is TN_MAX_DEPTH at most. */
enum { TN_MAX_STACK_SIDE = 524288, TN_MAX_STACK_VOXELS = 1 << 30 };

struct TnRequest {
    TnRecipe *recipe; /* owned; as it was chosen, without the destination's defaults */
    TnInto into;
    bool in_place; /* see tn_request_updates() */
    int volume_width, volume_height, volume_depth;
    int volume_bits;
    int animation_width, animation_height; /* 0 for the image's */
    int frames, frame_rate;                /* a new animation has 8 bits */
};

/* What the drawable is part of: a material, a volume, an animation, or else TN_INTO_DRAWABLE. */
typedef struct {
    TnInto kind;
    const char *name;         /* of the group or the image */
    int width, height, depth; /* the depth is 0 for a material */
    int frame_rate;           /* of an animation */
    const char *problem;      /* why it cannot be updated, or NULL */
} TnOwnerInfo;

/* What must be known of the image, to judge a request and to show what it will render. */
typedef struct {
    int drawable_width, drawable_height; /* the tile for TN_INTO_DRAWABLE */
    int image_width, image_height;       /* the tile for a new layer, channel or material */
    bool drawable_is_gray;               /* a gray layer, a mask or a channel */
    bool drawable_is_mask;               /* a layer's mask */
    bool image_is_gray;
    bool image_is_float;
    const char *drawable_problem; /* why the drawable cannot be rendered into, or NULL */
    TnOwnerInfo owner;
    TnInputSource inputs;
    TnInputPicker picker;
    TnInputSharing *sharing;
    /* For an export from the dialog, which changes both. */
    TnMaterialChoices *export_choices;
    bool *exported;
} TnCanvas;

/* Everything at its default, with a new, empty recipe. */
TnRequest tn_request_default(void);
void tn_request_clear(TnRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnRequest, tn_request_clear)

bool tn_into_is_stack(TnInto into);

/* Whether the canvas's owner is rendered again, at its own size and precision, in place of a new
 * one: `in_place` is set, and `into` is its kind. */
bool tn_request_updates(const TnRequest *request, const TnCanvas *canvas);

/* A new recipe, the one to render: the request's, with the defaults of its destination. */
TnRecipe *tn_request_recipe(const TnRequest *request);

/* The other way: takes a copy of a recipe that was rendered into `request->into`. */
void tn_request_adopt(TnRequest *request, const TnRecipe *rendered);

TnDestination tn_request_destination(const TnRequest *request, const TnCanvas *canvas);

/* The tile that is rendered. */
TnFrame tn_request_frame(const TnRequest *request, const TnCanvas *canvas);

/* What a stack's layers will take, or 0 if the recipe does not resolve. */
guint64 tn_request_bytes(const TnRequest *request, const TnCanvas *canvas,
                         const TnSettings *settings);

/* Says why the request cannot be rendered, if it cannot. It reads no pixels, but a preset's
 * pictures are imported. */
bool tn_request_check(const TnRequest *request, const TnCanvas *canvas, GError **error);

/* The same in two steps, for a caller that needs the settings too. `recipe` is that of
 * tn_request_recipe(), and `settings` is NULL if the first step gave none. */
TnSettings *tn_request_resolve(const TnRequest *request, const TnRecipe *recipe,
                               const TnCanvas *canvas, GError **error);
bool tn_request_check_resolved(const TnRequest *request, const TnRecipe *recipe,
                               const TnSettings *settings, const TnCanvas *canvas, GError **error);

/* The part of that which limits the size of a stack. */
bool tn_stack_check_size(const TnFrame *frame, GError **error);

/* Refuses a count that is not from 1 to `most`. */
bool tn_check_count(const char *name, int count, int most, GError **error);

#endif
