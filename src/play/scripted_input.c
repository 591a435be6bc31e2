// Handing each line of scripted input to its tick.
#include "scripted_input.h"

static uint32_t first_line_from(const tn_scripted_input *input, int64_t tick) {
    uint32_t low = 0;
    for (uint32_t high = input->lines.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (input->lines.items[middle].tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_join_or_leave(const tn_input_line *line) {
    return line->verb == TN_INPUT_JOIN || line->verb == TN_INPUT_LEAVE;
}

static void push_line(const tn_scripted_input *input, tn_runtime *runtime, const tn_input_line *line) {
    if (line->verb == TN_INPUT_CHOICE) {
        tn_push_choice(runtime, line->player, (int)line->name);
        return;
    }
    if (is_join_or_leave(line)) {
        tn_push_player(runtime, line->player, line->verb == TN_INPUT_JOIN);
        return;
    }
    const tn_knowledge *knowledge = tn_reader(runtime, NULL)->knowledge;
    const char *name = tn_interned(&input->names, line->name);
    if (line->verb == TN_INPUT_AXIS) {
        tn_push_axis(runtime, line->player, tn_find_axis(knowledge, name), line->value);
    } else if (line->verb == TN_INPUT_MOVEMENT) {
        tn_push_movement(runtime, line->player, tn_find_axis(knowledge, name), line->value);
    } else {
        tn_push_action(runtime, line->player, tn_find_action(knowledge, name), line->verb == TN_INPUT_PRESS);
    }
}

void tn_push_scripted_input(const tn_scripted_input *input, tn_runtime *runtime, int64_t tick) {
    for (uint32_t i = first_line_from(input, tick); i < input->lines.count && input->lines.items[i].tick == tick; i++)
        push_line(input, runtime, &input->lines.items[i]);
}

static bool belongs_to(const tn_input_line *line, int player) {
    return !is_join_or_leave(line) && (!line->names_player || line->player == player);
}

void tn_push_players_lines(const tn_scripted_input *input, tn_runtime *runtime, int player, int64_t first,
                           int64_t last) {
    for (uint32_t i = first_line_from(input, first); i < input->lines.count && input->lines.items[i].tick <= last;
         i++) {
        if (belongs_to(&input->lines.items[i], player)) push_line(input, runtime, &input->lines.items[i]);
    }
}

uint32_t tn_count_others_lines(const tn_scripted_input *input, int player) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < input->lines.count; i++) count += !belongs_to(&input->lines.items[i], player);
    return count;
}

int64_t tn_last_scripted_tick(const tn_scripted_input *input) {
    return input->lines.count ? input->lines.items[input->lines.count - 1].tick : 0;
}

void tn_free_scripted_input(const tn_allocator *allocator, tn_scripted_input *input) {
    tn_array_free(allocator, &input->lines);
    tn_interner_free(allocator, &input->names);
    *input = (tn_scripted_input){0};
}
