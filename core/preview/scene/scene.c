/* Keeps the preview's light and rotation in range, and turns them into vectors. */
#include "core/preview/scene/scene.h"

static const double LOWEST_LIGHT = 0.97;

static const struct {
    double usual, min, max;
} PITCHES[TN_SCENE_SHAPES] = {
    [TN_SCENE_SPHERE] = {0.1, -G_PI_2, G_PI_2},
    [TN_SCENE_PLANE] = {0.55, 0.2, G_PI_2},
    [TN_SCENE_CLOUD] = {0.2, -G_PI_2, G_PI_2},
};

TnLight tn_light_at(double x, double y)
{
    double excess = MAX(1, hypot(x, y) / LOWEST_LIGHT);
    return (TnLight){x / excess, y / excess};
}

TnDirection tn_light_direction(TnLight light)
{
    return (TnDirection){light.x, -light.y, sqrt(1 - light.x * light.x - light.y * light.y)};
}

TnPose tn_pose_default(TnSceneShape shape)
{
    return (TnPose){shape == TN_SCENE_PLANE ? 0.35 : 0, PITCHES[shape].usual};
}

TnPose tn_pose_at(TnSceneShape shape, double yaw, double pitch)
{
    return (TnPose){remainder(yaw, 2 * G_PI), CLAMP(pitch, PITCHES[shape].min, PITCHES[shape].max)};
}

TnAxes tn_pose_axes(TnPose pose)
{
    float across = (float)sin(pose.yaw), ahead = (float)cos(pose.yaw);
    float tipped = (float)sin(pose.pitch), upright = (float)cos(pose.pitch);
    return (TnAxes){{ahead, across * tipped, -across * upright},
                    {0, upright, tipped},
                    {across, -ahead * tipped, ahead * upright}};
}
