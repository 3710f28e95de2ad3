/* A glTF 2.0 scene of one plane that wears a material. */
#ifndef TN_GLTF_H
#define TN_GLTF_H

#include "core/export/atomic-file.h"

/* The name and the pictures are paths in the glTF's own folder. */
typedef struct {
    const char *name;
    const char *base_color, *normal, *orm;
    const char *emission; /* may be NULL */
    double aspect;        /* the pictures' height over their width */
    const char *recipe;   /* may be NULL */
} TnGltf;

bool tn_gltf_write(const TnGltf *gltf, TnAtomicFile *file, GError **error);

#endif
