// Scripted input: a file of presses, releases, axis values, choices, joins and leaves, each at its time.
#ifndef TN_PLAY_SCRIPTED_INPUT_H
#define TN_PLAY_SCRIPTED_INPUT_H

#include "base/interner.h"
#include "base/report.h"

#include <tenet/play.h>

typedef enum tn_input_verb {
    TN_INPUT_PRESS,
    TN_INPUT_RELEASE,
    TN_INPUT_AXIS,
    TN_INPUT_CHOICE,
    TN_INPUT_JOIN,
    TN_INPUT_LEAVE,
    TN_INPUT_MOVEMENT
} tn_input_verb;

typedef struct tn_input_line {
    double seconds;
    int64_t tick;
    uint32_t place; // keeps lines of one time in the order written
    uint32_t name;  // or a choice's number
    tn_input_verb verb;
    int player;
    bool names_player;
    float value;
} tn_input_line;

// The zero value is empty.
typedef struct tn_scripted_input {
    TN_ARRAY(tn_input_line) lines; // in order of time
    tn_interner names;             // names, not ids, so that they outlast a reload
} tn_scripted_input;

// Reads `desc->input`, and reports every wrong line. The caller frees `input` whatever happens. It needs the bake.
bool tn_read_scripted_input(tn_scripted_input *input, const tn_play_desc *desc, const tn_knowledge *knowledge);
// Pushes the lines that belong to `tick`. It keeps no place in the file, so a load or a rewind needs no care.
void tn_push_scripted_input(const tn_scripted_input *input, tn_runtime *runtime, int64_t tick);
// In a match, the lines are one player's. These push those that lie in a range of ticks, and count those that are not.
void tn_push_players_lines(const tn_scripted_input *input, tn_runtime *runtime, int player, int64_t first,
                           int64_t last);
uint32_t tn_count_others_lines(const tn_scripted_input *input, int player);
// 0 when there is no line.
int64_t tn_last_scripted_tick(const tn_scripted_input *input);
void tn_free_scripted_input(const tn_allocator *allocator, tn_scripted_input *input);

#endif
