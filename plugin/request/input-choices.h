/* What the dialog can take from GIMP as a recipe's pictures, and the calls by which it does. */
#ifndef TN_INPUT_CHOICES_H
#define TN_INPUT_CHOICES_H

#include "core/inputs/inputs.h"
#include "core/recipe/presets/presets.h"

typedef struct _GdkPixbuf GdkPixbuf; /* NOLINT(*-reserved-identifier,cert-dcl*) */

/* In the order in which they are listed. Several can be added up. */
typedef enum {
    TN_INPUT_CHANNEL = 1 << 0,
    TN_INPUT_LAYER = 1 << 1, /* or a group */
    TN_INPUT_PATH = 1 << 2,
    TN_INPUT_BRUSH = 1 << 3,
    TN_INPUT_PALETTE = 1 << 4, /* can be sampled, but not picked */
} TnInputKind;

typedef struct {
    TnInputKind kind;
    int id; /* of a channel, a layer or a path */
    char *name;
    bool is_active;       /* the dialog was opened on it */
    bool holds_active;    /* or on a part of it */
    bool is_result;       /* it is the material that the dialog was opened on, or a map of that */
    bool is_for_painting; /* a channel that the dialog once made */
} TnInputCandidate;

/* Its name, and its kind too if another of the candidates has that name. */
char *tn_candidate_label(const GArray *candidates, const TnInputCandidate *own);

/* What the dialog shares with the source of its inputs. */
typedef struct {
    /* Shows that a photograph is being made seamless; or NULL. */
    void (*progress)(void *data, double fraction);
    void *progress_data;
    TnInputs *previewed; /* owned. With these, OK does not make it seamless again */
} TnInputSharing;

typedef struct TnRequest TnRequest;

/* The calls from `pick` on are NULL if there is no image. */
typedef struct {
    void *data;
    /* The TnInputCandidates of these kinds. The array frees their names. */
    GArray *(*list)(void *data, unsigned kinds);
    /* With alpha, and of any size. NULL if it is gone. */
    GdkPixbuf *(*thumbnail)(void *data, const TnInputCandidate *candidate);
    /* Some thousands of its pixels as 8-bit sRGB with alpha, from all of it or from all of the
     * canvas. A channel is white, with its values as alpha. */
    GByteArray *(*sample)(void *data, const TnInputCandidate *candidate, bool on_canvas,
                          GError **error);

    /* Returns the `picture` that names it from now on. A brush becomes a hidden layer. */
    char *(*pick)(void *data, const TnInputCandidate *candidate, GError **error);
    /* The name in GIMP of what is this `picture`, or NULL if nothing is. */
    char *(*name_of)(void *data, const char *picture);
    /* Adds a channel, white where the image is selected and else black. */
    bool (*add_channel)(void *data, const char *name, GError **error);
    /* Sends the next stroke to this `picture`. */
    void (*select)(void *data, const char *picture);
    /* A number that changes when it has been painted on. */
    guint (*fingerprint)(void *data, const char *picture);
    /* Lays this over the tile, to paint on. NULL takes it away. */
    void (*show_backdrop)(void *data, GdkPixbuf *material);
    /* From now on, inputs are read where this request's tile lies on the canvas. */
    void (*follow)(void *data, const TnRequest *request);
    /* Gives the image the presets' pictures that the settings read and it lacks. */
    bool (*import)(void *data, const TnSettings *settings, GError **error);
    TnPictureSaver save;
} TnInputPicker;

#endif
