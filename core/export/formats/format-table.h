/* The table of file formats. The dialog, the command and the checks take their lists from it. */
#ifndef TN_FORMAT_TABLE_H
#define TN_FORMAT_TABLE_H

#include <glib.h>
#include <stdbool.h>

/* What the first three channels are. It decides a file's label, and how mipmaps are averaged. */
typedef enum { TN_CONTENT_DATA, TN_CONTENT_COLOR /* sRGB */, TN_CONTENT_NORMALS } TnContent;

typedef struct {
    const char *extension;             /* in lower case, with its dot */
    const struct TnWriterSteps *steps; /* NULL, as are the labels, if the build left it out */
    /* Untranslated, for a list of ways to export a stack: as one file, and as a file for each
     * slice, whose name ends in "-###" and the extension. NULL for what is not worth listing. */
    const char *label, *numbered_label;
    int min_bits, default_bits, max_bits;
    int atlas_side;    /* the longest side of an atlas; 0 if the format holds a stack as it is */
    bool takes_floats; /* at every depth */
    bool is_gray;      /* holds one channel only */
    bool has_mipmaps;
    bool holds_materials; /* a material's set can be written in it */
} TnFormat;

const TnFormat *tn_formats(int *count);
/* NULL if the extension is unknown. */
const TnFormat *tn_format_for(const char *path);
/* Also of a format that Tilenoise does not write, such as JPEG. */
bool tn_path_has_picture_extension(const char *path);
/* ".png, .tif, ...": those that are wanted, or with NULL all. */
char *tn_format_list(bool (*is_wanted)(const TnFormat *format));
/* Refuses a format that the build left out, and returns false. */
bool tn_refuse_left_out(const char *extension, GError **error);

#endif
