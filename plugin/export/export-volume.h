/* Any image's layers as a volume file: each top-level layer or group is a slice, bottom first.
 *
 * Slices are taken within the canvas, as slice-sources.h says. Visibility is ignored,
 * since painting on a slice means hiding those above it. Whatever else makes a layer look unlike
 * its values is refused. */
#ifndef TN_EXPORT_VOLUME_H
#define TN_EXPORT_VOLUME_H

#include "core/export/export.h"
#include "plugin/host/gimp-calls.h"
#include "plugin/request/export-choices.h"

typedef struct {
    TnImage image;
    TnItems *layers; /* top first, as GIMP lists them */
    int depth;
    int hidden, groups; /* how many of them are */
    bool has_alpha;
    TnContent content;
} TnLayerVolume;

/* Refuses layers that are no slices. Clear the volume either way. */
bool tn_volume_open(TnImage image, TnLayerVolume *volume, GError **error);
void tn_volume_clear(TnLayerVolume *volume);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnLayerVolume, tn_volume_clear)

/* What the file will hold, in words; NULL if it cannot be written so. */
char *tn_volume_describe(const TnLayerVolume *volume, const TnExportChoices *choices,
                         GError **error);

/* Writes the file, and tells the user what they could not know: an atlas's columns and rows,
 * hidden layers and groups among the slices, and values that were clipped. */
bool tn_volume_export(const TnLayerVolume *volume, const TnExportChoices *choices, GError **error);

#endif
