// The text files that the bake emits. Each is put into `out`, whose own status tells whether memory ran out.
#ifndef TN_BAKE_EMIT_DOCUMENTS_H
#define TN_BAKE_EMIT_DOCUMENTS_H

#include "base/buffer.h"
#include "knowledge/knowledge.h"

// Reports a bad prefix and each clash of names. Running out of memory is returned, but not reported.
tn_status tn_put_header(tn_buffer *out, const tn_knowledge *knowledge, const char *prefix, const tn_log *log);

#endif
