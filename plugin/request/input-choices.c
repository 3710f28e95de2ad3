#include "plugin/request/input-choices.h"

#include <glib/gi18n-lib.h>

char *tn_candidate_label(const GArray *candidates, const TnInputCandidate *own)
{
    for (guint i = 0; i < candidates->len; i++) {
        const TnInputCandidate *other = &g_array_index(candidates, TnInputCandidate, i);
        if (other->kind != own->kind && g_ascii_strcasecmp(other->name, own->name) == 0)
            return g_strdup_printf(own->kind == TN_INPUT_CHANNEL ? _("%s (channel)")
                                   : own->kind == TN_INPUT_LAYER ? _("%s (layer)")
                                   : own->kind == TN_INPUT_PATH  ? _("%s (path)")
                                                                 : _("%s (brush)"),
                                   own->name);
    }
    return g_strdup(own->name);
}
