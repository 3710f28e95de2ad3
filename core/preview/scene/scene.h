/* The 3D preview's shape, rotation and light, and its vector arithmetic. In view space x runs
 * right, y up, and z toward the eye. */
#ifndef TN_SCENE_H
#define TN_SCENE_H

#include <glib.h>
#include <math.h>
#include <stdbool.h>

/* Marks a function to be compiled for AVX2 as well. These pictures are only looked at, so
 * their last bit may depend on the CPU. */
#if defined TN_CLONES && !defined __clang__ /* which cannot flatten a clone */
#define TN_AVX2_CLONE __attribute__((flatten, target_clones("avx2", "default")))
#else
#define TN_AVX2_CLONE
#endif

typedef enum { TN_SCENE_FLAT, TN_SCENE_SPHERE, TN_SCENE_PLANE, TN_SCENE_CLOUD } TnSceneShape;
enum { TN_SCENE_SHAPES = TN_SCENE_CLOUD + 1 };

/* A distant light, as a point in the unit disc: the middle is overhead, the rim is the horizon,
 * and y runs down. */
typedef struct {
    double x, y;
} TnLight;

/* In radians. Yaw turns the near side to the right, and pitch brings the top toward the eye. */
typedef struct {
    double yaw, pitch;
} TnPose;

typedef struct {
    TnSceneShape shape;
    int width, height; /* in device pixels */
    int tiles;         /* 1 to 3: more make each one smaller */
    TnLight light;
    TnPose pose;
    double coverage; /* a cloud is where the density is over 1 minus this */
} TnScene;

typedef enum { TN_QUALITY_COARSE, TN_QUALITY_PLAIN, TN_QUALITY_FINE } TnQuality;

#define TN_LIGHT_DEFAULT ((TnLight){-0.5, -0.5})

/* The nearest light to (x, y) that is still a little above the horizon. */
TnLight tn_light_at(double x, double y);

TnPose tn_pose_default(TnSceneShape shape);

/* The nearest pose from which the shape can be seen. */
TnPose tn_pose_at(TnSceneShape shape, double yaw, double pitch);

typedef struct {
    float x, y, z;
} TnDirection;

/* Toward the light, where overhead is z. */
TnDirection tn_light_direction(TnLight light);

/* A turned shape's own axes, as the viewer sees them. */
typedef struct {
    TnDirection x, y, z;
} TnAxes;

TnAxes tn_pose_axes(TnPose pose);

static inline float tn_dot(TnDirection a, TnDirection b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline TnDirection tn_times(TnDirection a, float factor)
{
    return (TnDirection){a.x * factor, a.y * factor, a.z * factor};
}

static inline TnDirection tn_plus(TnDirection a, TnDirection b)
{
    return (TnDirection){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline TnDirection tn_normalize(TnDirection a)
{
    return tn_times(a, 1 / sqrtf(tn_dot(a, a) + 1e-12F));
}

static inline TnDirection tn_into_axes(TnAxes axes, TnDirection a)
{
    return (TnDirection){tn_dot(axes.x, a), tn_dot(axes.y, a), tn_dot(axes.z, a)};
}

static inline TnDirection tn_out_of_axes(TnAxes axes, TnDirection a)
{
    return tn_plus(tn_plus(tn_times(axes.x, a.x), tn_times(axes.y, a.y)), tn_times(axes.z, a.z));
}

/* Unlike fmaxf() and fminf(), these become one vector instruction. */
static inline float tn_maxf(float value, float min)
{
    return value > min ? value : min;
}

static inline float tn_minf(float value, float max)
{
    return value < max ? value : max;
}

static inline float tn_saturate(float value)
{
    return tn_minf(tn_maxf(value, 0), 1);
}

static inline float tn_mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

#endif
