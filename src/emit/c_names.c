// The C names of a generated header.
#include "c_names.h"

#include "spelling.h"

#include <string.h>

enum { MOST_REPORTED = 100 };

static const char *out_of_memory(tn_c_names *names) {
    names->status = TN_OUT_OF_MEMORY;
    return "";
}

const char *tn_c_join(tn_c_names *names, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *joined = length < 0 ? NULL : tn_arena_allocate(&names->arena, (size_t)length + 1);
    if (!joined) return out_of_memory(names);
    va_start(arguments, format);
    (void)vsnprintf(joined, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return joined;
}

static const char *spell(tn_c_names *names, const char *text, bool global) {
    tn_buffer_clear(&names->scratch);
    tn_put_identifier(&names->scratch, text);
    if (names->scratch.status) return out_of_memory(names);
    const char *name = tn_buffer_text(&names->scratch);
    bool plain_underscore = name[0] == '_' && name[1] >= 'a' && name[1] <= 'z';
    if (tn_starts_reserved(name) && (global || !plain_underscore)) return tn_c_join(names, "x%s", name);
    bool reserved = tn_is_keyword_or_macro(name) || (global && tn_is_library_name(name));
    return tn_c_join(names, "%s%s", name, reserved ? "_" : "");
}

const char *tn_c_global(tn_c_names *names, const char *text) {
    return spell(names, text, true);
}

const char *tn_c_member(tn_c_names *names, const char *text) {
    return spell(names, text, false);
}

bool tn_c_take(tn_c_names *names, const char *name, tn_name_owner owner) {
    if (names->status == TN_OUT_OF_MEMORY) return false;
    const tn_allocator *allocator = names->arena.allocator;
    uint32_t id = tn_intern(allocator, &names->taken, name, strlen(name));
    if (id == TN_NOT_INTERNED || !tn_array_extend(allocator, &names->owners, (size_t)id + 1)) {
        out_of_memory(names);
        return false;
    }
    tn_name_owner first = names->owners.items[id];
    if (!first.kind) {
        names->owners.items[id] = owner;
        return true;
    }
    names->status = TN_NAME_CLASH;
    if (names->clashes++ < MOST_REPORTED) {
        tn_fail(names->log, TN_NAME_CLASH, "%s '%s' and %s '%s' would both be %s in C; rename one of them", first.kind,
                first.name, owner.kind, owner.name, name);
    }
    return false;
}

void tn_c_names_free(tn_c_names *names) {
    tn_interner_free(names->arena.allocator, &names->taken);
    tn_array_free(names->arena.allocator, &names->owners);
    (void)tn_buffer_finish(&names->scratch);
    tn_arena_free(&names->arena);
}
