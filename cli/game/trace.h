// --trace: each system's timings, in the Trace Event format that Perfetto opens.
#ifndef CLI_GAME_TRACE_H
#define CLI_GAME_TRACE_H

#include "base/json.h"

#include <tenet/setup.h>

// The zero value is closed.
typedef struct trace {
    const char *path;
    FILE *file;
    tn_buffer out;
    tn_json json;
    TN_ARRAY(uint64_t) threads; // in order of first appearance, which gives each a small number
} trace;

bool open_trace(trace *timings, const char *path, const tn_log *log);
// Traces nothing while `timings` is closed.
tn_tracer tracer_of(trace *timings);
void close_trace(trace *timings, const tn_log *log);

#endif
