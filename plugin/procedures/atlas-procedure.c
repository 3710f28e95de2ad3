/* The procedure that cuts an atlas into a stack. */
#include "plugin/procedures/procedures.h"

#include "core/export/export.h"
#include "plugin/document/checks.h"
#include "plugin/document/parasites.h"
#include "plugin/render/split-atlas.h"
#include "ui/export/atlas-dialog.h"

#include <glib/gi18n-lib.h>

#define ATLAS_KEY "plug-in-tilenoise-split-atlas"

typedef struct {
    TnItem atlas;
    TnAtlasGrid grid;
} Split;

static char *describe_split(void *data, GError **error)
{
    const Split *split = data;
    TnStack stack;
    if (!tn_measure_atlas(split->atlas, split->grid.columns, split->grid.rows, &stack, error))
        return NULL;
    return g_strdup_printf(_("A new image of %d x %d pixels, with a layer for each slice: %d."),
                           stack.width, stack.height, stack.depth);
}

/* Most atlases hold a cube. If this one could, that is a better guess than the last grid. */
static void guess_cube(Split *split)
{
    int width = gimp_drawable_get_width(split->atlas);
    int height = gimp_drawable_get_height(split->atlas);
    for (int side = 2; side <= TN_MAX_DEPTH; side++) {
        if (width % side == 0 && height % side == 0 &&
            (gint64)(width / side) * (height / side) == side)
            split->grid = (TnAtlasGrid){width / side, height / side};
    }
}

static bool choose_split(const TnCall *call, Split *split, GError **error)
{
    if (call->mode == GIMP_RUN_NONINTERACTIVE) {
        split->grid = (TnAtlasGrid){(int)call->values[0].number, (int)call->values[1].number};
        return true;
    }
    g_autoptr(GVariant) recalled = tn_recall(ATLAS_KEY, "(ii)");
    if (recalled)
        g_variant_get(recalled, "(ii)", &split->grid.columns, &split->grid.rows);
    if (call->mode == GIMP_RUN_WITH_LAST_VALS)
        return recalled ||
               tn_refuse(error, _("No atlas has been split yet, so there is nothing to repeat."));
    guess_cube(split);
    return tn_atlas_dialog_run(&split->grid, describe_split, split);
}

bool tn_run_split_atlas(TnCall *call, GError **error)
{
    TnImage image = call->image;
    Split split = {.atlas = call->drawable, .grid = {1, 1}};
    if (!tn_check_drawable(image, split.atlas, error) || !choose_split(call, &split, error) ||
        !tn_check_drawable(image, split.atlas, error))
        return false;

    gimp_progress_init(_("Splitting atlas"));
    call->made_image = tn_split_atlas(split.atlas, split.grid.columns, split.grid.rows, error);
    if (call->made_image == TN_NONE)
        return false;
    tn_remember(ATLAS_KEY, g_variant_new("(ii)", split.grid.columns, split.grid.rows));
    if (call->mode != GIMP_RUN_NONINTERACTIVE)
        gimp_display_new(call->made_image);
    return true;
}
