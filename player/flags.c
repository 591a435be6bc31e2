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
    int64_t least, most; // of a whole number; `most` is 0 for any other value
} flag;

#define INTO(member) offsetof(tn_player_flags, member)

static const flag known[] = {
    {"--headless", NULL, INTO(headless), "No window, no sound, and no waiting for the clock.", 0, 0},
    {"--ticks", "N", INTO(ticks), "Stop after N ticks; in a match, at tick N.", 0, INT64_MAX / 2},
    {"--input", "FILE", INTO(input), "Play lines such as '0.5 press jump'.", 0, 0},
    {"--hash", NULL, INTO(hash), "End by printing the state's hash.", 0, 0},
    {"--saves", "DIR", INTO(saves), "Keep saves, settings and reports of errors there.", 0, 0},
    {"--record", "FILE", INTO(record), "Write a recording of the run.", 0, 0},
    {"--replay", "FILE", INTO(replay), "Play a recording, and name the first tick that differs.", 0, 0},
    {"--players", "N", INTO(players), "How many players start.", 1, TN_MOST_PLAYERS},
    {"--host", "ADDRESS:PORT", INTO(host), "Host a match there, and print its invite.", 0, 0},
    {"--join", "INVITE", INTO(join), "Join a match.", 0, 0},
    {"--spectate", NULL, INTO(spectate), "With --join: watch, and be no player.", 0, 0},
    {"--input-delay", "TICKS", INTO(input_delay), "In a match, how late input acts. The default is 2.", 0,
     TN_MOST_INPUT_DELAY},
    {"--help", NULL, INTO(help), "Print this.", 0, 0},
};

void tn_print_player_flags(void) {
    for (const flag *each = known; each < known + TN_COUNT_OF(known); each++) {
        int room = 20 - (int)strlen(each->name);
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
    if (!which->most) {
        *(const char **)place = value;
        return TN_OK;
    }
    tn_whole_flag *whole = place;
    whole->is_given = tn_parse_integer(value, strlen(value), &whole->value) == TN_PARSED;
    if (whole->is_given && whole->value >= which->least && whole->value <= which->most) return TN_OK;
    return tn_fail(log, TN_BAD_ARGUMENT, "%s takes a whole number from %lld to %lld, not '%s'", which->name,
                   (long long)which->least, (long long)which->most, value);
}

tn_match_flags tn_match_flags_of(const tn_player_flags *flags) {
    return (tn_match_flags){flags->host,
                            flags->join,
                            flags->spectate,
                            flags->input_delay.is_given,
                            (int)flags->players.value,
                            (int)flags->input_delay.value,
                            flags->ticks.value};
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
    tn_match_flags match = tn_match_flags_of(flags);
    const char *wrong = tn_wrong_with_match(&match, flags->replay, flags->input);
    if (wrong) return !tn_fail(log, TN_BAD_ARGUMENT, "%s", wrong);
    const char *clash = flags->players.is_given ? "--players" : NULL;
    if (flags->input || flags->record) clash = flags->input ? "--input" : "--record";
    if (!flags->replay || !clash) return true;
    return !tn_fail(log, TN_BAD_ARGUMENT, "--replay has its own start and its own input, so it takes no %s", clash);
}
