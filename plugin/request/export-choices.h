/* What is asked of GIMP's exports, by a dialog or by a script. */
#ifndef TN_EXPORT_CHOICES_H
#define TN_EXPORT_CHOICES_H

#include <glib.h>
#include <stdbool.h>

typedef enum {
    TN_CHANNELS_AS_IMAGE,
    TN_CHANNELS_GRAY,
    TN_CHANNELS_RGB,
    TN_CHANNELS_RGBA,
    TN_CHANNELS_DENSITY,
} TnChannels;

/* For a stack. Zero leaves a choice to the format or the image. */
typedef struct {
    char *path;         /* owned, in the file system's encoding */
    bool path_is_final; /* GIMP's Export As has asked for it, and whether to replace it */
    TnChannels channels;
    int bits;
    int stack_bits; /* what `bits` of 0 means, if the format holds it. A script leaves it 0 */
    int columns;
    bool mipmaps;
} TnExportChoices;

/* For a material. It owns its strings. NULL or zero leaves a choice to the target or the image. */
typedef struct {
    char *path;   /* in the file system's encoding: the folder, and the start of each name */
    char *target; /* its name, or the path of its file */
    char *format; /* an extension */
    int bits;
    int width, height;
    bool mipmaps;
} TnMaterialChoices;

void tn_material_choices_clear(TnMaterialChoices *choices);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnMaterialChoices, tn_material_choices_clear)

/* These read a procedure's options, such as "bits=8 columns=4", over the choices. */
bool tn_read_volume_options(const char *text, TnExportChoices *choices, GError **error);
bool tn_read_material_options(const char *text, TnMaterialChoices *choices, GError **error);

#endif
