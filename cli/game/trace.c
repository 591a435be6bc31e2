// Writing timings as they come, so that a long run needs no more memory than a short one.
#include "trace.h"

#include "terminal/terminal.h"

#include "base/disk.h"

#include <errno.h>
#include <inttypes.h>

static void refuse(const trace *timings, const tn_log *log) {
    tn_report(log, (tn_diagnostic){.status = TN_CANNOT_WRITE, .file = timings->path}, "cannot write this file: %s",
              strerror(errno));
}

bool open_trace(trace *timings, const char *path, const tn_log *log) {
    *timings = (trace){.path = path, .file = tn_stream_to_disk(path)};
    if (!timings->file) {
        refuse(timings, log);
        return false;
    }
    timings->out = (tn_buffer){.allocator = &heap, .output = tn_output_to(timings->file)};
    timings->json = (tn_json){.out = &timings->out};
    tn_json_begin_object(&timings->json, NULL);
    tn_json_string(&timings->json, "displayTimeUnit", "ns");
    tn_json_begin_array(&timings->json, "traceEvents");
    return true;
}

static uint32_t number_of_thread(trace *timings, uint64_t thread) {
    for (uint32_t i = 0; i < timings->threads.count; i++) {
        if (timings->threads.items[i] == thread) return i + 1;
    }
    if (!tn_array_push(&heap, &timings->threads, thread)) timings->out.status = TN_OUT_OF_MEMORY;
    return timings->threads.count;
}

static void put_microseconds(tn_json *json, const char *key, uint64_t nanoseconds) {
    tn_put_format(tn_json_value(json, key), "%" PRIu64 ".%03" PRIu64, nanoseconds / 1000, nanoseconds % 1000);
}

static void record(void *user, const tn_timing *timing) {
    trace *timings = user;
    tn_json *json = &timings->json;
    tn_json_break(json, 0);
    tn_json_begin_object(json, NULL);
    tn_json_string(json, "name", timing->name);
    tn_json_string(json, "cat", timing->world);
    tn_json_string(json, "ph", "X");
    tn_json_integer(json, "pid", 1);
    tn_json_integer(json, "tid", number_of_thread(timings, timing->thread));
    put_microseconds(json, "ts", timing->start);
    put_microseconds(json, "dur", timing->end - timing->start);
    tn_json_begin_object(json, "args");
    tn_json_integer(json, "tick", timing->tick);
    tn_json_end_object(json);
    tn_json_end_object(json);
}

tn_tracer tracer_of(trace *timings) {
    return (tn_tracer){timings->file ? record : NULL, timings};
}

void close_trace(trace *timings, const tn_log *log) {
    if (!timings->file) return;
    tn_json_break(&timings->json, 0);
    tn_json_end_array(&timings->json);
    tn_json_end_object(&timings->json);
    tn_put(&timings->out, "\n");
    bool whole = tn_buffer_finish(&timings->out) == TN_OK;
    if (fclose(timings->file) != 0 || !whole) refuse(timings, log);
    tn_array_free(&heap, &timings->threads);
    *timings = (trace){0};
}
