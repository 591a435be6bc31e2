// From the names that scripts write to ids.
#include "names.h"

#include "budget.h"
#include "errors.h"
#include "files.h"

#include "knowledge/content_format.h"
#include "knowledge/earlier_names.h"
#include "names/normal_form.h"

// The caller ends it with finish_form before anything can raise an error.
static tn_buffer form_of(lua_State *lua, const char *name, tn_normal_form form) {
    tn_lua_charge(lua, (double)strlen(name) / 4);
    tn_buffer text = {.allocator = &tn_lua_scripts(lua)->desc.allocator};
    tn_put_normal_form(&text, name, strlen(name), form);
    return text;
}

static void finish_form(lua_State *lua, tn_buffer *text) {
    if (tn_buffer_finish(text)) tn_lua_abort(lua, TN_OUT_OF_MEMORY, "memory ran out while a name was looked up");
}

static uint32_t find_form(lua_State *lua, const tn_interner *texts, const char *name, tn_normal_form form) {
    tn_buffer text = form_of(lua, name, form);
    uint32_t id = tn_interner_find(texts, tn_buffer_text(&text), text.text.count);
    finish_form(lua, &text);
    return id;
}

// Content's names are composed, but those that come from a file's name or from Tiled are as they were stored.
const char *tn_lua_known_spelling(lua_State *lua, const char *name) {
    if (tn_is_ascii(name)) return name;
    const tn_lua_game *game = tn_lua_scripts(lua)->game;
    if (!game || !game->knowledge) return name;
    const tn_interner *texts = &game->knowledge->catalog.texts;
    uint32_t id = tn_may_compose(name, strlen(name)) ? find_form(lua, texts, name, TN_COMPOSED) : TN_NOT_INTERNED;
    if (id == TN_NOT_INTERNED) id = tn_interner_find(texts, name, strlen(name));
    if (id == TN_NOT_INTERNED) id = find_form(lua, texts, name, TN_DECOMPOSED);
    return id == TN_NOT_INTERNED ? name : tn_interned(texts, id);
}

const char *tn_lua_in_form(lua_State *lua, const char *name, bool is_composed, char room[TN_LUA_NAME_ROOM]) {
    if (tn_is_ascii(name)) return name;
    tn_buffer text = form_of(lua, name, is_composed ? TN_COMPOSED : TN_DECOMPOSED);
    if (text.text.count < TN_LUA_NAME_ROOM) name = memcpy(room, tn_buffer_text(&text), text.text.count + 1);
    finish_form(lua, &text);
    return name;
}

const char *tn_lua_check_name(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TSTRING) luaL_typeerror(lua, index, "a name in quotes");
    size_t length;
    const char *name = lua_tolstring(lua, index, &length);
    if (strlen(name) != length) tn_lua_raise(lua, "a name cannot hold a zero byte");
    return tn_lua_known_spelling(lua, name);
}

const char *tn_lua_respell_name(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    const char *name = tn_lua_check_name(lua, index);
    if (name != lua_tostring(lua, index)) {
        lua_pushstring(lua, name);
        lua_replace(lua, index);
    }
    return name;
}

static _Noreturn void refuse(lua_State *lua, const char *what, tn_namespace kind, const char *name) {
    tn_lua_raise(lua, "there is no %s '%.200s'%s", what, name,
                 tn_suggest_name(tn_lua_knowledge(lua), kind, &(tn_suggestion){.typed = name}));
}

tn_shape tn_lua_check_shape(lua_State *lua, const char *name, tn_shape_kind first, tn_shape_kind last) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    const char *wanted = last == TN_RESOURCE && first != last ? "component or resource" : tn_kind_name(last);
    tn_shape shape = tn_find_shape(knowledge, name);
    if (!shape.id) shape = tn_shape_once_called(knowledge, name = tn_lua_known_spelling(lua, name));
    if (!shape.id && tn_find_concept(knowledge, name).id) tn_lua_raise(lua, "%s is a concept, and no %s", name, wanted);
    if (!shape.id) refuse(lua, wanted, TN_SHAPE_NAMES, name);
    tn_shape_kind kind = (tn_shape_kind)tn_shape_record_of(knowledge, shape)->kind;
    if (kind < first || kind > last) tn_lua_raise(lua, "the %s %s is no %s", tn_kind_name(kind), name, wanted);
    return shape;
}

const tn_field_record *tn_lua_check_field(lua_State *lua, tn_shape shape, const char *name) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    const tn_field_record *field = tn_find_field(knowledge, shape, name);
    if (!field) field = tn_field_once_called(knowledge, shape, tn_lua_known_spelling(lua, name));
    if (field) return field;
    const tn_catalog *catalog = &knowledge->catalog;
    tn_range fields = tn_shape_record_of(knowledge, shape)->fields;
    tn_suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < fields.count; i++)
        tn_consider(&suggestion, tn_catalog_text(catalog, catalog->fields.items[fields.first + i].name));
    tn_lua_raise(lua, "%s has no field '%.200s'%s", tn_shape_name(knowledge, shape), name,
                 tn_suggestion_text(&suggestion));
}

tn_being tn_lua_check_being(lua_State *lua, const char *name) {
    tn_being being = tn_find_being(tn_lua_knowledge(lua), name);
    if (!being.id) being = tn_being_once_called(tn_lua_knowledge(lua), tn_lua_known_spelling(lua, name));
    if (!being.id) refuse(lua, "being", TN_BEING_NAMES, name);
    return being;
}

tn_concept tn_lua_check_concept(lua_State *lua, const char *name) {
    tn_concept role = tn_find_concept(tn_lua_knowledge(lua), name);
    if (!role.id) role = tn_find_concept(tn_lua_knowledge(lua), tn_lua_known_spelling(lua, name));
    if (!role.id) refuse(lua, "concept", TN_CONCEPT_NAMES, name);
    return role;
}

tn_scene tn_lua_check_scene(lua_State *lua, const char *name) {
    tn_scene scene = tn_find_scene(tn_lua_knowledge(lua), name);
    if (!scene.id) refuse(lua, "scene", TN_SCENE_NAMES, name);
    return scene;
}

int tn_lua_axis_of(const char *name) {
    static const char axes[] = "xyzw";
    const char *found = name[0] && !name[1] ? strchr(axes, name[0]) : NULL;
    return found ? (int)(found - axes) + 1 : 0;
}

// ---- The library's names that came after the first release ----
//
// A file's own global hides the library's, but only once it has a value. `pick = pick or 1` reads it before that.

static bool is_in_word(char letter) {
    return letter == '_' || (letter >= '0' && letter <= '9') || ((letter | ' ') >= 'a' && (letter | ' ') <= 'z');
}

// Whether the word at `at` is a global, and not a field, a key in a constructor or a new local.
static bool is_global(const char *source, size_t at) {
    static const char local[] = "local";
    if (at && is_in_word(source[at - 1])) return false;
    while (at && strchr(" \t\r\n", source[at - 1])) at--;
    if (at && strchr(".{,", source[at - 1])) return false;
    return at < strlen(local) || memcmp(source + at - strlen(local), local, strlen(local)) != 0;
}

static bool assigns(const char *source, size_t size, const char *name) {
    size_t length = strlen(name);
    for (size_t at = 0; at + length < size; at++) {
        if (source[at] != *name || memcmp(source + at, name, length) != 0) continue;
        size_t next = at + length;
        while (next < size && (source[next] == ' ' || source[next] == '\t')) next++;
        if (next + 1 < size && source[next] == '=' && source[next + 1] != '=' && is_global(source, at)) return true;
    }
    return false;
}

void tn_lua_yield_later_names(lua_State *lua, int script) {
    static const char names[][16] = {"choose",         "show_options", "pick",       "open_menu",  "list_saves",
                                     "map_properties", "delete_save",  "copy_of",    "has_player", "host_game",
                                     "join_game",      "watch_game",   "leave_game", "join",       "leave"};
    const tn_knowledge *knowledge = tn_lua_scripts(lua)->game->knowledge;
    if (!knowledge || script == TN_LUA_NO_SCRIPT) return;
    const tn_catalog *catalog = &knowledge->catalog;
    const tn_script_record *record = &catalog->scripts.items[script];
    bool may_own = !tn_format_has(catalog->packages.items[record->package].format, TN_FORMAT_KNOWS_LATER_NAMES);
    int layer = lua_gettop(lua) + 1;
    tn_lua_push_from_file(lua, script, TN_LUA_FILE_LAYER);
    tn_lua_push_registered(lua, TN_LUA_LIBRARY);
    for (size_t i = 0; i < TN_COUNT_OF(names); i++, lua_settop(lua, layer + 1)) {
        bool owns = may_own && assigns(tn_lua_source_of(catalog, (uint32_t)script), record->source.count, names[i]);
        if (owns) {
            lua_pushnil(lua);
            lua_setfield(lua, layer, names[i]);
        }
        if (lua_getfield(lua, layer + 1, names[i]) == LUA_TNIL) continue;
        if (owns) lua_pushboolean(lua, true);
        if (!owns) lua_pushnil(lua);
        lua_rawset(lua, layer);
    }
    lua_settop(lua, layer - 1);
}
