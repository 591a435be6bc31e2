// Lua's plain data as bytes, or as a hash. Tables may nest to any depth, and hold each other.
//
// A value is a tag and what follows from it. A table is only its number there, and the first mention of one adds its
// kind. The contents of the new tables follow the value, in order of number, each as pairs that end with a nil.
#ifndef TN_SCRIPT_ENCODING_H
#define TN_SCRIPT_ENCODING_H

#include "machine.h"

typedef struct tn_lua_encoder {
    lua_State *lua;
    tn_output output; // with none, it only hashes
    uint64_t hash;
    bool has_failed; // the output gave up
    // While this is not NULL, a script's `state` is being written: its tables load as shared ones, and what is left
    // out is reported as this script's.
    const int *script;
    int tables; // on the stack: from a table to its number, and back
    lua_Integer count, written;
} tn_lua_encoder;

// Pushes what the encoder needs, which must stay on the stack.
tn_lua_encoder tn_lua_start_encoding(lua_State *lua, tn_output output);
// Pops the value. What cannot be saved is left out of a table, and anywhere else loads as nil.
void tn_lua_encode(tn_lua_encoder *encoder);

typedef struct tn_lua_decoder {
    lua_State *lua;
    const uint8_t *at, *end;
    int tables; // a new table on the stack
    lua_Integer count, filled;
} tn_lua_decoder;

// Pushes the next value, and returns its type. Damaged bytes raise an error.
int tn_lua_decode(tn_lua_decoder *decoder);
_Noreturn void tn_lua_refuse_damage(lua_State *lua);

#endif
