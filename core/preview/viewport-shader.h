/* Lights the newest render result for the screen, off the main thread: quickly at first, and at
 * full quality once nothing changes. Call it on the main thread. */
#ifndef TN_VIEWPORT_SHADER_H
#define TN_VIEWPORT_SHADER_H

#include "core/preview/render-result.h"

typedef struct TnViewportShader TnViewportShader;

/* Takes the framebuffer. A flat one is a box of the tile, and any other fills the scene. */
typedef void (*TnDrawn)(TnFramebuffer *framebuffer, TnSceneShape shape, bool draft, void *data);

TnViewportShader *tn_viewport_shader_new(TnDrawn drawn, void *data);

/* Takes ownership of the result. A plain map is passed to `drawn` before this returns. `last` says
 * that no newer result is expected, so this one is worth refining. */
void tn_viewport_shader_set_result(TnViewportShader *shader, TnRenderResult *result, bool last);

/* While `playing`, nothing is shaded at full quality. */
void tn_viewport_shader_set_scene(TnViewportShader *shader, const TnScene *scene, bool playing);

/* Stops refining, because a newer result is coming. */
void tn_viewport_shader_expect_result(TnViewportShader *shader);

bool tn_viewport_shader_is_busy(const TnViewportShader *shader);

/* Does not wait. */
void tn_viewport_shader_free(TnViewportShader *shader);

#endif
