/* Takes a recipe's pictures from an image into a preset's files, and from those into an image. */
#ifndef TN_SAVED_PICTURES_H
#define TN_SAVED_PICTURES_H

#include "core/recipe/recipe.h"
#include "plugin/document/image-inputs.h"

/* As a TnPictureSaver. */
bool tn_save_pictures(TnImageInputs *inputs, TnRecipe *recipe, const char *folder, GError **error);

/* Those that the image lacks and a preset has become hidden layers, which are appended to `added`.
 */
bool tn_import_pictures(TnImage image, const TnSettings *settings, TnItems *added, GError **error);

#endif
