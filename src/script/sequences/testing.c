// Gameplay tests: each file in tests/ is a sequence.
#include "sequences.h"

#include "script/api/api.h"
#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/files.h"
#include "script/vm/sequence_record.h"

static int script_of_test(const tn_knowledge *knowledge, int index) {
    for (uint32_t i = 0; knowledge && i < knowledge->catalog.scripts.count; i++) {
        if (knowledge->catalog.scripts.items[i].kind == TN_TEST_SCRIPT && index-- == 0) return (int)i;
    }
    return TN_LUA_NO_SCRIPT;
}

const char *tn_lua_test_path(const tn_knowledge *knowledge, int index) {
    int script = script_of_test(knowledge, index);
    if (script == TN_LUA_NO_SCRIPT) return NULL;
    const tn_catalog *catalog = &knowledge->catalog;
    if ((uint32_t)script < catalog->script_files.count)
        return tn_interned(&catalog->paths, catalog->script_files.items[script]);
    return tn_catalog_text(catalog, catalog->scripts.items[script].path);
}

void tn_lua_start_test(lua_State *lua) {
    tn_lua_testing *testing = &tn_lua_scripts(lua)->testing;
    testing->has_ended = true;
    tn_lua_push_from_file(lua, testing->script, TN_LUA_FILE_LAYER);
    tn_lua_add_test_input(lua);
    if (!tn_lua_compile_script(lua, testing->script)) return;
    tn_lua_sequence *sequence = tn_lua_new_sequence(lua, TN_LUA_TEST_SEQUENCE, (tn_entity){0});
    sequence->is_test = true;
    testing->has_ended = false;
    tn_lua_begin_sequence(lua, sequence, 0);
}

// The test starts in the middle of a tick, which is too late to learn that it needs that tick's previous values.
static int compile_test(lua_State *lua) {
    if (!tn_lua_compile_script(lua, tn_lua_scripts(lua)->testing.script)) tn_lua_abort_quietly(lua, TN_SYNTAX);
    return 0;
}

static int report_waiting(lua_State *lua) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    const tn_lua_sequence *sequence = tn_lua_find_sequence(lua, TN_LUA_TEST_SEQUENCE);
    const char *text =
        lua_pushfstring(lua, "the test still waits here after %I ticks", *(const lua_Integer *)lua_touserdata(lua, 1));
    tn_lua_note_error(sequence ? sequence->thread : lua, text);
    tn_lua_report(scripts, TN_ERROR, TN_TEST_FAILED);
    return 0;
}

tn_status tn_run_lua_test(tn_scripts *scripts, tn_runtime *runtime, int index, int64_t most_ticks) {
    if (!scripts || !scripts->game || !runtime || scripts->game->runtime != runtime) return TN_BAD_ARGUMENT;
    int script = script_of_test(scripts->game->knowledge, index);
    if (script == TN_LUA_NO_SCRIPT)
        return tn_fail(&scripts->game->log, TN_BAD_ARGUMENT, "there is no test number %d", index);
    uint64_t errors_before = scripts->error_count;
    scripts->testing = (tn_lua_testing){.is_on = true, .script = script};
    bool has_failed = tn_lua_protect(scripts, NULL, compile_test, NULL) != TN_OK;
    lua_Integer ticks = 0;
    for (; ticks < most_ticks && !scripts->testing.has_ended && !has_failed; ticks++)
        has_failed = tn_single_step(runtime).status != TN_OK || scripts->error_count != errors_before;
    if (!has_failed && !scripts->testing.has_ended) {
        tn_lua_protect(scripts, NULL, report_waiting, &ticks);
        has_failed = true;
    }
    scripts->testing.is_on = false;
    return has_failed ? TN_TEST_FAILED : TN_OK;
}
