/* Converts between the settings of a shape or a ramp, and the points by which it is dragged. */
#include "core/editing/grips.h"

#include "core/editing/dial-links.h"

#include <math.h>

static const double DEGREE = G_PI / 180;

/* An angle this near to a multiple of 45 degrees becomes that. */
static const double SNAP = 3;

/* The share of a ramp's run that is left to it at least. */
static const double MIN_RUN = 0.01;

/* From a ramp's middle to where it is white, before its levels. */
static double ramp_reach(const TnNoise *noise, const TnFrame *frame, double angle)
{
    double width = 1 / noise->scale, height = width * frame->height / frame->width;
    double right = fabs(sin(angle * DEGREE)), down = fabs(cos(angle * DEGREE));
    if (noise->ramp != TN_RAMP_LINEAR)
        return MIN(width, height) / 2;
    return noise->tile ? 0.5 / hypot((right > 1e-6) / width, (down > 1e-6) / height)
                       : (right * width + down * height) / 2;
}

static void put_grip(TnGrips *grips, double distance, double angle)
{
    double *grip = grips->at[grips->count++];
    grip[0] = grips->at[TN_GRIP_MIDDLE][0] + distance * cos(angle * DEGREE);
    grip[1] = grips->at[TN_GRIP_MIDDLE][1] - distance * sin(angle * DEGREE);
}

bool tn_grips_of(const TnSettings *settings, int layer, const TnFrame *frame, TnGrips *grips)
{
    const TnNoise *noise = &settings->layers[layer].noise;
    if ((noise->type != TN_TYPE_SHAPE && noise->type != TN_TYPE_RAMP) || noise->in_cell ||
        !tn_layer_has_noise(&settings->layers[layer]) || settings->projection != TN_PROJECTION_FLAT)
        return false;
    double aspect = (double)frame->height / frame->width, period = noise->tile / noise->scale;
    *grips = (TnGrips){1,
                       {{(0.5 + noise->shift_x) / noise->scale - noise->pan_x,
                         (aspect / 2 + noise->shift_y) / noise->scale - noise->pan_y * aspect}},
                       {period, period * aspect}};
    if (noise->type == TN_TYPE_SHAPE) {
        double angle = noise->angle + noise->stamp_angle;
        put_grip(grips, noise->stamp_length / 2 / noise->scale, angle);
        put_grip(grips, noise->stamp_size / 2 / noise->scale, angle + 90);
        return true;
    }
    double angle = noise->ramp == TN_RAMP_RADIAL ? 90 : tn_rounding(noise, frame).angle;
    double share = noise->ramp == TN_RAMP_RADIAL   ? noise->white
                   : noise->ramp == TN_RAMP_LINEAR ? noise->white - noise->black
                                                   : 0.5;
    put_grip(grips, share * ramp_reach(noise, frame, angle), angle - 90);
    return true;
}

static bool put(TnRecipe *recipe, int layer, const TnSetting *setting, double value, GError **error)
{
    value = CLAMP(round(value * 1000) / 1000 + 0.0, setting->min, setting->max);
    return value == tn_recipe_get(recipe, layer, setting) ||
           tn_set_keeping_links(recipe, layer, setting, value, error);
}

static double tidy_angle(double angle)
{
    double nearest = 45 * round(angle / 45);
    return remainder(fabs(angle - nearest) <= SNAP ? nearest : round(angle), 360);
}

/* A ramp's size is the run from its black point to its white point. */
static bool size_ramp(TnRecipe *recipe, int layer, const TnNoise *noise, double share,
                      GError **error)
{
    share = CLAMP(share, MIN_RUN, 1);
    double middle = CLAMP((noise->black + noise->white) / 2, share / 2, 1 - share / 2);
    bool radial = noise->ramp == TN_RAMP_RADIAL;
    double black = radial ? noise->black * share / noise->white : middle - share / 2;
    double white = radial ? share : middle + share / 2;
    return put(recipe, layer, TN_SETTING(BLACK), MIN(black, white - MIN_RUN), error) &&
           put(recipe, layer, TN_SETTING(WHITE), white, error);
}

bool tn_grips_drag(TnRecipe *recipe, const TnSettings *settings, int layer, const TnFrame *frame,
                   TnGrip grip, const double by[2], GError **error)
{
    const TnNoise *noise = &settings->layers[layer].noise;
    TnGrips was;
    if (!tn_grips_of(settings, layer, frame, &was))
        return true;
    if (grip == TN_GRIP_MIDDLE)
        return put(recipe, layer, TN_SETTING(SHIFT_X), noise->shift_x + by[0] * noise->scale,
                   error) &&
               put(recipe, layer, TN_SETTING(SHIFT_Y), noise->shift_y + by[1] * noise->scale,
                   error);

    double right = was.at[grip][0] + by[0] - was.at[TN_GRIP_MIDDLE][0];
    double up = was.at[TN_GRIP_MIDDLE][1] - was.at[grip][1] - by[1];
    double distance = hypot(right, up), angle = atan2(up, right) / DEGREE;
    if (noise->type == TN_TYPE_RAMP) {
        bool turns = noise->ramp != TN_RAMP_RADIAL;
        if (turns && !put(recipe, layer, TN_SETTING(ANGLE), tidy_angle(angle + 90), error))
            return false;
        TnNoise turned = *noise;
        turned.angle = tidy_angle(angle + 90);
        double reach = ramp_reach(noise, frame, tn_rounding(&turned, frame).angle);
        return noise->ramp == TN_RAMP_ANGULAR ||
               size_ramp(recipe, layer, noise, distance / reach, error);
    }
    double size = 2 * distance * noise->scale;
    if (grip == TN_GRIP_WIDTH)
        return tn_set_keeping_links(recipe, layer, TN_SETTING(STAMP_LENGTH), noise->stamp_length,
                                    error) &&
               put(recipe, layer, TN_SETTING(STAMP_SIZE), size, error);
    /* A shape that is as long as it is wide stays so. */
    bool even = noise->stamp_length == noise->stamp_size;
    return put(recipe, layer, TN_SETTING(ANGLE),
               remainder(tidy_angle(angle) - noise->stamp_angle, 360), error) &&
           (!even || put(recipe, layer, TN_SETTING(STAMP_SIZE), size, error)) &&
           put(recipe, layer, TN_SETTING(STAMP_LENGTH), size, error);
}
