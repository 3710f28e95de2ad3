#include "ui/preview/light.h"

#include <math.h>

static const double LOWEST = 0.97;
static const float AMBIENT = 0.3F;
static const float DIFFUSE = 0.95F;
static const float GLOSS = 36; /* the highlight's height, of 255 */
enum { GLOSS_SQUARINGS = 5 };

TnLight tn_light_at(double x, double y)
{
    double excess = MAX(1, hypot(x, y) / LOWEST);
    return (TnLight){x / excess, y / excess};
}

static float facing(const guint8 normal[3], const float direction[3])
{
    float sum = 0;
    for (int axis = 0; axis < 3; axis++)
        sum += (float)(normal[axis] - 128) * direction[axis];
    return CLAMP(sum * (1.0F / 127), 0, 1);
}

/* Lambert's diffuse term and Blinn's highlight. */
void tn_light_shade(TnLight light, const TnPicture *picture, guint32 *lit)
{
    float height = (float)sqrt(1 - light.x * light.x - light.y * light.y);
    const float toward[3] = {(float)light.x, (float)-light.y, height};
    float length = sqrtf(2 + 2 * height);
    const float halfway[3] = {toward[0] / length, toward[1] / length, (height + 1) / length};

    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        const guint8 *normal = picture->normals + 3 * i;
        float brightness = AMBIENT + DIFFUSE * facing(normal, toward);
        float highlight = facing(normal, halfway);
        for (int n = 0; n < GLOSS_SQUARINGS; n++)
            highlight = MAX(highlight * highlight, 1e-6F); /* denormals are slow */
        guint32 pixel = TN_OPAQUE;
        for (int shift = 0; shift < 24; shift += 8) {
            float value = (float)(picture->pixels[i] >> shift & 255) * brightness;
            pixel |= (guint32)MIN(255, (int)(value + GLOSS * highlight)) << shift;
        }
        lit[i] = pixel;
    }
}
