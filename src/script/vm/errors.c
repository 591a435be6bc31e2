// From a Lua error to a diagnostic with a file, a line and the calls that led there.
#include "errors.h"

#include "files.h"

#include "base/hash.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_LEVELS = 24, DEEPEST_BLAMED = 1000, MOST_CALLERS = 6, MOST_REMEMBERED = 4096 };

void tn_lua_raise(lua_State *lua, const char *format, ...) {
    char message[768];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    luaL_error(lua, "%s", message);
    abort(); // luaL_error does not return, but does not say so
}

const char *tn_lua_error_text(lua_State *lua) {
    return lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1)
                                            : "an error was raised with a value that is no text";
}

int tn_lua_script_of_source(const tn_lua_game *game, const char *source) {
    // In the bake there is no catalog, and the one file is script 0.
    uint32_t count = game->knowledge ? game->knowledge->catalog.scripts.count : 1;
    for (uint32_t i = 0; source[0] == '@' && i < count; i++) {
        if (strcmp(game->keys[i], source + 1) == 0) return (int)i;
    }
    return TN_LUA_NO_SCRIPT;
}

const char *tn_lua_script_path(const tn_lua_game *game, int script) {
    const tn_catalog *catalog = game->knowledge ? &game->knowledge->catalog : NULL;
    if (!catalog || (uint32_t)script >= catalog->script_files.count) return game->keys[script];
    return tn_interned(&catalog->paths, catalog->script_files.items[script]);
}

// If the text starts with "chunk:line: ", takes that off and returns the line.
static int take_place(const char **text, const char *chunk) {
    size_t length = strlen(chunk);
    if (strncmp(*text, chunk, length) != 0 || (*text)[length] != ':') return 0;
    char *end;
    long line = strtol(*text + length + 1, &end, 10);
    if (line <= 0 || line > INT32_MAX || end[0] != ':' || end[1] != ' ') return 0;
    *text = end + 2;
    return (int)line;
}

static void append(tn_lua_error *error, const char *format, ...) TN_PRINTF(2, 3);
static void append(tn_lua_error *error, const char *format, ...) {
    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
}

static void append_callers(lua_State *lua, int level, tn_lua_error *error) {
    const tn_lua_game *game = tn_lua_scripts(lua)->game;
    lua_Debug frame;
    int shown = 0;
    for (; level < MOST_LEVELS && shown < MOST_CALLERS && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        int script = tn_lua_script_of_source(game, frame.source);
        if (script == TN_LUA_NO_SCRIPT) continue;
        append(error, "%s line %d of %s", shown++ ? "," : " (called from", frame.currentline,
               tn_lua_script_path(game, script));
    }
    if (shown) append(error, ")");
}

void tn_lua_note_error(lua_State *lua, const char *text) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    tn_lua_error *error = &scripts->error;
    if (error->is_noted) return;
    *error = (tn_lua_error){.is_noted = true, .script = TN_LUA_NO_SCRIPT};
    // The place is the one that the text names, as error(text, 2) may, and otherwise the innermost.
    int blamed = DEEPEST_BLAMED;
    lua_Debug frame;
    for (int level = 0;
         level < (blamed == DEEPEST_BLAMED ? DEEPEST_BLAMED : MOST_LEVELS) && lua_getstack(lua, level, &frame);
         level++) {
        lua_getinfo(lua, "Sl", &frame);
        // Text that `load` compiled is in no file, so its caller takes the blame.
        if (frame.currentline <= 0 || frame.source[0] != '@') continue;
        const char *rest = text;
        int named = take_place(&rest, frame.short_src);
        if (blamed == DEEPEST_BLAMED || named == frame.currentline) {
            blamed = level;
            error->script = tn_lua_script_of_source(scripts->game, frame.source);
            error->line = frame.currentline;
        }
        if (named != frame.currentline) continue;
        text = rest;
        break;
    }
    append(error, "%.700s", text);
    append_callers(lua, blamed + 1, error);
}

void tn_lua_blame_function(lua_State *lua, int function, const char *format, ...) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    tn_lua_error *error = &scripts->error;
    if (error->is_noted) return;
    lua_Debug about = {.source = ""};
    if (lua_isfunction(lua, function)) {
        lua_pushvalue(lua, function);
        lua_getinfo(lua, ">S", &about);
    }
    *error = (tn_lua_error){
        .is_noted = true, .script = tn_lua_script_of_source(scripts->game, about.source), .line = about.linedefined};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

// Digits are left out, so that an error which shows a changing number still counts as one.
static uint64_t hash_of(const tn_lua_error *error) {
    uint64_t hash = tn_hash_mix((uint64_t)error->script, (uint64_t)error->line);
    for (const char *at = error->message; *at; at++) {
        if (*at < '0' || *at > '9') hash = tn_hash_mix(hash, (uint64_t)*at);
    }
    return hash;
}

static bool is_repeat(tn_scripts *scripts, tn_severity severity) {
    tn_lua_game *game = scripts->game;
    const tn_lua_error *error = &scripts->error;
    if (error->script == TN_LUA_NO_SCRIPT || tn_is_provisional(game->runtime)) return false;
    uint64_t hash = hash_of(error);
    uint32_t known = tn_map_get(&game->seen, hash);
    if (known) {
        game->repeats.items[known - 1].count += severity == TN_ERROR;
        return true;
    }
    // With no room to remember it, it is only reported again.
    const tn_allocator *allocator = &scripts->desc.allocator;
    if (game->repeats.count < MOST_REMEMBERED &&
        tn_array_push(allocator, &game->repeats, (tn_lua_repeat){error->script, error->line, 1}))
        (void)tn_map_put(allocator, &game->seen, hash, game->repeats.count);
    return false;
}

static void show_line(const tn_catalog *catalog, int script, tn_diagnostic *diagnostic) {
    const char *at = tn_lua_source_of(catalog, (uint32_t)script);
    for (int line = 1; at && line < diagnostic->line; line++) {
        at = strchr(at, '\n');
        if (at) at++;
    }
    if (!at) return;
    size_t indent = strspn(at, " \t");
    diagnostic->source_line = at;
    diagnostic->source_line_size = strcspn(at, "\n");
    diagnostic->column = (int)indent + 1;
    for (size_t i = indent; i < diagnostic->source_line_size; i++) diagnostic->width += (at[i] & 0xC0) != 0x80;
}

void tn_lua_report(tn_scripts *scripts, tn_severity severity, tn_status status) {
    const tn_lua_game *game = scripts->game;
    tn_lua_error *error = &scripts->error;
    error->is_noted = false;
    scripts->error_count += severity == TN_ERROR;
    if (error->is_reported || is_repeat(scripts, severity)) return;
    tn_diagnostic diagnostic = {.severity = severity, .status = status};
    if (error->script != TN_LUA_NO_SCRIPT) {
        diagnostic.file = tn_lua_script_path(game, error->script);
        diagnostic.line = error->line > 0 ? error->line : 0;
        if (game->knowledge && diagnostic.line) show_line(&game->knowledge->catalog, error->script, &diagnostic);
    }
    tn_report(&game->log, diagnostic, "%s", error->message);
}

void tn_lua_report_repeats(tn_lua_game *game) {
    for (uint32_t i = 0; i < game->repeats.count; i++) {
        tn_lua_repeat repeat = game->repeats.items[i];
        if (repeat.count < 2) continue;
        tn_report(&game->log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_SCRIPT_ERROR},
                  "the mistake at line %d of %s happened %" PRIu64 " times", repeat.line,
                  tn_lua_script_path(game, repeat.script), repeat.count);
    }
}
