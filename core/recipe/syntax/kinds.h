/* The text of each compound kind, for value.c. A reader gets a zeroed value, and never "none". One
 * that returns false with no error set leaves it to value.c to say what is allowed. */
#ifndef TN_KINDS_H
#define TN_KINDS_H

#include "core/recipe/syntax/value.h"

typedef bool TnReadKind(const TnReading *reading, const char *text, TnCompound *value);
typedef void TnWriteKind(GString *text, const void *value, const TnReader *reader);

/* ramps.c */
TnReadKind tn_gradient_read, tn_curve_read, tn_span_read, tn_tint_read;
TnWriteKind tn_gradient_write, tn_curve_write, tn_span_write, tn_tint_write;
/* #rrggbb, or #rgb as in CSS. */
bool tn_color_read(const char *text, uint8_t rgb[3]);
char *tn_color_to_text(const uint8_t rgb[3]);

/* signal-text.c */
TnReadKind tn_signal_read, tn_mask_read, tn_cells_read;
TnWriteKind tn_signal_write, tn_mask_write, tn_cells_write;
/* True for the words that stand for a signal, and so cannot name a layer. */
bool tn_signal_is_keyword(const char *word);
/* Translated. */
char *tn_signal_label(TnSignal signal, const TnReader *reader);

/* names.c */
TnReadKind tn_name_read;
TnWriteKind tn_name_write;

/* pack.c */
TnReadKind tn_pack_read;
TnWriteKind tn_pack_write;

#endif
