// What `^`, `#` and `..` do in format 2. Metamethods, yields within them and errors are as in stock Lua.
#include "operators.h"

#include "budget.h"

#include <math.h>

enum { NAMES = 1, FIRST, SECOND };

// ---- Errors ----

// Level 1 is the function that has the operator.
static const char *kind_of_variable(lua_State *lua, const char *name) {
    lua_Debug caller;
    if (!lua_getstack(lua, 1, &caller)) return "global";
    const char *known;
    for (int i = 1; (known = lua_getlocal(lua, &caller, i)); i++, lua_pop(lua, 1)) {
        if (strcmp(known, name) == 0) return "local";
    }
    lua_getinfo(lua, "f", &caller);
    for (int i = 1; (known = lua_getupvalue(lua, -1, i)); i++, lua_pop(lua, 1)) {
        if (strcmp(known, name) == 0) return "upvalue";
    }
    return "global";
}

static int refuse(lua_State *lua, const char *action, int operand, bool is_named) {
    bool has_class = luaL_getmetafield(lua, operand, "__name") == LUA_TSTRING;
    const char *type = has_class ? lua_tostring(lua, -1) : luaL_typename(lua, operand);
    const char *names = is_named ? lua_tostring(lua, NAMES) : "";
    for (int i = FIRST; i < operand && strchr(names, ','); i++) names = strchr(names, ',') + 1;
    const char *name = lua_pushlstring(lua, names, strcspn(names, ","));
    if (!*name) return luaL_error(lua, "attempt to %s a %s value", action, type);
    const char *kind = *name == '.' ? "field" : kind_of_variable(lua, name);
    return luaL_error(lua, "attempt to %s a %s value (%s '%s')", action, type, kind, name + (*name == '.'));
}

// ---- Calling ----

static void put_names_first(lua_State *lua, int least_operands) {
    luaL_checkany(lua, least_operands + 1);
    luaL_checktype(lua, -1, LUA_TSTRING);
    lua_insert(lua, NAMES);
}

// Puts the metamethod of the last two values under them, if either has one.
static bool insert_metamethod(lua_State *lua, const char *name) {
    if (luaL_getmetafield(lua, -2, name) == LUA_TNIL && luaL_getmetafield(lua, -1, name) == LUA_TNIL) return false;
    lua_insert(lua, -3);
    return true;
}

static int give_result(lua_State *lua, int outcome, lua_KContext context) {
    (void)lua, (void)outcome, (void)context;
    return 1;
}

// ---- Powers ----

// The special cases are those in which one operation, exactly rounded, gives the answer.
double tn_lua_power(lua_State *lua, double base, double exponent) {
    if (!tn_lua_is_portable(lua)) return tn_pow(base, exponent);
    if (exponent == 2) return base * base;
    if (exponent == 0.5 && base > 0) return sqrt(base);
    if (exponent < 0 && exponent == floor(exponent) && base == floor(base)) {
        double inverse = tn_pow(base, -exponent);
        if (fabs(inverse) <= 0x1p53) return 1 / inverse;
    }
    return tn_pow(base, exponent);
}

static int power(lua_State *lua) {
    put_names_first(lua, 2);
    if (lua_isnumber(lua, FIRST) && lua_isnumber(lua, SECOND)) {
        lua_pushnumber(lua, tn_lua_power(lua, lua_tonumber(lua, FIRST), lua_tonumber(lua, SECOND)));
        return 1;
    }
    if (!insert_metamethod(lua, "__pow"))
        return refuse(lua, "perform arithmetic on", lua_type(lua, FIRST) == LUA_TNUMBER ? SECOND : FIRST, true);
    lua_callk(lua, 2, 1, 0, give_result);
    return 1;
}

// ---- Lengths ----

// Lists such as {...} often have a few nils inside, and stock Lua mostly counts to their end.
enum { LONGEST_HOLE = 4 };

static bool has_item(lua_State *lua, int table, lua_Integer place) {
    bool has = lua_rawgeti(lua, table, place) != LUA_TNIL;
    lua_pop(lua, 1);
    return has;
}

// An item with a nil after it, at `low` or beyond. Only the contents decide which.
static lua_Integer find_border(lua_State *lua, int table, lua_Integer low) {
    lua_Integer step = 1;
    for (; low < LUA_MAXINTEGER / 4 && has_item(lua, table, low + step); step *= 2) low += step;
    while ((step /= 2) > 0) {
        if (has_item(lua, table, low + step)) low += step;
    }
    return low;
}

lua_Integer tn_lua_raw_length(lua_State *lua, int index) {
    if (!tn_lua_is_portable(lua) || !lua_istable(lua, index)) return (lua_Integer)lua_rawlen(lua, index);
    lua_Integer length = find_border(lua, index, 0);
    for (int hole = 1; hole <= LONGEST_HOLE; hole++) {
        if (!has_item(lua, index, length + hole + 1)) continue;
        tn_lua_charge(lua, hole);
        length = find_border(lua, index, length + hole + 1);
        hole = 0;
    }
    return length;
}

lua_Integer tn_lua_length(lua_State *lua, int index) {
    if (!tn_lua_is_portable(lua) || !lua_istable(lua, index)) return luaL_len(lua, index);
    if (luaL_getmetafield(lua, index, "__len") == LUA_TNIL) return tn_lua_raw_length(lua, index);
    lua_pop(lua, 1);
    return luaL_len(lua, index);
}

static int length(lua_State *lua) {
    put_names_first(lua, 1);
    int type = lua_type(lua, FIRST);
    if (type != LUA_TSTRING && luaL_getmetafield(lua, FIRST, "__len") != LUA_TNIL) {
        lua_pushvalue(lua, FIRST);
        lua_pushvalue(lua, FIRST);
        lua_callk(lua, 2, 1, 0, give_result);
        return 1;
    }
    if (type != LUA_TSTRING && type != LUA_TTABLE) return refuse(lua, "get length of", FIRST, true);
    lua_pushinteger(lua, tn_lua_raw_length(lua, FIRST));
    return 1;
}

// ---- Joining ----

void tn_lua_settle_nan(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TNUMBER || !isnan(lua_tonumber(lua, index)) || !tn_lua_is_portable(lua)) return;
    index = lua_absindex(lua, index);
    lua_pushnumber(lua, copysign(NAN, 1));
    lua_replace(lua, index);
}

// From the right, as Lua does. Once anything has been joined, the last value has no name.
static int join_rest(lua_State *lua, int outcome, lua_KContext has_joined) {
    (void)outcome;
    for (int last; (last = lua_gettop(lua)) > FIRST; has_joined = true) {
        int texts = 0;
        while (last - texts >= FIRST && lua_isstring(lua, last - texts)) texts++;
        if (texts >= 2) {
            for (int i = 0; i < texts; i++) tn_lua_settle_nan(lua, last - i);
            lua_concat(lua, texts);
        } else if (insert_metamethod(lua, "__concat")) {
            lua_callk(lua, 2, 1, true, join_rest);
        } else {
            bool blames_last = lua_isstring(lua, last - 1);
            return refuse(lua, "concatenate", blames_last ? last : last - 1, !(blames_last && has_joined));
        }
    }
    return 1;
}

static int join(lua_State *lua) {
    put_names_first(lua, 2);
    return join_rest(lua, LUA_OK, false);
}

// The methods get a table of their own, so that `string` shows no more than it should.
void tn_lua_prepare_operators(lua_State *lua) {
    static const luaL_Reg operators[] = {
        {TN_LUA_POWER, power}, {TN_LUA_LENGTH, length}, {TN_LUA_JOIN, join}, {TN_LUA_PAY, tn_lua_pay}, {NULL, NULL}};
    int top = lua_gettop(lua);
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_getfield(lua, -1, "__index");
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, top + 3); lua_rawset(lua, top + 4)) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
    }
    luaL_setfuncs(lua, operators, 0);
    if (lua_getmetatable(lua, top + 3)) lua_setmetatable(lua, top + 4);
    lua_setfield(lua, top + 2, "__index");
    lua_settop(lua, top);
}
