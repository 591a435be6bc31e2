// The command line: every flag, and which commands take it.
#ifndef CLI_TERMINAL_OPTIONS_H
#define CLI_TERMINAL_OPTIONS_H

#include "base/array.h"
#include "base/report.h"

enum { EXIT_WRONG_CALL = 2 };

typedef enum command_id {
    NEW = 1 << 0,
    CHECK = 1 << 1,
    SHOW = 1 << 2,
    BAKE = 1 << 3,
    SCHEDULE = 1 << 4,
    RUN = 1 << 5,
    TEST = 1 << 6,
    VERIFY = 1 << 7,
    EXPORT = 1 << 8,
    DIFF = 1 << 9,
    EVERY_COMMAND = (1 << 10) - 1,
} command_id;

typedef TN_ARRAY(const char *) words;

typedef struct whole_option {
    bool given;
    uint64_t value;
} whole_option;

// Zero, false or NULL where the flag was not given. The strings are the program's arguments.
typedef struct options {
    words paths, sets;
    bool help, json, strict, dot;
    const char *why;
    const char *pack, *header, *editor_files, *prefix;
    const char *target, *folder;
    bool zip;

    bool headless, hash, watch, console, drop_missing;
    whole_option ticks, tick_rate, threads, seed, inspect, players;
    double fps;
    const char *scene, *input, *dump, *screenshot, *trace;
    const char *load, *save, *saves, *record, *replay;

    const char *host, *join;
    bool spectate;
    whole_option input_delay;
} options;

// Says what is wrong and returns false for a wrong call. Free `given` either way.
bool parse_options(command_id command, const char *command_name, int count, char **arguments, options *given);
void free_options(options *given);

void print_flags(command_id command);

// Says what is wrong with the call, and where to find help. Returns EXIT_WRONG_CALL. `command_name` may be NULL.
int wrong_call(const char *command_name, const char *format, ...) TN_PRINTF(2, 3);

#endif
