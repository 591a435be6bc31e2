// --input: a file of presses, releases and axis values, each at its time.
#ifndef CLI_SCRIPTED_INPUT_H
#define CLI_SCRIPTED_INPUT_H

#include "base/interner.h"
#include "base/report.h"

#include <tenet/runtime.h>

// The zero value is empty.
typedef struct scripted_input {
    TN_ARRAY(struct input_line) lines; // in order of time
    tn_interner names;                 // names, not ids, so that they outlast a reload
} scripted_input;

// Reports every wrong line. It replaces what `input` held, and the caller frees that whatever happens.
bool read_scripted_input(scripted_input *input, const char *path, const tn_knowledge *knowledge, int tick_rate,
                         const tn_log *log);
// Pushes the lines that belong to `tick`. It keeps no place in the file, so a load or a rewind needs no care.
void push_scripted_input(const scripted_input *input, tn_runtime *runtime, int64_t tick);
// 0 when there is no line.
int64_t last_scripted_tick(const scripted_input *input);
void free_scripted_input(scripted_input *input);

#endif
