/* Describes an image for plugin/request, which knows nothing of GIMP. */
#ifndef TN_CALL_CONTEXT_H
#define TN_CALL_CONTEXT_H

#include "plugin/document/image-inputs.h"
#include "plugin/document/owner.h"
#include "plugin/request/request.h"

/* A channel or layer that this call added, with the hashes that it had then. */
typedef struct {
    TnItem item;
    GArray *hashes;
} TnMadeItem;

/* Where a procedure was called. It stays where it is made: the canvas points into it. */
typedef struct {
    TnImage image; /* TN_NONE for plug-in-tilenoise-slices */
    TnItem drawable;
    TnCanvas canvas;
    TnRecipeOwner owner;
    GError *drawable_problem, *owner_problem;
    char *owner_name;
    GeglRectangle owner_bounds; /* of a material or a stack */
    TnImageInputs inputs;
    GArray *made_channels; /* of TnMadeItem */
    GArray *added_layers;  /* of TnMadeItem: hidden, for brushes and presets */
} TnCallContext;

/* Looks at a checked image, and at a drawable that may be anything. */
void tn_call_context_open(TnCallContext *context, TnImage image, TnItem drawable,
                          int drawable_count);

/* Fills in what the context's checked drawable is part of. False if its recipe is damaged. */
bool tn_call_context_find_owner(TnCallContext *context, GError **error);

/* Turns to the single drawable that was found, such as the layer that reads this channel. */
void tn_call_context_take_owner(TnCallContext *context);

void tn_call_context_clear(TnCallContext *context);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnCallContext, tn_call_context_clear)

#endif
