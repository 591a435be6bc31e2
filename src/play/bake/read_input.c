// Reading a file of scripted input, as the bake reads any text that a person wrote.
#include "play/scripted_input.h"

#include "bake/read/document.h"
#include "base/number.h"
#include "base/suggest.h"
#include "knowledge/catalog.h"

#include <float.h>
#include <stdlib.h>

enum { MOST_WORDS = 5, MOST_MISTAKES = 100 };

typedef struct reader {
    tn_document document;
    const tn_knowledge *knowledge;
    int tick_rate;
    tn_scripted_input *input;
} reader;

static bool read_time(reader *from, const tn_node *word, tn_input_line *line) {
    const char *text = tn_node_text(word);
    if (tn_parse_double(text, strlen(text), &line->seconds) != TN_PARSED || line->seconds < 0 || line->seconds > 1e12) {
        return !tn_error_at(&from->document, word, TN_SYNTAX,
                            "a line starts with its time in seconds, such as 0 or 1.5, and not '%s'", text);
    }
    // In binary 2.05 × 60 comes to just under 123. The nudge gives the tick that the decimal means.
    line->tick = (int64_t)(line->seconds * from->tick_rate * (1 + 2 * DBL_EPSILON)) + 1;
    return true;
}

static bool read_verb(reader *from, const tn_node *word, tn_input_line *line) {
    const char *const verbs[] = {"press", "release", "axis", "choose", "join", "leave"};
    for (line->verb = TN_INPUT_PRESS; line->verb <= TN_INPUT_LEAVE; line->verb++) {
        if (strcmp(verbs[line->verb], tn_node_text(word)) == 0) return true;
    }
    return !tn_error_at(&from->document, word, TN_SYNTAX,
                        "expected press, release, axis, choose, join or leave, and not '%s'", tn_node_text(word));
}

// An axis that only the mouse's movements work has no value to hold: each line adds to one tick.
static bool is_movement(const tn_knowledge *knowledge, tn_axis axis) {
    bool bound = false;
    for (int i = 0; i < tn_describe_game(knowledge).binding_count; i++) {
        tn_binding binding = tn_binding_at(knowledge, i);
        if (!binding.is_axis || (uint32_t)binding.index + 1 != axis.id) continue;
        bound = tn_slips_between(binding.source, "mouse.dx", 0) == 0 ||
                tn_slips_between(binding.source, "mouse.dy", 0) == 0 ||
                tn_slips_between(binding.source, "mouse.wheel", 0) == 0;
        if (!bound) break;
    }
    return bound;
}

static bool read_name(reader *from, const tn_node *word, tn_input_line *line) {
    const tn_knowledge *knowledge = from->knowledge;
    const char *name = tn_node_text(word);
    bool wants_axis = line->verb == TN_INPUT_AXIS;
    tn_axis axis = tn_find_axis(knowledge, name);
    if (wants_axis ? axis.id : tn_find_action(knowledge, name).id) {
        if (wants_axis && is_movement(knowledge, axis)) line->verb = TN_INPUT_MOVEMENT;
        line->name = tn_intern(from->document.allocator, &from->input->names, name, strlen(name));
        return line->name != TN_NOT_INTERNED || tn_document_exhausted(&from->document);
    }
    tn_game_info info = tn_describe_game(knowledge);
    tn_suggestion suggestion = {.typed = name};
    for (uint32_t id = 1; id <= (uint32_t)(wants_axis ? info.axis_count : info.action_count); id++) {
        tn_consider(&suggestion,
                    wants_axis ? tn_axis_name(knowledge, (tn_axis){id}) : tn_action_name(knowledge, (tn_action){id}));
    }
    return !tn_error_at(&from->document, word, TN_UNKNOWN_NAME, "no manifest declares the %s '%s'%s",
                        wants_axis ? "axis" : "action", name, tn_suggestion_text(&suggestion));
}

static bool read_value(reader *from, const tn_node *word, tn_input_line *line) {
    const char *text = tn_node_text(word);
    return tn_parse_float(text, strlen(text), &line->value) == TN_PARSED ||
           !tn_error_at(&from->document, word, TN_WRONG_TYPE, "an axis takes a number, and not '%s'", text);
}

static bool read_choice(reader *from, const tn_node *word, tn_input_line *line) {
    const char *text = tn_node_text(word);
    int64_t number = 0;
    if (tn_parse_integer(text, strlen(text), &number) != TN_PARSED || number < 0 || number > TN_MOST_MENU_ENTRIES) {
        return !tn_error_at(&from->document, word, TN_OUT_OF_RANGE,
                            "a choice is an entry's number from 1 to %d, or 0 to cancel, and not '%s'",
                            TN_MOST_MENU_ENTRIES, text);
    }
    line->name = (uint32_t)number;
    return true;
}

static bool read_player(reader *from, const tn_node *word, tn_input_line *line) {
    const char *text = tn_node_text(word);
    int64_t player = 0;
    int most = tn_describe_game(from->knowledge).players;
    if (!most) most = TN_MOST_PLAYERS;
    if (tn_parse_integer(text, strlen(text), &player) != TN_PARSED || player < 1 || player > most) {
        return !tn_error_at(&from->document, word, TN_OUT_OF_RANGE, "a player is a number from 1 to %d, and not '%s'",
                            most, text);
    }
    line->player = (int)player - 1;
    line->names_player = true;
    return true;
}

static bool read_join_or_leave(reader *from, const tn_node *word, int count, tn_input_line *line) {
    if (!tn_describe_game(from->knowledge).players)
        return !tn_error_at(&from->document, &word[1], TN_MISSING_KEY,
                            "nobody can join or leave, since " TN_LACKS_PLAYERS);
    if (count == 3) return read_player(from, &word[2], line);
    return !tn_error_at(&from->document, &word[count < 3 ? 1 : 3], TN_SYNTAX, "this line is 'SECONDS %s PLAYER'",
                        tn_node_text(&word[1]));
}

static bool read_control(reader *from, const tn_node *word, int count, tn_input_line *line) {
    int needed = line->verb == TN_INPUT_AXIS ? 4 : 3;
    if (count < needed || count > needed + 1) {
        return !tn_error_at(&from->document, &word[count < needed ? count - 1 : needed + 1], TN_SYNTAX,
                            "a line is 'SECONDS press ACTION', 'SECONDS release ACTION', 'SECONDS axis NAME VALUE' or "
                            "'SECONDS choose NUMBER', and may end with a player");
    }
    return (line->verb == TN_INPUT_CHOICE ? read_choice : read_name)(from, &word[2], line) &&
           (needed == 3 || read_value(from, &word[3], line)) &&
           (count == needed || read_player(from, &word[needed], line));
}

static void read_line(reader *from, const tn_node *word, int count) {
    tn_input_line line = {.place = word[0].place};
    if (!read_time(from, &word[0], &line) || (count > 1 && !read_verb(from, &word[1], &line))) return;
    bool changes_players = line.verb == TN_INPUT_JOIN || line.verb == TN_INPUT_LEAVE;
    if (!(changes_players ? read_join_or_leave : read_control)(from, word, count, &line)) return;
    if (!tn_array_push(from->document.allocator, &from->input->lines, line)) tn_document_exhausted(&from->document);
}

// Splits the line at `at` into words, as far as a '#', and reads it. Returns the next line.
static const char *split_line(reader *from, const tn_source *source, const char *at) {
    tn_node word[MOST_WORDS + 1];
    int count = 0;
    for (at += strspn(at, " \t"); *at && *at != '\n' && *at != '#' && count <= MOST_WORDS; at += strspn(at, " \t")) {
        size_t length = strcspn(at, " \t\n");
        const tn_spelling *spelling = tn_spell_joined(&from->document, at, length);
        if (!spelling) return "";
        word[count++] = (tn_node){.spelling = spelling,
                                  .place = source->start + (tn_place)(at - source->text),
                                  .width = length < UINT16_MAX ? (uint16_t)length : UINT16_MAX,
                                  .kind = TN_NODE_SCALAR};
        at += length;
    }
    if (count) read_line(from, word, count);
    at += strcspn(at, "\n");
    return *at ? at + 1 : at;
}

static int by_time(const void *one, const void *other) {
    const tn_input_line *first = one;
    const tn_input_line *second = other;
    if (first->seconds != second->seconds) return first->seconds < second->seconds ? -1 : 1;
    return (first->place > second->place) - (first->place < second->place);
}

bool tn_read_scripted_input(tn_scripted_input *input, const tn_play_desc *desc, const tn_knowledge *knowledge) {
    reader from = {
        .document = {.allocator = &desc->allocator, .log = desc->log, .file_system = &desc->file_system},
        .knowledge = knowledge,
        .tick_rate = desc->setup.tick_rate > 0 ? desc->setup.tick_rate : tn_describe_game(knowledge).tick_rate,
        .input = input,
    };
    const tn_source *source = tn_read_source(&from.document, &(tn_file_desc){.path = desc->input});
    for (const char *at = source ? source->text : ""; *at && from.document.error_count < MOST_MISTAKES;) {
        at = split_line(&from, source, at);
    }
    bool sound = source && from.document.error_count == 0 && !from.document.out_of_memory;
    tn_document_free(&from.document);
    if (input->lines.count) qsort(input->lines.items, input->lines.count, sizeof *input->lines.items, by_time);
    return sound;
}
