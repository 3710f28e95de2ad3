/* The dialog's state. Controls change the model, and widgets refresh from it after each change.
 * They never call each other. */
#ifndef TN_MODEL_H
#define TN_MODEL_H

#include "plugin/request/request.h"

/* What the preview shows of the selected layer, in place of the whole picture. */
typedef enum { TN_SOLO_NONE, TN_SOLO_LAYER, TN_SOLO_MASK, TN_SOLO_MASK_OVER } TnSolo;

/* Read the fields freely. After writing one, call tn_model_changed(). */
typedef struct {
    const TnCanvas *canvas;
    TnRequest request; /* what OK renders: its recipe is `chosen`, suited to the destination */
    TnRecipe *chosen;
    int channel; /* the one of four noises that the controls edit, or TN_WHOLE_RECIPE */
    int layer;   /* the recipe's layer that they edit, counted from the bottom; 0 if it is plain */
    bool on_dials; /* the recipe's dials are shown, in place of that layer's settings */
    TnSolo solo;
    bool lit;     /* the preview shows a surface, so its relief and colors matter */
    bool playing; /* the preview is running through a loop */
    char painting[TN_MAX_LAYER_NAME + 1]; /* the picture that is being painted on, or empty */
    TnInputs *inputs;                     /* replaced when the image may have been painted on */
    guint inputs_read;                    /* how often they were */

    /* Worked out at each change. */
    guint layout; /* counts the changes that are more than a further move of one slider */
    TnDestination destination;
    TnFrame frame;
    bool packed, layered;
    TnSettings *settings; /* those of `request`, or NULL if it does not resolve */
    bool applies[TN_MAX_SETTINGS];
    bool height_instead; /* a gray destination gets the height of a colored recipe */
    bool held_still;     /* an animation has a regular layout, which is kept from moving */
    GError *problem;     /* why OK cannot be pressed, or NULL */
    GPtrArray *maps;     /* the material's maps, or NULL if the recipe has none */
    char *notice;        /* a remark that lasts until the next change, or NULL */
    bool notice_is_warning;

    GQueue undo, redo;
    const void *last_edit; /* a run of edits to one thing is undone as one */
    GHookList watchers;
    bool refreshing; /* widgets are being set from the model, so their signals are not the user's */
} TnModel;

TnModel *tn_model_new(const TnCanvas *canvas, const TnRequest *request);
void tn_model_free(TnModel *model);

/* A new recipe for OK: the one in `request`, without what tn_request_recipe() adds by itself. */
TnRecipe *tn_model_result(TnModel *model);

/* `refresh` is called with `data` after every change, until tn_model_unwatch_all(). */
void tn_model_watch(TnModel *model, GHookFunc refresh, void *data);
void tn_model_unwatch_all(TnModel *model);
void tn_model_changed(TnModel *model);

/* Returns `chosen`, to be changed, after keeping it for undo. `undo_key` names what is edited: any
 * address, or NULL for a step of its own. */
TnRecipe *tn_model_edit(TnModel *model, const void *undo_key);

/* These call tn_model_changed() themselves. The first two and tn_model_select() do nothing while it
 * is refreshing. */
void tn_model_set(TnModel *model, const TnSetting *setting, double value);
void tn_model_set_compound(TnModel *model, const TnSetting *setting, const void *value,
                           const void *undo_key);
/* The layer then has these very colors: it loses its tint, and no stop follows a dial. */
void tn_model_set_exact_gradient(TnModel *model, const TnGradient *gradient);
void tn_model_select(TnModel *model, int layer);
/* Takes a changed copy of `chosen` and frees it, or shows the refusal if there is one. */
void tn_model_take(TnModel *model, TnRecipe *changed, const void *undo_key, const GError *refusal);
void tn_model_unset(TnModel *model, const TnSetting *setting);
/* Takes a changed copy of `chosen`, and selects one of its layers. */
void tn_model_replace(TnModel *model, const TnRecipe *recipe, int layer);
/* Takes another recipe altogether. */
void tn_model_load(TnModel *model, const TnRecipe *recipe);
void tn_model_reset(TnModel *model);
void tn_model_undo(TnModel *model);
void tn_model_redo(TnModel *model);

/* Forgets the pixels that were read from the image. */
void tn_model_renew_inputs(TnModel *model);

/* Starts to paint on this picture, or with "" stops. */
void tn_model_paint(TnModel *model, const char *picture);

void tn_model_tell(TnModel *model, const char *notice);
void tn_model_warn(TnModel *model, const char *notice);

/* The layer or channel that is being edited, as core/recipe takes it. */
int tn_model_edited(const TnModel *model);

/* A plain recipe's one layer is "base". */
const char *tn_model_layer_name(const TnModel *model, int layer);

/* The edited one's noise, or NULL if there are no settings. */
const TnNoise *tn_model_noise(const TnModel *model);

double tn_model_get(const TnModel *model, const TnSetting *setting);
/* What it gives lasts until the next change. */
const void *tn_model_get_compound(const TnModel *model, const TnSetting *setting);
bool tn_model_is_set(const TnModel *model, const TnSetting *setting);

/* Whether changing the setting could change what OK renders, or the lit view. */
bool tn_model_applies(const TnModel *model, const TnSetting *setting);

#endif
