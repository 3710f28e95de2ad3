/* Which of an image's channels, layers and paths is a recipe's `picture`: the one of that name, or
 * else the one that was linked to it. A link is a parasite, so it outlasts renaming. It also
 * wins over a rendered item that has the name by chance, such as a material's own Height. */
#ifndef TN_INPUT_LINKS_H
#define TN_INPUT_LINKS_H

#include "plugin/pixels/storage.h"

/* The channels, then every layer, and then the paths. None if the image has been closed. */
TnItems *tn_input_candidates(TnImage image);

/* TN_NONE if there is none. */
TnItem tn_find_input(TnImage image, const char *picture);

/* Those that are found, of a list that ends with NULL. */
TnItems *tn_find_inputs(TnImage image, char *const *pictures);

/* Takes the link from any other item. */
void tn_link_input(TnItem item, const char *picture);

/* A name that a recipe can hold, by which the item is found now or can be linked. */
char *tn_picture_name_for(TnItem item);

/* The transfer function in which the input's numbers are read. */
TnTransfer tn_input_transfer(TnItem item, const char *picture);

/* A preset's picture is read whole wherever it lies, and is stretched over the tile. */
void tn_let_fill_any_tile(TnItem item);
bool tn_fills_any_tile(TnItem item);

#endif
