// The C names of a generated header: making them, and finding two things that would share one.
#ifndef TN_EMIT_C_NAMES_H
#define TN_EMIT_C_NAMES_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/interner.h"

// What asked for a name, as a message calls it: "the being" and "ice troll".
typedef struct tn_name_owner {
    const char *kind, *name;
} tn_name_owner;

// Set `allocator` in `arena` and `scratch`, and `log`; leave the rest zero. Failures stick in `status`. A name lasts
// until tn_c_names_free, and is "" once memory has run out.
typedef struct tn_c_names {
    const tn_log *log;
    tn_arena arena;
    tn_buffer scratch;
    tn_interner taken;
    TN_ARRAY(tn_name_owner) owners; // by id in `taken`
    tn_status status;
    int clashes;
} tn_c_names;

// Joins names that are already C's, or makes any other text.
const char *tn_c_join(tn_c_names *names, const char *format, ...) TN_PRINTF(2, 3);

// Each spells `text` as an identifier that C leaves free: with `x` before it or `_` after it, where it must.
const char *tn_c_global(tn_c_names *names, const char *text);
const char *tn_c_member(tn_c_names *names, const char *text);

// Reports a name that is already taken, and returns false. A member's name is taken as "Struct.member".
bool tn_c_take(tn_c_names *names, const char *name, tn_name_owner owner);

void tn_c_names_free(tn_c_names *names);

#endif
