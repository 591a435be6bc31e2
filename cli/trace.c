// Writing timings as they come, so that a long run needs no more memory than a short one.
#include "trace.h"

#include "terminal.h"

#include <errno.h>
#include <inttypes.h>

static void refuse(const trace *timings, const tn_log *log) {
    tn_report(log, (tn_diagnostic){.status = TN_CANNOT_WRITE, .file = timings->path}, "cannot write this file: %s",
              strerror(errno));
}

bool open_trace(trace *timings, const char *path, const tn_log *log) {
    *timings = (trace){.path = path, .file = fopen(path, "wb")};
    if (!timings->file) {
        refuse(timings, log);
        return false;
    }
    timings->out = (tn_buffer){.allocator = &heap, .output = tn_output_to(timings->file)};
    tn_put(&timings->out, "{\"displayTimeUnit\": \"ns\", \"traceEvents\": [");
    return true;
}

static uint32_t number_of_thread(trace *timings, uint64_t thread) {
    for (uint32_t i = 0; i < timings->threads.count; i++) {
        if (timings->threads.items[i] == thread) return i + 1;
    }
    if (!tn_array_push(&heap, &timings->threads, thread)) timings->out.status = TN_OUT_OF_MEMORY;
    return timings->threads.count;
}

static void put_microseconds(tn_buffer *out, const char *key, uint64_t nanoseconds) {
    tn_put_format(out, ", \"%s\": %" PRIu64 ".%03" PRIu64, key, nanoseconds / 1000, nanoseconds % 1000);
}

static void record(void *user, const tn_timing *timing) {
    trace *timings = user;
    tn_buffer *out = &timings->out;
    tn_put(out, timings->threads.count ? ",\n{\"name\": " : "\n{\"name\": ");
    tn_put_json_string(out, timing->name);
    tn_put(out, ", \"cat\": ");
    tn_put_json_string(out, timing->world);
    tn_put_format(out, ", \"ph\": \"X\", \"pid\": 1, \"tid\": %" PRIu32, number_of_thread(timings, timing->thread));
    put_microseconds(out, "ts", timing->start);
    put_microseconds(out, "dur", timing->end - timing->start);
    tn_put_format(out, ", \"args\": {\"tick\": %" PRId64 "}}", timing->tick);
}

tn_tracer tracer_of(trace *timings) {
    return (tn_tracer){timings->file ? record : NULL, timings};
}

void close_trace(trace *timings, const tn_log *log) {
    if (!timings->file) return;
    tn_put(&timings->out, "\n]}\n");
    bool whole = tn_buffer_finish(&timings->out) == TN_OK;
    if (fclose(timings->file) != 0 || !whole) refuse(timings, log);
    tn_array_free(&heap, &timings->threads);
    *timings = (trace){0};
}
