// Reading the command line. One table serves the parser and the help.
#include "options.h"

#include "terminal.h"

#include "base/number.h"
#include "base/suggest.h"

#include <tenet/online.h>

#include <inttypes.h>
#include <string.h>

typedef enum flag_kind { SWITCH, TEXT, WHOLE, RATE, PATCH } flag_kind;

typedef struct flag {
    const char *name, *value_name;
    int commands;
    flag_kind kind;
    size_t offset; // in `options`
    const char *meaning;
    uint64_t least, most;
} flag;

#define INTO(member) offsetof(options, member)

static const flag flags[] = {
    {"--json", NULL, CHECK, SWITCH, INTO(json), "Print the diagnostics as a JSON array.", 0, 0},
    {"--strict", NULL, CHECK, SWITCH, INTO(strict), "Fail on warnings too.", 0, 0},
    {"--json", NULL, SHOW, SWITCH, INTO(json), "Print one flattened content document.", 0, 0},
    {"--why", "BEING", SHOW, TEXT, INTO(why), "Give each field's value, and every line that shaped it.", 0, 0},
    {"-o", "FILE", BAKE, TEXT, INTO(pack), "Write a pack, with its assets in FILE.assets.", 0, 0},
    {"--header", "FILE", BAKE, TEXT, INTO(header), "Write a C header.", 0, 0},
    {"--prefix", "P", BAKE, TEXT, INTO(prefix), "Start every name in the header with P.", 0, 0},
    {"--editor-files", "DIR", BAKE, TEXT, INTO(editor_files), "Write JSON Schemas, Lua annotations and Tiled's types.",
     0, 0},
    {"--for", "TARGET", EXPORT, TEXT, INTO(target), "linux, windows or web.", 0, 0},
    {"-o", "DIR", EXPORT, TEXT, INTO(folder), "The folder to write: a new one, or an earlier export.", 0, 0},
    {"--zip", NULL, EXPORT, SWITCH, INTO(zip), "Also write DIR.zip, to upload. With -o NAME.zip, only that.", 0, 0},
    {"--dot", NULL, SCHEDULE, SWITCH, INTO(dot), "Draw it, in Graphviz's language.", 0, 0},
    {"--json", NULL, SCHEDULE, SWITCH, INTO(json), "Print each world's group and waves as JSON.", 0, 0},

    {"--headless", NULL, RUN, SWITCH, INTO(headless), "No window, no sound, and no waiting for the clock.", 0, 0},
    {"--ticks", "N", RUN | VERIFY, WHOLE, INTO(ticks), "Stop after N more ticks; in a match, at tick N.", 0,
     INT64_MAX / 2},
    {"--tick-rate", "HZ", RUN, WHOLE, INTO(tick_rate), "Override the manifest's tick rate.", 1, 10000},
    {"--scene", "NAME", RUN, TEXT, INTO(scene), "Start in this scene.", 0, 0},
    {"--fps", "F", RUN, RATE, INTO(fps), "Headless frames last 1/F s. The default is one tick a frame.", 0, 1000000},
    {"--threads", "N", RUN, WHOLE, INTO(threads), "Use N threads. The default is one a core.", 1, 256},
    {"--seed", "S", RUN | VERIFY, WHOLE, INTO(seed), "The default is 0 headless, and random in a window.", 0,
     UINT64_MAX},
    {"--players", "N", RUN | VERIFY, WHOLE, INTO(players), "How many players start. The default is 1.", 1,
     TN_MOST_PLAYERS},
    {"--input", "FILE", RUN | VERIFY, TEXT, INTO(input), "Play lines such as '0.5 press jump'.", 0, 0},
    {"--load", "FILE", RUN, TEXT, INTO(load), "Load a save before the first tick.", 0, 0},
    {"--drop-missing", NULL, RUN, SWITCH, INTO(drop_missing), "Load a save whose content is partly gone.", 0, 0},
    {"--save", "FILE", RUN, TEXT, INTO(save), "Write a save after the last tick.", 0, 0},
    {"--saves", "DIR", RUN, TEXT, INTO(saves), "The folder for the profile, saves by name, F5 and F9.", 0, 0},
    {"--record", "FILE", RUN, TEXT, INTO(record), "Write a recording of the run.", 0, 0},
    {"--replay", "FILE", RUN | VERIFY, TEXT, INTO(replay), "Play a recording, and name the first tick that differs.", 0,
     0},
    {"--host", "ADDRESS:PORT", RUN, TEXT, INTO(host), "Host a match there, and print its invite.", 0, 0},
    {"--join", "INVITE", RUN, TEXT, INTO(join), "Join a match.", 0, 0},
    {"--spectate", NULL, RUN, SWITCH, INTO(spectate), "With --join: watch, and be no player.", 0, 0},
    {"--input-delay", "TICKS", RUN, WHOLE, INTO(input_delay), "In a match, how late input acts. The default is 2.", 0,
     TN_MOST_INPUT_DELAY},
    {"--watch", NULL, RUN, SWITCH, INTO(watch), "Reload when a file changes. A window does so anyway.", 0, 0},
    {"--console", NULL, RUN, SWITCH, INTO(console), "Headless, and obeys standard input: try 'help'.", 0, 0},
    {"--inspect", "PORT", RUN, WHOLE, INTO(inspect), "Serve the inspector on 127.0.0.1. 0 takes a free port.", 0,
     65535},
    {"--hash", NULL, RUN, SWITCH, INTO(hash), "End by printing the state's hash.", 0, 0},
    {"--dump", "FILE", RUN, TEXT, INTO(dump), "Write the final state as JSON; - is standard output.", 0, 0},
    {"--screenshot", "FILE", RUN, TEXT, INTO(screenshot), "Write the last frame as a PNG. Needs no display.", 0, 0},
    {"--trace", "FILE", RUN, TEXT, INTO(trace), "Write each system's timings, for Perfetto.", 0, 0},

    {"--set", "B.A.f=VALUE", EVERY_COMMAND & ~DIFF, PATCH, INTO(sets),
     "Patch a field of an aspect of a being. Repeatable.", 0, 0},
    {"--help", NULL, EVERY_COMMAND, SWITCH, INTO(help), "Print this.", 0, 0},
};

void print_flags(command_id command) {
    for (const flag *each = flags; each < flags + TN_COUNT_OF(flags); each++) {
        if (!(each->commands & (int)command)) continue;
        int room = 20 - (int)strlen(each->name);
        printf("  %s %-*s%s\n", each->name, room, each->value_name ? each->value_name : "", each->meaning);
    }
}

int wrong_call(const char *command_name, const char *format, ...) {
    terminal screen = open_terminal();
    tn_log log = log_of(&screen);
    va_list arguments;
    va_start(arguments, format);
    tn_report_list(&log, (tn_diagnostic){.status = TN_BAD_ARGUMENT}, format, arguments);
    va_end(arguments);
    note("Try 'tenet %s%s--help'.", command_name ? command_name : "", command_name ? " " : "");
    return EXIT_WRONG_CALL;
}

typedef struct parser {
    command_id command;
    const char *command_name;
    options *given;
} parser;

static const flag *find_flag(const parser *call, const char *name) {
    tn_suggestion suggestion = {.typed = name};
    bool belongs_elsewhere = false;
    for (const flag *each = flags; each < flags + TN_COUNT_OF(flags); each++) {
        bool ours = each->commands & (int)call->command;
        bool matches = strcmp(each->name, name) == 0;
        if (ours && matches) return each;
        if (ours) tn_consider(&suggestion, each->name);
        belongs_elsewhere |= matches;
    }
    wrong_call(call->command_name, "'%s' takes no flag '%s'%s", call->command_name, name,
               belongs_elsewhere ? ", which belongs to another command" : tn_suggestion_text(&suggestion));
    return NULL;
}

// A seed takes all 64 bits, which is one more than tn_parse_integer gives.
static bool parse_whole(const char *text, uint64_t *whole) {
    *whole = 0;
    for (const char *at = text; *at; at++) {
        uint64_t digit = (uint64_t)(*at - '0');
        if (digit > 9 || *whole > (UINT64_MAX - digit) / 10) return false;
        *whole = *whole * 10 + digit;
    }
    return true;
}

static bool is_patch(const char *text) {
    int dots = 0;
    for (; *text && (*text != '=' || dots < 2); text++) dots += *text == '.';
    return *text == '=';
}

static bool add_word(const parser *call, words *list, const char *word) {
    if (tn_array_push(&heap, list, word)) return true;
    wrong_call(call->command_name, "memory ran out while reading the arguments");
    return false;
}

static bool store_value(const parser *call, const flag *which, const char *value) {
    void *place = (char *)call->given + which->offset;
    const char *command = call->command_name;
    if (which->kind == WHOLE) {
        whole_option *whole = place;
        whole->given = parse_whole(value, &whole->value);
        if (whole->given && whole->value >= which->least && whole->value <= which->most) return true;
        wrong_call(command, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", which->name,
                   which->least, which->most, value);
    } else if (which->kind == RATE) {
        double *rate = place;
        bool parsed = tn_parse_double(value, strlen(value), rate) == TN_PARSED;
        if (parsed && *rate >= 0.001 && *rate <= (double)which->most) return true;
        wrong_call(command, "%s takes a number from 0.001 to %" PRIu64 ", not '%s'", which->name, which->most, value);
    } else if (which->kind == PATCH) {
        if (is_patch(value)) return add_word(call, place, value);
        wrong_call(command, "%s takes BEING.Aspect.field=VALUE, not '%s'", which->name, value);
    } else {
        *(const char **)place = value;
        return true;
    }
    return false;
}

// Reads `--name`, `--name=value` or `--name value`. Returns how many arguments it used, or 0 for a wrong call.
static int parse_flag(const parser *call, const char *argument, const char *next) {
    char name[128];
    size_t length = strcspn(argument, "=");
    (void)snprintf(name, sizeof name, "%.*s", (int)(length < sizeof name ? length : sizeof name - 1), argument);
    const flag *which = find_flag(call, strcmp(name, "-h") == 0 ? "--help" : name);
    if (!which) return 0;

    bool joined = argument[length] == '=';
    if (which->kind == SWITCH) {
        if (joined) wrong_call(call->command_name, "%s takes no value", name);
        *(bool *)((char *)call->given + which->offset) = true;
        return joined ? 0 : 1;
    }
    const char *value = joined ? argument + length + 1 : next;
    // In `--dump --hash` a file name was forgotten, and nobody wants a file called "--hash".
    if (!value || !*value || (!joined && strncmp(value, "--", 2) == 0)) {
        wrong_call(call->command_name, "%s needs a value: %s %s", name, name, which->value_name);
        return 0;
    }
    if (!store_value(call, which, value)) return 0;
    return joined ? 1 : 2;
}

bool parse_options(command_id command, const char *command_name, int count, char **arguments, options *given) {
    const parser call = {command, command_name, given};
    bool only_paths = false;
    for (int at = 0, used = 0; at < count; at += used) {
        const char *argument = arguments[at];
        if (only_paths || argument[0] != '-') {
            used = add_word(&call, &given->paths, argument);
        } else if (strcmp(argument, "--") == 0) {
            only_paths = true;
            used = 1;
        } else {
            used = parse_flag(&call, argument, at + 1 < count ? arguments[at + 1] : NULL);
        }
        if (!used) return false;
    }
    return true;
}

void free_options(options *given) {
    tn_array_free(&heap, &given->paths);
    tn_array_free(&heap, &given->sets);
}
