/* Formulas: the text of a value in which dials stand for numbers, as in "wear(0,0.8,1)..1", or for
 * colors, as in "#935139..brick-color". Expanding one gives plain text, which is then read as
 * usual. Private to core/recipe. */
#ifndef TN_FORMULA_H
#define TN_FORMULA_H

#include "core/recipe/model/dials.h"
#include "core/recipe/syntax/value.h"

/* The dials that a formula can name. The first of a name counts. */
typedef struct {
    int count;
    const TnDial *dials[2 * TN_MAX_DIALS];
    const char *group; /* the path of the group that the formula lies in, or NULL */
} TnDialScope;

/* NULL if there is none. */
const TnDial *tn_scope_find(const TnDialScope *scope, const char *name);

/* Whether the text of such a setting is meant as a formula. */
bool tn_is_formula(const char *text, const TnSetting *setting, const TnDialScope *scope);

/* The text as it is kept, in small letters and with no spaces; or NULL if it names dials wrongly.
 */
char *tn_formula_read(const TnReading *reading, const char *text, const TnDialScope *scope);

/* The calls below take a formula that has been read. This gives the names of its dials. */
GPtrArray *tn_formula_names(const char *formula);

/* The formula at the present position of the dial `only`, or of all if that is NULL. With `whole`,
 * numbers between two of its values are rounded. */
char *tn_formula_expand(const char *formula, const TnDialScope *scope, const char *only,
                        bool whole);

char *tn_formula_rename(const char *formula, const char *name, const char *new_name);

/* Calls `check` with the formula expanded at each mix of the positions where it has a value. In
 * between, every number moves in a straight line, so limits and order that hold there hold
 * everywhere. The positions at fault are put before the error. */
typedef bool TnExpandedCheck(const char *text, const void *data, GError **error);
bool tn_formula_check_everywhere(const char *formula, const TnDialScope *scope,
                                 TnExpandedCheck *check, const void *data, GError **error);

#endif
