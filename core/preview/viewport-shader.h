/* Draws the newest picture in the newest scene, off the main thread: first as well as a frame's
 * time allows, and finely once both have come to rest. Call it on the main thread. */
#ifndef TN_VIEWPORT_SHADER_H
#define TN_VIEWPORT_SHADER_H

#include "core/preview/render-result.h"

typedef struct TnViewportShader TnViewportShader;

/* Takes the framebuffer. A flat one is a box of the tile, and any other fills the scene. */
typedef void (*TnDrawn)(TnFramebuffer *framebuffer, TnSceneShape shape, bool draft, void *data);

TnViewportShader *tn_viewport_shader_new(TnDrawn drawn, void *data);

/* Takes the picture. One that needs no drawing is handed on before this returns. Only the `last`
 * that is expected is refined. */
void tn_viewport_shader_set_result(TnViewportShader *shader, TnRenderResult *result, bool last);

/* While `playing`, nothing is drawn finely. */
void tn_viewport_shader_set_scene(TnViewportShader *shader, const TnScene *scene, bool playing);

/* Another picture is coming, so the present one is not worth refining. */
void tn_viewport_shader_expect_result(TnViewportShader *shader);

bool tn_viewport_shader_is_busy(const TnViewportShader *shader);

/* Does not wait. */
void tn_viewport_shader_free(TnViewportShader *shader);

#endif
