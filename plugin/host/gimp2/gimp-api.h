/* GIMP 2.10 under GIMP 3's names. Images and items are numbers here. */
#ifndef TN_GIMP_API_H
#define TN_GIMP_API_H

#include <libgimp/gimp.h>

typedef gint32 TnImage, TnItem;
enum { TN_NONE = -1 };

#define GIMP_PRECISION_U8_NON_LINEAR GIMP_PRECISION_U8_GAMMA
#define GIMP_PRECISION_U16_NON_LINEAR GIMP_PRECISION_U16_GAMMA
#define GIMP_PRECISION_FLOAT_NON_LINEAR GIMP_PRECISION_FLOAT_GAMMA

#define gimp_drawable_get_height gimp_drawable_height
#define gimp_drawable_get_offsets gimp_drawable_offsets
#define gimp_drawable_get_width gimp_drawable_width
#define gimp_image_get_base_type gimp_image_base_type
#define gimp_image_get_height gimp_image_height
#define gimp_image_get_width gimp_image_width

static inline TnItem gimp_group_layer_new(TnImage image, const char *name)
{
    TnItem group = gimp_layer_group_new(image);
    gimp_item_set_name(group, name);
    return group;
}

static inline const void *gimp_parasite_get_data(const GimpParasite *parasite, guint32 *size)
{
    *size = gimp_parasite_data_size(parasite);
    return gimp_parasite_data(parasite);
}

#endif
