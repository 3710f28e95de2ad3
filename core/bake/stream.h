/* Fills pieces, from a plan or a source, and hands them to a sink. The sink's box is that of the
 * piece's first slice. */
#ifndef TN_STREAM_H
#define TN_STREAM_H

#include "core/bake/export.h"
#include "core/bake/pieces.h"

bool tn_stream_plan(const TnPlan *plan, const TnPieces *pieces, TnSink sink, void *sink_data,
                    const TnJob *job, GError **error);

bool tn_stream_source(TnSource source, void *source_data, const TnPieces *pieces, TnSink sink,
                      void *sink_data, const TnJob *job, GError **error);

#endif
