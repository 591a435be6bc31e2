// The console: one table of commands serves the dispatch and the help.
#include "console.h"

#include "inspecting.h"
#include "loop.h"

#include "base/number.h"
#include "base/suggest.h"
#include "play/player.h"

#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

static const char spaces[] = " \t\r\n";

// A line of a command's answer, where scripts' `print` goes.
TN_PRINTF(2, 3) static void answer(const game *playing, const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line - 1, format, arguments);
    va_end(arguments);
    size_t length = strlen(line);
    line[length] = '\n';
    (void)playing->desc.scripts.print.write(playing->desc.scripts.print.user, line, length + 1);
}

// ---- The commands ----

// With no number, it is 1.
static bool read_ticks(const game *playing, const char *text, int64_t *ticks) {
    *ticks = 1;
    return !*text || (tn_parse_integer(text, strlen(text), ticks) == TN_PARSED && *ticks >= 0) ||
           !tn_fail(&playing->desc.log, TN_BAD_ARGUMENT, "expected a whole number of ticks, and not '%s'", text);
}

static bool do_tick(game *playing, const char *operand) {
    int64_t left;
    if (!read_ticks(playing, operand, &left)) return false;
    for (; left > 0 && goes_on(playing); left--) {
        // A long run is kept only where a rewind can reach, unless it might end early.
        const tn_play *play = playing->play;
        keep_past(playing,
                  left <= TN_MOST_PAST_TICKS || play->ticks_left <= TN_MOST_PAST_TICKS || play->follows_replay);
        play_tick(playing);
    }
    if (left == 0 || playing->play->has_quit || interrupted()) return true;
    note("The game stays at tick %" PRId64 ", where %s ends.", tick_of(playing),
         playing->play->ticks_left ? "the replay" : "--ticks");
    return false;
}

// The library would refuse it too, but by the name of a C function.
static bool is_alone(const game *playing, const char *command) {
    return !playing->lobby.match ||
           !tn_fail(&playing->desc.log, TN_WRONG_PLACE,
                    "%s is refused in a match, since it would change the game for this peer alone", command);
}

static bool do_rewind(game *playing, const char *operand) {
    int64_t ticks;
    return is_alone(playing, "rewind") && read_ticks(playing, operand, &ticks) &&
           tn_play_rewind(playing->play, ticks) == TN_OK;
}

static bool do_reload(game *playing, const char *operand) {
    (void)operand;
    return is_alone(playing, "reload") && reload_game(playing);
}

static bool do_save(game *playing, const char *path) {
    return tn_save_file(playing->runtime, path) == TN_OK;
}

static bool do_load(game *playing, const char *path) {
    const tn_load_desc save = {.path = path, .drop_missing = playing->given->drop_missing};
    return is_alone(playing, "load") && tn_play_load(playing->play, &save) == TN_OK;
}

static bool do_hash(game *playing, const char *operand) {
    (void)operand;
    answer(playing, "hash: %016" PRIx64, tn_hash(playing->runtime));
    return true;
}

static bool do_lua(game *playing, const char *code) {
    if (playing->lobby.match)
        return !tn_fail(&playing->desc.log, TN_WRONG_PLACE,
                        "Lua is refused in a match, since only this peer would run it");
    bool is_watched = playing->window || playing->is_typed;
    return tn_run_lua(playing->play->scripts, tn_writer(playing->runtime, NULL), code, is_watched) == TN_OK;
}

static bool do_quit(game *playing, const char *operand) {
    (void)operand;
    playing->play->has_quit = true;
    return true;
}

static bool do_help(game *playing, const char *operand);

typedef struct console_command {
    const char *name, *operands; // those in brackets may be left out
    bool (*run)(game *playing, const char *operands);
    bool is_edit; // it changes the state, so a recording keeps the line
    const char *sentence;
} console_command;

static const console_command commands[] = {
    {"tick", "[N]", do_tick, false, "Run N ticks, or one."},
    {"rewind", "[N]", do_rewind, false, "Go back N ticks, of the last 600."},
    {"reload", "", do_reload, false, "Read the content and the scripts again."},
    {"save", "FILE", do_save, false, "Write a save."},
    {"load", "FILE", do_load, false, "Load a save."},
    {"hash", "", do_hash, false, "Print the state's hash."},
    {"lua", "CODE", do_lua, true, "Run Lua, which may change the game."},
    {"help", "", do_help, false, "Print this."},
    {"quit", "", do_quit, false, "End the run."},
};

static bool do_help(game *playing, const char *operand) {
    (void)operand;
    for (const console_command *each = commands; each < commands + TN_COUNT_OF(commands); each++) {
        answer(playing, "%s %-*s %s", each->name, 28 - (int)strlen(each->name), each->operands, each->sentence);
    }
    return playing->desc.scripts.print.write(playing->desc.scripts.print.user, TN_EDIT_HELP, strlen(TN_EDIT_HELP));
}

// ---- Lines ----

static const console_command *find_command(const char *line) {
    size_t length = strcspn(line, spaces);
    for (const console_command *each = commands; each < commands + TN_COUNT_OF(commands); each++) {
        if (strlen(each->name) == length && memcmp(each->name, line, length) == 0) return each;
    }
    return NULL;
}

static bool refuse_unknown(const game *playing, const char *line) {
    char word[64];
    (void)snprintf(word, sizeof word, "%.*s", (int)strcspn(line, spaces), line);
    tn_suggestion suggestion = {.typed = word};
    for (size_t i = 0; i < TN_COUNT_OF(commands); i++) tn_consider(&suggestion, commands[i].name);
    return !tn_fail(&playing->desc.log, TN_UNKNOWN_NAME, "'%s' is none of the commands that 'help' lists%s", word,
                    tn_suggestion_text(&suggestion));
}

// `line` has no space at either end.
static bool dispatch(game *playing, const char *line) {
    const console_command *chosen = find_command(line);
    tn_go_to_confirmed(tn_player_of(playing->play));
    if (tn_is_edit(line))
        return tn_run_edit(playing->editor, line, playing->desc.scripts.print, playing->desc.log) == TN_OK;
    if (!chosen) return refuse_unknown(playing, line);
    const char *operands = line + strlen(chosen->name);
    operands += strspn(operands, spaces);
    if (*operands ? !*chosen->operands : *chosen->operands && *chosen->operands != '[') {
        return !tn_fail(&playing->desc.log, TN_BAD_ARGUMENT, "%s takes %s", chosen->name,
                        *operands ? "nothing more" : chosen->operands);
    }
    if (chosen->is_edit && !playing->lobby.match) tn_record_edit(playing->runtime, line);
    return chosen->run(playing, operands);
}

bool run_line(game *playing, const char *line) {
    line += strspn(line, spaces);
    size_t length = strlen(line);
    while (length && strchr(spaces, line[length - 1])) length--;
    if (!length) return true;
    tn_buffer whole = {.allocator = &heap};
    if (playing->window && !find_command(line) && !tn_is_edit(line)) tn_put(&whole, "lua ");
    tn_put_bytes(&whole, line, length);
    bool succeeded = whole.status ? !tn_fail(&playing->desc.log, whole.status, "memory ran out while a line was read")
                                  : dispatch(playing, tn_buffer_text(&whole));
    (void)tn_buffer_finish(&whole);
    tn_play_request(playing->play, NULL);
    return succeeded;
}

void repeat_edit(tn_play *play, const char *line, void *user) {
    (void)play;
    game *playing = user;
    const console_command *chosen = find_command(line);
    if (chosen && chosen->is_edit) {
        dispatch(playing, line);
        return;
    }
    if (tn_replay_edit(playing->editor, line)) return;
    tn_report(&playing->desc.log, (tn_diagnostic){.status = TN_UNKNOWN_NAME, .file = playing->given->replay},
              "this recording holds an edit that the command cannot repeat: '%s'", line);
}

// A match cannot stand still for one peer's console. False once it is over.
static bool play_until_input(game *playing) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    while (goes_on(playing) && fflush(stdout) == 0 && poll(&input, 1, 0) == 0) {
        headless_frame(playing);
        serve_inspector(playing);
    }
    return goes_on(playing);
}

void play_from_console(game *playing) {
    // In a match, a line in stdio's buffer would be hidden from poll.
    if (tn_describe_game(playing->knowledge).players) (void)setvbuf(stdin, NULL, _IONBF, 0);
    playing->is_typed = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    if (playing->is_typed && !playing->lobby.match)
        note("The game waits for you. 'help' lists the commands, and 'quit' ends it.");
    char *line = NULL;
    size_t room = 0;
    while (!playing->play->has_quit && !interrupted()) {
        if (playing->is_typed) printf("%" PRId64 "> ", tick_of(playing));
        if (playing->lobby.match && !play_until_input(playing)) break;
        serve_inspector_until_input(playing);
        if (interrupted() || fflush(stdout) != 0 || getline(&line, &room, stdin) < 0 || interrupted()) break;
        reload_once_settled(playing);
        puts(run_line(playing, line) ? "ok" : "failed");
    }
    free(line);
}
