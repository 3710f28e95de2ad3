/* The files that a material and the user's choices stand for. It is the same for a material group
 * and for the dialog's recipe. */
#ifndef TN_MATERIAL_FILES_H
#define TN_MATERIAL_FILES_H

#include "core/export/material.h"
#include "core/inputs/inputs.h"
#include "plugin/request/export-choices.h"

typedef struct {
    const TnRecipe *recipe;
    int width, height; /* unless the choices have a size */
    bool glows;
} TnMaterialSource;

/* Refuses what cannot be written. The request borrows from the other two. */
bool tn_material_files_request(const TnMaterialSource *source, const TnMaterialChoices *choices,
                               TnMaterialExport *request, GError **error);

/* Their size and names, the depth to displace by, and what else may surprise the user. */
char *tn_material_files_describe(const TnMaterialExport *request);

/* The last of those alone; it may be empty. Ask before they are written. */
char *tn_material_files_remarks(const TnMaterialExport *request);

/* Writes them from the recipe and its inputs alone. */
bool tn_material_files_write(const TnMaterialExport *request, TnInputs *inputs, const TnJob *job,
                             GError **error);

#endif
