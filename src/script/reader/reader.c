// Lua content: runs the file in a sandbox of its own, and builds a document of the table that it returns.
#include "places.h"

#include "bake/read/builder.h"
#include "bake/read/paths.h"
#include "base/file.h"
#include "base/number.h"
#include "knowledge/content_format.h"
#include "script/vm/errors.h"
#include "script/vm/files.h"
#include "script/vm/names.h"
#include "script/vm/operators.h"
#include "script/vm/tables.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_VALUES = 4 * TN_MOST_ALIAS_NODES, WIDEST_TOKEN = 200 };

// A table that is in the document. Wherever it comes again it is shared, as an anchor is in YAML.
typedef struct known_table {
    tn_node node;
    uint32_t value_count; // in it, at any depth
    int height;
} known_table;

typedef struct reading {
    tn_builder builder;
    const tn_source *source;
    const tn_file_desc *file;
    tn_lua_places places;
    TN_ARRAY(known_table) tables;
    tn_map tables_by_address; // 1 + an index
    uint32_t value_count;
    int deepest; // that the table being read has come
} reading;

static tn_node node_at(const reading *reader, uint32_t place) {
    uint32_t offset = place ? place - 1 : 0;
    size_t width = 0;
    while (width < WIDEST_TOKEN && !strchr(" =,{}\n", reader->source->text[offset + width])) width++;
    return tn_span(reader->source, offset, width);
}

// ---- From values to nodes ----

static void add_value(lua_State *lua, reading *reader, uint32_t place);

static void add_number(lua_State *lua, reading *reader, tn_node at) {
    char text[40];
    double number = lua_tonumber(lua, -1);
    lua_pushvalue(lua, -1);
    (void)snprintf(text, sizeof text, "%s", lua_tostring(lua, -1));
    lua_pop(lua, 1);
    // Lua shows 14 digits. Whole numbers keep their ".0", from which a field is inferred to be a number.
    double read_back = 0;
    if (!lua_isinteger(lua, -1) && isfinite(number) &&
        (tn_parse_double(text, strlen(text), &read_back) || read_back != number))
        (void)snprintf(text, sizeof text, "%#.17g", number);
    tn_add_scalar(&reader->builder, at, isnan(number) ? "nan" : text, isnan(number) ? 3 : strlen(text));
}

typedef struct entry {
    uint32_t place;
    lua_Integer index; // among the sorted keys
} entry;

static int compare_entries(const void *first, const void *second) {
    const entry *one = first;
    const entry *other = second;
    if (one->place != other->place) return one->place < other->place ? -1 : 1;
    return one->index < other->index ? -1 : 1;
}

// The table and its keys are on top of the stack. Order matters to scenes and shapes, so it follows the text's.
static void add_pairs(lua_State *lua, reading *reader, uint32_t place, lua_Integer count) {
    int keys = lua_gettop(lua);
    entry *entries = lua_newuserdatauv(lua, (size_t)count * sizeof *entries, 0);
    lua_Integer integers = 0;
    for (lua_Integer i = 0; i < count; i++, lua_pop(lua, 1)) {
        bool is_name = lua_rawgeti(lua, keys, i + 1) == LUA_TSTRING;
        uint32_t found =
            is_name ? tn_lua_place_of_key(&reader->places, place, lua_tostring(lua, -1), (size_t)lua_rawlen(lua, -1))
                    : 0;
        entries[i] = (entry){found ? found : place, i + 1};
        integers += lua_isinteger(lua, -1); // numbers come first, so a name follows them if the table has both
        if (integers != (is_name ? 0 : i + 1)) {
            tn_abandon(
                &reader->builder, node_at(reader, place), TN_WRONG_TYPE,
                "this table must be either a list with no gaps, or a map whose keys are all names or all integers");
        }
    }
    qsort(entries, (size_t)count, sizeof *entries, compare_entries);
    for (lua_Integer i = 0; i < count && !reader->builder.failed; i++) {
        lua_rawgeti(lua, keys, entries[i].index);
        lua_pushvalue(lua, -1);
        size_t length;
        const char *key = lua_tolstring(lua, -1, &length);
        tn_add_scalar(&reader->builder, node_at(reader, entries[i].place), key, length);
        lua_pop(lua, 1);
        lua_rawget(lua, keys - 1);
        add_value(lua, reader, entries[i].place);
    }
    lua_pop(lua, 1);
}

static void add_contents(lua_State *lua, reading *reader, uint32_t place) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    tn_lua_push_contents(lua, -1);
    int others = 0;
    lua_Integer count = tn_lua_push_keys(lua, -1, &others);
    if (others) tn_abandon(&reader->builder, node_at(reader, place), TN_WRONG_TYPE, "a key in this table is no name");
    bool is_list = count && lua_rawgeti(lua, -1, count) == LUA_TNUMBER && lua_tointeger(lua, -1) == count;
    if (count) is_list &= lua_rawgeti(lua, -2, 1) == LUA_TNUMBER && lua_tointeger(lua, -1) == 1;
    if (count) lua_pop(lua, 2);
    if (is_list ? tn_open_list(&reader->builder, node_at(reader, place))
                : tn_open_map(&reader->builder, node_at(reader, place))) {
        for (lua_Integer i = 1; is_list && i <= count && !reader->builder.failed; i++) {
            uint32_t found = tn_lua_place_of_item(&reader->places, place, (uint32_t)i - 1);
            lua_rawgeti(lua, -2, i);
            add_value(lua, reader, found ? found : place);
        }
        if (!is_list) add_pairs(lua, reader, place, count);
        tn_close(&reader->builder);
    }
    lua_pop(lua, 2);
}

// A few tables that hold each other many times over would keep the rest of the bake busy for ever.
static bool count_values(reading *reader, tn_node at, uint32_t count) {
    reader->value_count += count;
    return reader->value_count <= MOST_VALUES ||
           tn_abandon(&reader->builder, at, TN_PAST_LIMIT, "this content has more values than the limit of %d",
                      MOST_VALUES);
}

static void add_again(reading *reader, known_table table, tn_node at) {
    tn_builder *builder = &reader->builder;
    if (!count_values(reader, at, table.value_count) || !tn_check_nesting(builder, at, table.height)) return;
    if (reader->deepest < builder->depth + table.height) reader->deepest = builder->depth + table.height;
    table.node.place = at.place;
    table.node.width = at.width;
    tn_add_node(builder, table.node);
}

static void add_table(lua_State *lua, reading *reader, uint32_t place) {
    tn_builder *builder = &reader->builder;
    uint64_t address = (uintptr_t)lua_topointer(lua, -1);
    uint32_t known = tn_map_get(&reader->tables_by_address, address);
    if (known) {
        add_again(reader, reader->tables.items[known - 1], node_at(reader, place));
        return;
    }
    uint32_t values_before = reader->value_count;
    int deepest_before = reader->deepest;
    reader->deepest = builder->depth + 1;
    add_contents(lua, reader, place);
    if (builder->failed) return;
    known_table table = {tn_last_added(builder), reader->value_count - values_before, reader->deepest - builder->depth};
    if (reader->deepest < deepest_before) reader->deepest = deepest_before;
    const tn_allocator *allocator = builder->document->allocator;
    if (!tn_array_push(allocator, &reader->tables, table) ||
        !tn_map_put(allocator, &reader->tables_by_address, address, reader->tables.count))
        tn_builder_exhausted(builder);
}

// Pops it.
static void add_value(lua_State *lua, reading *reader, uint32_t place) {
    tn_node at = node_at(reader, place);
    count_values(reader, at, 1);
    switch (lua_type(lua, -1)) {
    case LUA_TTABLE: add_table(lua, reader, place); break;
    case LUA_TNUMBER: add_number(lua, reader, at); break;
    case LUA_TBOOLEAN:
        tn_add_scalar(&reader->builder, at, lua_toboolean(lua, -1) ? "true" : "false", lua_toboolean(lua, -1) ? 4 : 5);
        break;
    case LUA_TSTRING:
        at.flags = TN_NODE_QUOTED;
        tn_add_scalar(&reader->builder, at, lua_tostring(lua, -1), (size_t)lua_rawlen(lua, -1));
        break;
    case LUA_TFUNCTION:
        at.kind = TN_NODE_FUNCTION;
        tn_add_node(&reader->builder, at);
        break;
    default: tn_abandon(&reader->builder, at, TN_WRONG_TYPE, "content cannot hold a %s", luaL_typename(lua, -1));
    }
    lua_pop(lua, 1);
}

// ---- Running ----

static const char *find_script(lua_State *lua, reading *reader, const char *name, const char *ending) {
    const char *folder = reader->file->folder;
    const char *path = lua_pushfstring(lua, "%s/scripts/%s%s.lua", folder, luaL_gsub(lua, name, ".", "/"), ending);
    path = tn_stored_path(reader->builder.document, path, strlen(folder) + strlen("/scripts/"));
    return path && tn_fs_kind(reader->builder.document->file_system, path) == TN_PATH_FILE ? path : NULL;
}

// The bake has not read the package's scripts yet, so this reads the one that is wanted. Its upvalues are the reading,
// and a table of what has been required.
static int require_early(lua_State *lua) {
    reading *reader = lua_touserdata(lua, lua_upvalueindex(1));
    const char *name = tn_lua_check_name(lua, 1);
    if (lua_getfield(lua, lua_upvalueindex(2), name) != LUA_TNIL) {
        if (!lua_toboolean(lua, -1)) tn_lua_raise(lua, "'%s' is required while it is still loading", name);
        return 1;
    }
    const char *folder = reader->file->bytes ? NULL : reader->file->folder;
    const char *path = folder ? find_script(lua, reader, name, "") : NULL;
    if (folder && !path) path = find_script(lua, reader, name, "/init");
    if (!path) {
        tn_lua_raise(lua,
                     "while it is baked, content can require only its own package's scripts, which have no '%s'; "
                     "require any other inside a callback",
                     name);
    }
    const tn_source *source = tn_read_source(
        reader->builder.document, &(tn_file_desc){.path = path, .package = reader->file->package, .folder = folder});
    if (!source) tn_lua_raise(lua, "'%s' could not be read", name);
    lua_pushboolean(lua, false);
    lua_setfield(lua, lua_upvalueindex(2), name);
    if (tn_lua_load_text(lua, source->text, source->size, lua_pushfstring(lua, "=scripts/%s.lua", name)))
        tn_lua_raise(lua, "%s", tn_lua_error_text(lua));
    lua_newtable(lua);
    lua_createtable(lua, 0, 1);
    tn_lua_push_from_file(lua, 0, TN_LUA_FILE_LAYER);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_setupvalue(lua, -2, 1);
    luaL_gsub(lua, name, "/", ".");
    lua_call(lua, 1, 1);
    if (!lua_toboolean(lua, -1)) lua_pushboolean(lua, true);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, lua_upvalueindex(2), name);
    return 1;
}

static int run_content(lua_State *lua) {
    reading *reader = lua_touserdata(lua, 1);
    tn_lua_push_from_file(lua, 0, TN_LUA_FILE_LAYER);
    lua_pushvalue(lua, 1);
    lua_newtable(lua);
    lua_pushcclosure(lua, require_early, 2);
    lua_setfield(lua, -2, "require");
    tn_lua_push_file(lua, 0);
    if (!tn_lua_compile(lua, lua_gettop(lua), reader->source->text, reader->source->size) ||
        tn_lua_run(lua, NULL, 0, 1)) {
        reader->builder.failed = true;
    } else if (lua_istable(lua, -1)) {
        add_value(lua, reader, 0);
    } else {
        tn_abandon(&reader->builder, node_at(reader, 0), TN_WRONG_TYPE,
                   "Lua content must end with `return { beings = { ... } }`; a script belongs in scripts/");
    }
    return 0;
}

static void report_in_document(void *user, const tn_diagnostic *diagnostic) {
    reading *reader = user;
    tn_place place = diagnostic->line > 0 ? tn_place_of_line(reader->source, diagnostic->line) : reader->source->start;
    size_t offset = place - reader->source->start;
    tn_node at = tn_span(reader->source, offset, strcspn(reader->source->text + offset, "\n"));
    tn_error_at(reader->builder.document, &at, diagnostic->status, "%s", diagnostic->message);
}

static const tn_node *read_content(tn_document *document, const tn_source *source, const tn_file_desc *file) {
    const tn_allocator *allocator = document->allocator;
    reading reader = {
        .builder = {.document = document}, .source = source, .file = file, .places = {.allocator = allocator}};
    tn_scripts *scripts = tn_scripts_new(&(tn_scripts_desc){.allocator = *allocator});
    const char *key = source->path;
    tn_lua_game game = {
        .scripts = scripts, .log = {report_in_document, &reader}, .defining = TN_LUA_NO_SCRIPT, .keys = &key};
    game.has_portable_operators = tn_format_has(file->format, TN_PORTABLE_OPERATORS);
    if (scripts && tn_find_lua_places(&reader.places, source->text)) {
        scripts->game = &game;
        if (tn_lua_open(scripts) || tn_lua_protect(scripts, NULL, run_content, &reader)) reader.builder.failed = true;
    } else {
        tn_builder_exhausted(&reader.builder);
    }
    tn_array_free(allocator, &game.repeats);
    tn_map_free(allocator, &game.seen);
    tn_map_free(allocator, &reader.places.offsets);
    tn_array_free(allocator, &reader.tables);
    tn_map_free(allocator, &reader.tables_by_address);
    tn_scripts_free(scripts);
    return tn_builder_finish(&reader.builder);
}

const tn_format_reader *tn_lua_reader(void) {
    static const tn_format_reader reader = {".lua", read_content};
    return &reader;
}
