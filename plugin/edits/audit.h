/* Finds what has been done to rendered drawables since they were rendered.
 *
 * If a drawable's tile hashes are those of its record, nothing has. Otherwise its render is
 * repeated in a scratch image, from the recipe and the inputs of that time. That reference is
 * turned and scaled as the drawables have been, and what still differs is the artist's. */
#ifndef TN_AUDIT_H
#define TN_AUDIT_H

#include "core/recipe/recipe.h"
#include "plugin/document/render-record.h"
#include "plugin/edits/pixel-edits.h"

/* In place of a map's role, for a drawable that has the recipe's own output. */
enum { TN_OWN_OUTPUT = -1 };

typedef struct {
    TnItem drawable;
    int role, slice;
    GArray *hashes; /* of its tiles now, or NULL; tn_audit_run() finds those that it lacks */
    TnEdits edits;
} TnAudited;

/* The drawables of one render. */
typedef struct {
    const TnRecipe *recipe;
    TnItem owner;      /* of the recipe: a group, a drawable, or TN_NONE for the image */
    int depth;         /* 0 unless they are slices */
    GArray *drawables; /* of TnAudited, all of one size */

    /* What tn_audit_run() finds, beside the edits. */
    bool has_run;
    TnOrientation orientation; /* of the recipe's picture in them */
    TnTransfer data_transfer;  /* the one in which their data has its true numbers */
    bool is_resampled;         /* they have been turned, scaled or converted */
    bool is_stretched;         /* by a scaling that changed their proportions */
    bool is_recognized;        /* if not, each one that differs counts as changed all over */
} TnAudit;

TnAudit tn_audit_new(const TnRecipe *recipe, TnItem owner, int depth);
void tn_audit_add(TnAudit *audit, TnItem drawable, int role, int slice);

/* Sets the orientation and the data's transfer to those of the last render. False if a glance
 * shows that tn_audit_run() may well find others. */
bool tn_audit_predict(TnAudit *audit);

/* What cannot be explained counts as the artist's, so this does not fail. */
void tn_audit_run(TnAudit *audit);

/* NULL if it was not added. `audit` may be NULL. */
TnAudited *tn_audited(const TnAudit *audit, TnItem drawable);

/* A drawable that was not added has none. `audit` may be NULL. */
const TnEdits *tn_audit_edits(const TnAudit *audit, TnItem drawable);
bool tn_audit_has_edits(const TnAudit *audit);

void tn_audit_clear(TnAudit *audit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnAudit, tn_audit_clear)

/* The map of the settings that a drawable of this role shows. */
TnMap tn_map_of_role(const TnSettings *settings, int role);

#endif
