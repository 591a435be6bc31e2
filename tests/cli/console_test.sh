#!/bin/bash
# --console and --watch.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

test_a_mistake_fails_and_the_console_goes_on() {
    open_console game
    send "tik 3" failed
    holds err "did you mean 'tick'"
    send "tick many" failed
    send "tick -1" failed
    send "save" failed
    send "load absent.save" failed
    send "rewind 1" failed
    send "lua error('oops')" failed
    send $'  lua print(tick())\r'
    same "$answer" 0
    send "lua tick()"
    same "$answer" ""
    send quit
    close_console 1
}

test_rewind_reaches_600_ticks_back_and_not_past_a_load() {
    open_console game
    send "tick 50"
    send hash
    local early=$answer
    send "save my slot.save"
    send "tick 600"
    send "rewind 601" failed
    send "rewind 599"
    send rewind
    send hash
    same "$answer" "$early"
    send "tick 5"
    send "load my slot.save"
    send "rewind 1" failed
    send hash
    same "$answer" "$early"
    close_console 1
}

test_a_recording_keeps_lua_lines_and_drops_what_was_rewound() {
    open_console game --record run.rec
    send "tick 5"
    send 'lua spawn("rat").Body.hp = math.random(99)'
    send "tick 5"
    send 'lua spawn("rat")'
    send "tick 5"
    send "rewind 7"
    send "tick 2"
    send hash
    close_console 0
    same "$(hash_of game --replay run.rec)" "$answer"
}

test_a_tick_that_is_run_again_hears_of_the_same_failure() {
    put game/scripts/z.lua <<<'function on_start() load_game("absent") end function on_load_failed() spawn("rat") end'
    open_console game
    send "tick 3"
    send hash
    local first=$answer
    send "rewind 3"
    send "tick 3"
    send hash
    same "$answer" "$first"
    close_console 0
}

test_watch_follows_a_save_by_rename_and_outlasts_a_half_written_file() {
    local speed='lua print(find("mother").Body.speed)' whole
    whole=$(cat game/content/nest.yaml)
    open_console game --watch
    send tick
    touch game/content/.nest.yaml.swp game/content/nest.yaml~ game/notes.txt
    send rewind # which a reload would have ruled out

    put game/content/.nest.new <<<"${whole/number = 1/number = 2}"
    mv game/content/.nest.new game/content/nest.yaml
    send "$speed"
    same "$answer" 2.0

    put game/content/nest.yaml <<<"${whole:0:30}"
    send "$speed"
    same "$answer" 2.0
    holds err "Nothing was reloaded"

    put game/content/nest.yaml <<<"${whole/number = 1/number = 3}"
    put game/scripts/more/new.lua <<<'function on_update() print("new") end'
    send "$speed"
    same "$answer" 3.0
    send tick
    same "$answer" new
    close_console 1
}

test_watch_follows_what_a_lone_map_uses() {
    local class='lua print(tile_class(1))'
    put maps/cave.tmx <<'XML'
<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="../tiles/rock.tsx"/>
</map>
XML
    put tiles/rock.tsx <<<'<tileset name="rock" tilewidth="8" tileheight="8"><tile id="0" type="granite"/></tileset>'
    open_console maps/cave.tmx --watch
    send tick
    send rewind # which a reload would have ruled out
    sed -i s/granite/slate/ tiles/rock.tsx
    send "$class"
    same "$answer" slate
    send tick
    put maps/assets/new.png </dev/null
    send rewind failed
    close_console 1
}

run_tests
