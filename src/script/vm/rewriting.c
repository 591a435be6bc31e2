// Rewrites a script's text for format 2: its `^`, `#` and `..` become calls (see operators.h), and its blocks pay for
// themselves (see budget.h). Every token stays on its line. Lua has compiled the text already, so this only has to find
// where each operand and block starts and ends, and Lua has bounded how deep they nest.
#include "budget.h"
#include "operators.h"
#include "tokens.h"

#include "base/hash.h"

#include <inttypes.h>

#define CALL_OF(method) "(\"\")." method "("

typedef struct rewriter {
    lua_State *lua;
    const char *copied;     // how far the text has been dealt with
    const char *at, *after; // the next token
    const char *end;
    char *out; // a userdata on top of the stack
    size_t size, room;
    bool rewrites_operators;
    char counter[32]; // what the text calls the budget's counter; empty if it is to have no charges
    size_t tokens;    // those taken that no block has counted yet
} rewriter;

// What an error calls an operand. With no text, it has no name.
typedef struct name {
    const char *text;
    size_t size;
    bool is_field;
} name;

// ---- Writing ----

static void insert(rewriter *self, size_t place, const char *text, size_t size) {
    if (self->size + size > self->room) {
        self->room = 2 * (self->size + size);
        self->out = memcpy(lua_newuserdatauv(self->lua, self->room, 0), self->out, self->size);
        lua_replace(self->lua, -2);
    }
    memmove(self->out + place + size, self->out + place, self->size - place);
    memcpy(self->out + place, text, size);
    self->size += size;
}

static void put(rewriter *self, const char *text) {
    insert(self, self->size, text, strlen(text));
}

static void open_call(rewriter *self, size_t place, const char *call) {
    if (self->rewrites_operators) insert(self, place, call, strlen(call));
}

// The names also keep the last operand to one value.
static void close_call(rewriter *self, const name *operands, int count) {
    if (!self->rewrites_operators) return;
    put(self, ",\"");
    for (int i = 0; i < count; i++) {
        if (operands[i].is_field) put(self, ".");
        if (operands[i].text) insert(self, self->size, operands[i].text, operands[i].size);
        put(self, ",");
    }
    put(self, "\")");
}

// ---- Reading ----

static void look_from(rewriter *self, const char *place) {
    self->copied = place;
    self->at = tn_lua_skip_space(place, self->end);
    self->after = tn_lua_skip_token(self->at, self->end);
}

// Copies what lies before the next token, and gives that token's place in the output.
static size_t reach_token(rewriter *self) {
    insert(self, self->size, self->copied, (size_t)(self->at - self->copied));
    self->copied = self->at;
    return self->size;
}

static name take(rewriter *self) {
    name token = {self->at, (size_t)(self->after - self->at), false};
    insert(self, self->size, self->copied, (size_t)(self->after - self->copied));
    look_from(self, self->after);
    self->tokens++;
    return token;
}

static void take_operator_as(rewriter *self, const char *text) {
    size_t size = take(self).size;
    if (!self->rewrites_operators) return;
    self->size -= size;
    put(self, text);
}

// `choices` has a space after each.
static bool sees(const rewriter *self, const char *choices) {
    size_t size = (size_t)(self->after - self->at);
    for (const char *space; (space = strchr(choices, ' ')); choices = space + 1) {
        if ((size_t)(space - choices) == size && memcmp(choices, self->at, size) == 0) return true;
    }
    return false;
}

static bool sees_string(const rewriter *self) {
    return *self->at == '"' || *self->at == '\'' || (*self->at == '[' && self->after > self->at + 1);
}

static bool sees_literal(const rewriter *self) {
    char first = self->at[*self->at == '.'];
    return (first >= '0' && first <= '9') || sees_string(self) || sees(self, "nil true false ... ");
}

static bool sees_expression(const rewriter *self) {
    if (sees_literal(self) || sees(self, "( { - ~ # ")) return true;
    return tn_lua_is_in_word(*self->at) &&
           !sees(self, "and break do else elseif end for goto if in local or repeat return then until while ");
}

// ---- Expressions, from those that bind most tightly ----

static void take_until(rewriter *self, const char *closers);
static void take_function(rewriter *self);

static void take_enclosed(rewriter *self) {
    take(self);
    take_until(self, ") ] } ");
}

static name take_simple(rewriter *self) {
    name last = {0};
    if (sees_literal(self)) {
        take(self);
        return last;
    }
    bool has_no_suffix = sees(self, "{ function ");
    if (sees(self, "function ")) {
        take_function(self);
    } else if (sees(self, "{ ( ")) {
        take_enclosed(self);
    } else {
        last = take(self);
    }
    while (!has_no_suffix) {
        if (sees(self, ". : ")) {
            take(self);
            last = take(self);
            last.is_field = true;
        } else if (sees(self, "( { [ ")) {
            last = *self->at == '[' ? (name){"?", 1, true} : (name){0};
            take_enclosed(self);
        } else if (sees_string(self)) {
            take(self);
            last = (name){0};
        } else {
            break;
        }
    }
    return last;
}

// Lua squares by multiplying, which needs no help.
static bool sees_square(const rewriter *self) {
    rewriter ahead = *self;
    look_from(&ahead, ahead.after);
    if (!sees(&ahead, "2 ")) return false;
    look_from(&ahead, ahead.after);
    return !sees(&ahead, "^ ");
}

static name take_factor(rewriter *self) {
    size_t start = reach_token(self);
    if (sees(self, "- ~ not ")) {
        take(self);
        take_factor(self);
        return (name){0};
    }
    if (sees(self, "# ")) {
        take_operator_as(self, "");
        open_call(self, start, CALL_OF(TN_LUA_LENGTH));
        name operand = take_factor(self);
        close_call(self, &operand, 1);
        return (name){0};
    }
    name operands[2] = {take_simple(self)};
    if (!sees(self, "^ ")) return operands[0];
    if (sees_square(self)) {
        take(self);
        take(self);
        return (name){0};
    }
    open_call(self, start, CALL_OF(TN_LUA_POWER));
    take_operator_as(self, ",");
    operands[1] = take_factor(self);
    close_call(self, operands, 2);
    return (name){0};
}

static name take_arithmetic(rewriter *self) {
    name only = take_factor(self);
    for (; sees(self, "+ - * / // % "); only = (name){0}) {
        take(self);
        take_factor(self);
    }
    return only;
}

// A chain is one call, so that it makes one string. Its later operands go unnamed.
static void take_chain(rewriter *self) {
    enum { MOST_NAMES = 24 };
    size_t start = reach_token(self);
    name operands[MOST_NAMES];
    int count = 1;
    operands[0] = take_arithmetic(self);
    if (!sees(self, ".. ")) return;
    open_call(self, start, CALL_OF(TN_LUA_JOIN));
    while (sees(self, ".. ")) {
        take_operator_as(self, ",");
        name operand = take_arithmetic(self);
        if (count < MOST_NAMES) operands[count++] = operand;
    }
    close_call(self, operands, count);
}

static void take_operand(rewriter *self) {
    take_chain(self);
    if (sees(self, "( ")) put(self, ";"); // it starts a statement, and must not call what now ends with ')'
}

// Looser operators, and the words and signs of simple statements, are only copied.
static void take_piece(rewriter *self) {
    if (sees_expression(self)) {
        take_operand(self);
        if (sees(self, "~ ")) take(self); // here it has two operands
    } else if (sees(self, "[ ")) {
        take_enclosed(self);
    } else {
        take(self);
    }
}

// It takes the closer too.
static void take_until(rewriter *self, const char *closers) {
    while (self->at < self->end && !sees(self, closers)) take_piece(self);
    take(self);
}

// ---- Blocks ----
//
// Code can run again only from the start of a function, of a loop's body or of what follows a label, so each of those
// has a charge. What may be skipped, which is a branch or what follows an `if`, has its own charge only if it is long.
// Otherwise the charge before it pays, whether it runs or not.

enum { TOKENS_FOR_AN_INSTRUCTION = 3, LONG_STRETCH = 60 };

typedef struct block {
    bool repeats;
    size_t tokens;  // that its first charge is to pay for
    size_t start;   // where that goes in the output
    size_t stretch; // where the code since the last `if` starts
} block;

// Returns the tokens that are left unpaid.
static size_t charge(rewriter *self, size_t place, size_t tokens, bool repeats) {
    if (!*self->counter || (!repeats && tokens < LONG_STRETCH)) return tokens;
    char text[256];
    int size = snprintf(text, sizeof text, " %s=%s-%u if %s<0 then" CALL_OF(TN_LUA_PAY) ")end ", self->counter,
                        self->counter, (unsigned)(tokens / TOKENS_FOR_AN_INSTRUCTION + 1), self->counter);
    insert(self, place, text, (size_t)size);
    return 0;
}

static void end_stretch(rewriter *self, block *in) {
    in->tokens += in->stretch == in->start ? self->tokens : charge(self, in->stretch, self->tokens, false);
    in->stretch = self->size;
    self->tokens = 0;
}

static size_t end_block(rewriter *self, block *in) {
    end_stretch(self, in);
    return charge(self, in->start, in->tokens, in->repeats);
}

static bool sees_end_of_block(const rewriter *self) {
    return self->at == self->end || sees(self, "end else elseif until ");
}

static size_t take_block(rewriter *self, bool repeats, size_t tokens);

static void take_branches(rewriter *self) {
    size_t longest = 0;
    while (sees(self, "if elseif else ")) {
        take_until(self, "then else ");
        size_t unpaid = take_block(self, false, 0);
        if (unpaid > longest) longest = unpaid;
    }
    take(self);
    self->tokens += longest;
}

static void take_statement(rewriter *self) {
    if (sees(self, "repeat ")) {
        take(self);
        take_block(self, true, 0);
    } else if (sees(self, "while for do ")) {
        size_t before = self->tokens;
        bool repeats = !sees(self, "do ");
        bool tests = sees(self, "while ");
        take_until(self, "do ");
        size_t unpaid = take_block(self, repeats, tests ? self->tokens - before : 0);
        self->tokens += unpaid;
        take(self);
    } else {
        take_piece(self);
    }
}

// Up to the word that ends it, or through the test of an `until`. Returns what the block round it must pay.
static size_t take_block(rewriter *self, bool repeats, size_t tokens) {
    size_t outer_tokens = self->tokens;
    size_t unpaid = 0;
    block in = {repeats, tokens, self->size, self->size};
    for (self->tokens = 0; !sees_end_of_block(self);) {
        if (sees(self, "if ")) {
            take_branches(self);
            end_stretch(self, &in);
        } else if (sees(self, ":: ")) {
            while (sees(self, ":: ; ")) {
                if (*take(self).text == ':') take_until(self, ":: ");
            }
            // Nothing can go back to a label at the end, and a jump may pass a local only to one that stays there.
            if (sees_end_of_block(self)) break;
            unpaid += end_block(self, &in);
            in = (block){true, 0, self->size, self->size};
        } else {
            take_statement(self);
        }
    }
    for (bool has_more = sees(self, "until "); has_more; has_more = sees(self, "or and < > <= >= ~= == | ~ & << >> ")) {
        take(self);
        take_operand(self);
    }
    unpaid += end_block(self, &in);
    self->tokens = outer_tokens;
    return unpaid;
}

static void take_function(rewriter *self) {
    while (self->at < self->end && *take(self).text != ')') continue;
    take_block(self, true, 0);
    take(self);
}

// ---- Chunks ----

static bool spells(const char *text, size_t size, const char *word) {
    for (const char *at = text; at < text + size; at += strlen(at) + 1) {
        if (strstr(at, word)) return true;
    }
    return false;
}

// No script can write to a variable whose name is nowhere in its text.
static void name_counter(rewriter *self, const char *text, size_t size) {
    (void)snprintf(self->counter, sizeof self->counter, "_budget");
    for (uint64_t attempt = 0; spells(text, size, self->counter); attempt++) {
        uint64_t number = tn_hash_mix(tn_hash_bytes(text, size), attempt);
        (void)snprintf(self->counter, sizeof self->counter, "_budget%" PRIx64, number);
    }
}

// A chunk can have no upvalue but _ENV, so this one returns the function that budget.h calls a top level.
static void take_with_charges(rewriter *self) {
    char text[256];
    const char *counter = self->counter;
    (void)snprintf(text, sizeof text, "local %s,%s_ return function(...)_ENV,%s,%s_=_ENV,%s,%s_;", counter, counter,
                   counter, counter, counter, counter);
    put(self, text);
    take_block(self, true, 0);
    put(self, " end");
}

int tn_lua_load_text(lua_State *lua, const char *text, size_t size, const char *chunk_name) {
    int outcome = luaL_loadbufferx(lua, text, size, chunk_name, "t");
    bool has_charges = tn_lua_scripts(lua)->vm->counter != NULL;
    rewriter self = {.lua = lua, .end = text + size, .room = 2 * size, .rewrites_operators = tn_lua_is_portable(lua)};
    if (outcome != LUA_OK || !(has_charges || self.rewrites_operators)) return outcome;
    self.out = lua_newuserdatauv(lua, self.room, 0);
    look_from(&self, text);
    if (has_charges) {
        name_counter(&self, text, size);
        take_with_charges(&self);
    } else {
        take_block(&self, false, 0);
    }
    // Operators only add to the text.
    if (has_charges || self.size > (size_t)(self.copied - text)) {
        outcome = luaL_loadbufferx(lua, self.out, self.size, chunk_name, "t");
        lua_replace(lua, -3);
    }
    lua_pop(lua, 1);
    if (outcome == LUA_OK && has_charges) {
        lua_call(lua, 0, 1);
        tn_lua_join_counter(lua);
    }
    return outcome;
}
