#!/bin/bash
# Calls, saves, recordings, scripts' requests, Ctrl-C and verify.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

test_a_wrong_call_says_what_is_wrong_and_exits_with_2() {
    exits 2 verfy game
    holds err "did you mean 'verify'"
    exits 2 run game --ticks soon
    holds err "'soon'"
    exits 2 run game --save --hash
    holds err "--save needs a value"
    exits 2 run game --replay a --record b
    holds err "takes no --record"
    exits 2 bake game -o game.pack --prefix my_
    holds err "--header"
    exits 2 check
    same "$(cat out)" ""
}

test_the_manual_has_every_flag_and_every_help_an_example() {
    local command flag
    for command in new check show bake schedule run test verify export; do
        exits 0 $command --help
        holds out "Example:"
        holds "$project/docs/command.md" "tenet $command"
        while read -r flag; do
            holds "$project/docs/command.md" "\`$flag"
            holds "$project/packaging/tenet.1" "${flag//-/\\-}"
        done < <(grep -Eo '^  -[a-z-]+' out)
    done
}

test_no_pack_is_written_with_a_script_that_does_not_compile() {
    put game/scripts/hosted.lua <<<'system{name = "Hum", writes = {"OnlyInC"}, run = print}'
    exits 0 bake game -o game.pack
    same "$(cat err)" ""
    rm game.pack
    local file
    for file in scripts/later.lua behaviours/rat.lua; do
        put game/$file <<<$'\nfunction ('
        exits 1 bake game -o game.pack
        holds err "game/$file:2:"
        ! "${tenet%/*}/tools/tenet-generate" --pack game.pack game 2>err || fail "a build would have gone on"
        holds err "game/$file:2:"
        [[ ! -e game.pack ]] || fail "a pack was written"
        exits 0 bake game --editor-files editor
        rm game/$file
    done
}

test_an_inspected_run_still_counts_repeated_errors_at_a_reload_and_at_its_end() {
    put game/scripts/main.lua <<<'function on_update() error("oops") end'
    "$tenet" run game --headless --ticks 0 --inspect 0 2>err || grep -q "no inspector" err
    grep -q '^inspector: ' err || return 0
    exits 1 run game --console --inspect 0 <<<$'tick 3\nreload\ntick 5'
    holds err "3 times"
    holds err "5 times"
}

test_a_save_and_a_recording_lead_to_the_same_hash() {
    put keys <<<$'0.1 press jump\n0.5 release jump'
    local whole
    whole=$(hash_of game --ticks 40 --seed 3 --input keys --record run.rec --fps 7)
    exits 0 run game --headless --ticks 15 --seed 3 --input keys --save mid.save
    same "$(hash_of game --ticks 25 --input keys --load mid.save --record rest.rec)" "$whole"
    same "$(hash_of game --replay run.rec)" "$whole"
    same "$(hash_of game --replay rest.rec --ticks 999)" "$whole"
    exits 1 run game --headless --replay run.rec --set rat.Body.speed=2
    holds err "run.rec: warning"
    holds err "at tick 1 "
}

# slots LUA: runs it as a sequence, with the saves in `kept`.
slots() {
    put game/scripts/main.lua <<LUA
function run() $1 end
function on_start() start(run) end
function on_load_failed(event) print("no " .. event.name) end
LUA
    exits 0 run game --headless --ticks 9 --saves kept
}

test_slots_have_files_that_windows_can_hold() {
    local list='wait(0.05) for _, slot in ipairs(list_saves()) do print(slot.name .. "=" .. slot.label) end'
    slots "for i, name in ipairs{'Gate', 'gate', 'GATE', 'con', 'Com1', 'com10'} do save_game(name, 'v' .. i) end $list"
    same "$(xargs <out)" "com10=v6 Com1=v5 con=v4 GATE=v3 gate=v2 Gate=v1"
    same "$(cd kept && LC_ALL=C && echo *)" "Com1+1.save GATE+f.save Gate.save com10.save con+0.save gate+0.save"
    slots "delete_save('Gate') delete_save('GATE') delete_save('Com1') save_game('gate', 'v7') load_game('COM10') $list"
    same "$(xargs <out)" "no COM10 gate=v7 com10=v6 con=v4"

    # As Tenet 0.1 named them.
    mv kept/con+0.save kept/con.save
    cp kept/com10.save kept/COM10.save
    slots "save_game('con', 'v8') delete_save('COM10') $list"
    same "$(xargs <out)" "con=v8 gate=v7 com10=v6"
    same "$(cd kept && LC_ALL=C && echo *)" "com10.save con.save gate+0.save"
    slots "wait(0.05) print('again') load_game('gate')"
    same "$(sort -u out)" again
}

test_a_refused_load_overwrites_no_save() {
    exits 0 run game --headless --ticks 1 --save slot.save
    cp slot.save copy
    sed -i 's/, speed: number = 1//' game/content/nest.yaml
    exits 1 run game --headless --ticks 1 --load slot.save --save slot.save
    holds err Body.speed
    cmp slot.save copy
    exits 0 run game --headless --ticks 1 --load slot.save --drop-missing
    holds err "warning: Body.speed"
}

test_requests_are_served_after_their_tick_at_any_frame_rate() {
    put game/scripts/main.lua <<'LUA'
function on_update()
  if tick() == 3 then save_game("slot") end
  if tick() == 5 then load_game("slot") end
  print(tick())
end
LUA
    local fps
    for fps in 60 9 144; do
        exits 0 run game --headless --ticks 8 --fps $fps
        same "$(xargs <out)" "1 2 3 4 5 4 5 4"
        rm game/saves/slot.save
    done
    put game/scripts/main.lua <<<'function on_update() print(tick()); if tick() == 2 then quit() end end'
    exits 0 run game --headless --fps 9
    same "$(xargs <out)" "1 2"
}

test_a_pack_keeps_its_saves_with_the_players_data() {
    put game/scripts/main.lua <<<'function on_start() save_game("slot") end'
    exits 0 bake game -o game.pack
    XDG_DATA_HOME=$PWD/data exits 0 run game.pack --headless --ticks 1
    exits 0 run game.pack --headless --ticks 0 --load data/tenet/game/slot.save
}

test_a_failed_request_is_input_that_a_replay_repeats() {
    put game/scripts/main.lua <<'LUA'
function on_start() save_game("slot"); load_game("other") end
function on_save_failed(event) print(tick() .. " save " .. event.name); spawn("rat") end
function on_load_failed(event) print(tick() .. " load " .. event.name) end
LUA
    touch blocked
    exits 0 run game --headless --ticks 4 --saves blocked/saves --record run.rec --hash
    same "$(head -n 2 out | xargs)" "2 save slot 2 load other"
    mv out recorded
    exits 0 run game --headless --replay run.rec --hash
    cmp out recorded
    [[ ! -e game/saves ]] || fail "a replay wrote a save"
}

test_a_headless_run_knows_its_player_only_under_saves() {
    put game/content/record.yaml <<<"resources: {Record: {\$profile: true, runs: integer}}"
    put game/tests/fresh.lua <<<'wait(0.1); assert(resource("Record").runs == 1 and #list_saves() == 0)'
    put game/scripts/main.lua <<'LUA'
function on_start()
  resource("Record").runs = resource("Record").runs + 1
  print(resource("Record").runs, #list_saves())
  save_game("slot", "A label")
end
LUA
    exits 0 run game --headless --ticks 1 --saves game/saves
    cp game/saves/player.profile before
    exits 0 run game --headless --ticks 1
    same "$(xargs <out)" "1 0"
    exits 0 test game
    exits 0 verify game --ticks 3
    cmp before game/saves/player.profile
    exits 0 run game --headless --ticks 1 --saves game/saves
    same "$(xargs <out)" "2 1"
}

test_ctrl_c_still_writes_the_save_and_the_recording() {
    put game/scripts/ready.lua <<<'function on_start() print("ready") end'
    mkfifo printed
    "$tenet" run game --headless --hash --save last.save --record run.rec >printed 2>err &
    local game=$! line
    {
        read -r line
        kill -INT $game
        read -r line
    } <printed
    wait $game
    same "$(hash_of game --ticks 0 --load last.save)" "$line"
    same "$(hash_of game --replay run.rec)" "$line"
}

test_verify_passes_a_sound_game_and_names_hidden_state() {
    local hash
    hash=$(hash_of game --ticks 20 --seed 2 --record run.rec)
    exits 0 verify game --replay run.rec
    holds out "$hash"
    put game/scripts/hidden.lua <<'LUA'
local armed = false
function on_update()
  if armed then find("mother").Body.speed = 2 end
  armed = tick() == 12
end
LUA
    exits 1 verify game --ticks 20
    holds err "at tick 13, Body.speed of the entity 'mother'"
    holds err "a save and a load"
}

test_verify_fails_on_an_error_that_only_a_load_brings() {
    put game/scripts/hidden.lua <<'LUA'
local names
function on_start() names = {} end
function on_update() print(#names) end
LUA
    exits 1 verify game --ticks 5
    holds err "hidden.lua:3"
    holds err "at tick 2, the error above comes only after a save and a load"
}

run_tests
