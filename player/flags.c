// Reading a player's flags, which mean what they do to `tenet run`.
#include "flags.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/report.h"
#include "base/suggest.h"

#include <string.h>

typedef struct flag {
    const char *name, *value_name; // the second is NULL for a switch
    size_t offset;
    const char *meaning;
} flag;

#define INTO(member) offsetof(tn_player_flags, member)

static const flag known[] = {
    {"--headless", NULL, INTO(headless), "No window, no sound, and no waiting for the clock."},
    {"--ticks", "N", INTO(ticks), "Stop after N ticks."},
    {"--input", "FILE", INTO(input), "Play lines such as '0.5 press jump'."},
    {"--hash", NULL, INTO(hash), "End by printing the state's hash."},
    {"--saves", "DIR", INTO(saves), "Keep saves, settings and reports of errors there."},
    {"--record", "FILE", INTO(record), "Write a recording of the run."},
    {"--replay", "FILE", INTO(replay), "Play a recording, and name the first tick that differs."},
    {"--help", NULL, INTO(help), "Print this."},
};

void tn_print_player_flags(void) {
    for (const flag *each = known; each < known + TN_COUNT_OF(known); each++) {
        int room = 16 - (int)strlen(each->name);
        printf("  %s %-*s%s\n", each->name, room, each->value_name ? each->value_name : "", each->meaning);
    }
}

static const flag *find_flag(const char *argument, size_t length, const tn_log *log) {
    tn_suggestion suggestion = {.typed = argument};
    for (const flag *each = known; each < known + TN_COUNT_OF(known); each++) {
        if (strlen(each->name) == length && memcmp(each->name, argument, length) == 0) return each;
        tn_consider(&suggestion, each->name);
    }
    tn_fail(log, TN_BAD_ARGUMENT, "this game takes no flag '%s'%s", argument, tn_suggestion_text(&suggestion));
    return NULL;
}

// `value` is NULL when there was none.
static tn_status store(const flag *which, const char *value, tn_player_flags *flags, const tn_log *log) {
    void *place = (char *)flags + which->offset;
    if (!which->value_name) {
        *(bool *)place = true;
        return value ? tn_fail(log, TN_BAD_ARGUMENT, "%s takes no value", which->name) : TN_OK;
    }
    if (!value || !*value)
        return tn_fail(log, TN_BAD_ARGUMENT, "%s needs a value: %s %s", which->name, which->name, which->value_name);
    if (place != &flags->ticks) {
        *(const char **)place = value;
        return TN_OK;
    }
    flags->has_ticks = tn_parse_integer(value, strlen(value), &flags->ticks) == TN_PARSED && flags->ticks >= 0;
    return flags->has_ticks ? TN_OK : tn_fail(log, TN_BAD_ARGUMENT, "--ticks takes a whole number, not '%s'", value);
}

bool tn_read_player_flags(int count, char **arguments, tn_player_flags *flags, const tn_log *log) {
    for (int at = 0; at < count; at++) {
        const char *argument = arguments[at];
        size_t length = strcspn(argument, "=");
        const flag *which = find_flag(argument, length, log);
        if (!which) return false;
        const char *value = argument[length] ? argument + length + 1 : NULL;
        if (!value && which->value_name && at + 1 < count && strncmp(arguments[at + 1], "--", 2) != 0)
            value = arguments[++at];
        if (store(which, value, flags, log)) return false;
    }
    if (!flags->replay || !(flags->input || flags->record)) return true;
    return !tn_fail(log, TN_BAD_ARGUMENT, "--replay has its own start and its own input, so it takes no %s",
                    flags->input ? "--input" : "--record");
}
