/* Describes an image for plugin/request, which knows nothing of GIMP. */
#ifndef TN_CALL_CONTEXT_H
#define TN_CALL_CONTEXT_H

#include "plugin/document/owner.h"
#include "plugin/request/request.h"

/* Where a procedure was called. It stays where it is made: the canvas points into it. */
typedef struct {
    TnImage image; /* TN_NONE for plug-in-tilenoise-slices */
    TnItem drawable;
    TnCanvas canvas;
    TnRendered rendered;
    GError *drawable_problem, *whole_problem;
    char *whole_name;
} TnScene;

/* Looks at a checked image, and at a drawable that may be anything. */
void tn_scene_open(TnScene *scene, TnImage image, TnItem drawable, int drawable_count);

/* Fills in what the scene's checked drawable is part of. False if its recipe is damaged. */
bool tn_scene_find_whole(TnScene *scene, GError **error);

/* Turns to the single drawable that was found, such as the layer that reads this channel. */
void tn_scene_take_rendered_drawable(TnScene *scene);

void tn_scene_clear(TnScene *scene);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnScene, tn_scene_clear)

#endif
