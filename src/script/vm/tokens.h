// Finding where Lua's tokens end. The text must have a zero at `end`, and need not be sound.
#ifndef TN_SCRIPT_TOKENS_H
#define TN_SCRIPT_TOKENS_H

#include <stdbool.h>

// A letter, a digit or '_'.
bool tn_lua_is_in_word(char character);
// Skips comments too.
const char *tn_lua_skip_space(const char *at, const char *end);
const char *tn_lua_skip_token(const char *at, const char *end);

#endif
