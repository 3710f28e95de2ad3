/* Asks how an atlas is laid out. */
#ifndef TN_ATLAS_DIALOG_H
#define TN_ATLAS_DIALOG_H

#include "ui/export/form.h"

typedef struct {
    int columns, rows;
} TnAtlasGrid;

/* Keeps `grid` up to date for `describe` while it is open. True for OK. */
bool tn_atlas_dialog_run(TnAtlasGrid *grid, TnDescribe describe, void *data);

#endif
