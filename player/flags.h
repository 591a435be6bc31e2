// What a player is asked to do, on its command line or in its page's query.
#ifndef TN_PLAYER_FLAGS_H
#define TN_PLAYER_FLAGS_H

#include "lobby/lobby.h"

typedef struct tn_whole_flag {
    bool is_given;
    int64_t value;
} tn_whole_flag;

// Zero, false or NULL where the flag was not given. The strings are the arguments themselves.
typedef struct tn_player_flags {
    bool help, headless, hash, spectate;
    tn_whole_flag ticks, players, input_delay;
    const char *input, *saves, *record, *replay, *host, *join;
} tn_player_flags;

// Reads `--name`, `--name value` and `--name=value`. False after reporting a wrong call.
bool tn_read_player_flags(int count, char **arguments, tn_player_flags *flags, const tn_log *log);
void tn_print_player_flags(void);
tn_match_flags tn_match_flags_of(const tn_player_flags *flags);

#endif
