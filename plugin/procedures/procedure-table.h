/* Every procedure, declared once. Each GIMP's main.c registers them from this table. */
#ifndef TN_PROCEDURE_TABLE_H
#define TN_PROCEDURE_TABLE_H

#include "plugin/procedures/procedures.h"

#define TN_AUTHOR "Tilenoise"
#define TN_LICENSE "GPL-3.0-or-later"
#define TN_IMAGE_TYPES "RGB*, GRAY*"

typedef enum { TN_ARGUMENT_TEXT, TN_ARGUMENT_WHOLE, TN_ARGUMENT_NUMBER } TnArgumentKind;

typedef struct {
    const char *name, *help;
    TnArgumentKind kind;
    TnValue default_value; /* for an argument that is left out */
} TnArgument;

typedef enum { TN_MAKES_NOTHING, TN_MAKES_IMAGE, TN_MAKES_LAYER } TnMakes;

typedef struct {
    const char *name;
    TnRun *run;
    const char *blurb, *help;
    const char *label;          /* untranslated, as the blurb is */
    const char *menu, *section; /* NULL if it has no entry, or the menu has no sections */
    const char *extension;      /* for GIMP 3's Export As, where the label names the format */
    const char *drawable;       /* what that argument is for; NULL if it takes no image either */
    TnArgument arguments[TN_MAX_ARGUMENTS]; /* read them with tn_procedure_argument() */
    struct {
        TnMakes kind;
        const char *name, *help;
    } result;
} TnProcedure;

/* Ends with a NULL name. */
extern const TnProcedure tn_procedures[];

const TnProcedure *tn_procedure_find(const char *name);

/* Those after the run mode, the image and the drawable. False past the last. */
bool tn_procedure_argument(const TnProcedure *procedure, int index, TnArgument *argument);

/* Before libgimp starts. */
void tn_prepare_environment(void);

/* Beside the program, so that its folder can be moved. */
char *tn_locale_folder(void);

GimpPDBStatusType tn_procedure_run(const TnProcedure *procedure, TnCall *call, GError **error);

#endif
