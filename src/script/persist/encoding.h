// Lua's values as bytes, or as a hash. Tables may nest to any depth, and hold each other.
//
// A value is a tag and what follows from it. A table is only its number there, and the first mention of one adds its
// kind. The contents of the new tables follow the value, in order of number, each as pairs that end with a nil.
// A few tags may stand in a key's place, and then tell of the table itself. A function or a class is numbered as a
// table is, and its first mention adds its path.
#ifndef TN_SCRIPT_ENCODING_H
#define TN_SCRIPT_ENCODING_H

#include "script/vm/machine.h"

typedef struct tn_lua_encoder {
    lua_State *lua;
    tn_output output; // with none, it only hashes
    uint64_t hash;
    bool has_failed; // the output gave up
    // Without this, which every save has, it passes over metatables, functions, and keys that are not plain.
    bool sees_objects;
    // While this is not NULL, what is left out is reported as this script's, at a place that starts with `root`.
    const int *script;
    const char *root;
    int tables; // on the stack: from a table to its number, and back
    lua_Integer count, written;
} tn_lua_encoder;

// Pushes what the encoder needs, which must stay on the stack.
tn_lua_encoder tn_lua_start_encoding(lua_State *lua, tn_output output);
// Pops the value. What cannot be saved is left out of a table, and anywhere else loads as nil.
void tn_lua_encode(tn_lua_encoder *encoder);
bool tn_lua_has_written(const tn_lua_encoder *encoder, int table);
// Writes the order in which the tables so far were made. The decoder restores that on its way to the next value.
void tn_lua_encode_order(tn_lua_encoder *encoder);

typedef struct tn_lua_decoder {
    lua_State *lua;
    const uint8_t *at, *end;
    int tables; // a new table on the stack
    int links;  // on the stack too; see linking.h
    lua_Integer count, filled;
} tn_lua_decoder;

// Pushes the next value, and returns its type. Damaged bytes raise an error.
int tn_lua_decode(tn_lua_decoder *decoder);
_Noreturn void tn_lua_refuse_damage(lua_State *lua);

#endif
