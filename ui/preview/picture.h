/* Renders a shot. Any thread may do so. */
#ifndef TN_PICTURE_H
#define TN_PICTURE_H

#include "ui/preview/plans.h"
#include "ui/preview/scene/material.h"
#include "ui/preview/scene/screenful.h"
#include "ui/preview/scene/vapor.h"

/* It has one of the three, by the kind of its subject. */
typedef struct {
    bool draft;
    TnScreenful *map;
    TnMaterial *material;
    TnVolume *volume;
} TnPicture;

TnPicture *tn_picture_ref(TnPicture *picture);
void tn_picture_unref(TnPicture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnPicture, tn_picture_unref)

TnPicture *tn_picture_render(const TnShot *shot, const TnShotPlans *plans, const TnJob *job,
                             GError **error);

/* Plans and renders tn_shot_draft(). NULL if cancelled or out of memory. */
TnPicture *tn_picture_draft(const TnShot *shot, int side, TnShotCache *cache, const TnJob *job);

#endif
