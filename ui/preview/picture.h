/* Turns a shot into pixels for the screen. Any thread may do so. */
#ifndef TN_PICTURE_H
#define TN_PICTURE_H

#include "core/bake/bake.h"
#include "ui/preview/shot.h"

typedef struct {
    int width, height;
    bool draft, has_alpha;
    guint32 *pixels; /* 0xAARRGGBB, premultiplied, as cairo's ARGB32 */
    guint8 *normals; /* for the lit view, three bytes to a pixel; else NULL */
} TnPicture;

#define TN_OPAQUE 0xff000000U

void tn_picture_free(TnPicture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnPicture, tn_picture_free)

/* A plan for each of a shot's passes. */
typedef struct TnShotPlans TnShotPlans;

/* This can take seconds, and mostly cannot be cancelled. A draft is far quicker, since it also
 * takes range=full from its window alone. */
TnShotPlans *tn_shot_plans_new(const TnShot *shot, const TnJob *job, GError **error);
TnShotPlans *tn_shot_plans_ref(TnShotPlans *plans);
void tn_shot_plans_unref(TnShotPlans *plans);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnShotPlans, tn_shot_plans_unref)

bool tn_shot_plans_fit(const TnShotPlans *plans, const TnShot *shot);

TnPicture *tn_picture_render(const TnShot *shot, const TnShotPlans *plans, const TnJob *job,
                             GError **error);

/* Plans and renders tn_shot_draft(). NULL if cancelled or out of memory. */
TnPicture *tn_picture_draft(const TnShot *shot, int side, const TnJob *job);

#endif
