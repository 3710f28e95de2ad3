/* What TnInputs holds. Private to this folder. */
#ifndef TN_INPUT_STORE_H
#define TN_INPUT_STORE_H

#include "core/inputs/inputs.h"
#include "core/inputs/picture.h"

/* How a picture is loaded: as one TnPictureChannel, or as one of these. */
enum { TN_LOAD_RGBA = TN_PICTURE_BLUE + 1, TN_LOAD_VARIANTS };

/* A picture as it was loaded, and all that has been made of it. Shared by reference. */
typedef struct {
    GArray *variants; /* of TnPicture */
    bool is_8_bit;    /* every sample that came in was */
    uint16_t max_alpha;
    bool is_opaque;

    /* Made when they are first needed. The arrays are by `seamless`, and by TnPictureChannel. */
    TnPicture seamless, gray[2];
    TnPicture debanded[TN_LOAD_RGBA];
    TnInput *inputs[2][TN_LOAD_RGBA][2][2]; /* and by whether they are debanded, and have mipmaps */
    TnPictureStamp *stamps;
} TnStoredPicture;

TnStoredPicture *tn_stored_picture_new(void);
void tn_stored_picture_unref(void *stored);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnStoredPicture, tn_stored_picture_unref)

static inline TnPicture *tn_stored_variant(const TnStoredPicture *stored, guint index)
{
    return &g_array_index(stored->variants, TnPicture, index);
}

/* NULL with an error if the source fails, or a stamp is empty. */
TnStoredPicture *tn_stored_picture_load(const TnInputSource *source, const TnLayer *layer, int how,
                                        GError **error);

/* How a layer wants one channel. */
typedef struct {
    TnPictureChannel channel;
    bool seamless, is_height, has_mipmaps;
} TnChannelWish;

/* These last as long as `stored`. NULL if memory runs out. */
const TnInput *tn_stored_channel(TnStoredPicture *stored, TnChannelWish wish,
                                 const TnInputSource *source);
const TnPictureStamp *tn_stored_stamp(TnStoredPicture *stored, TnPictureChannel channel);

struct TnInputs {
    TnInputSource source;
    /* Both are from "PICTURE:HOW" to a TnStoredPicture. */
    GHashTable *stored;
    GHashTable *earlier; /* from before tn_inputs_renew(), and not yet loaded again */
};

#endif
