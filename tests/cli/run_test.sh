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
    for command in new check show bake schedule run test verify; do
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
    exits 1 run game --headless --ticks 4 --saves blocked/saves --record run.rec --hash
    same "$(head -n 2 out | xargs)" "2 save slot 2 load other"
    mv out recorded
    exits 0 run game --headless --replay run.rec --hash
    cmp out recorded
    [[ ! -e game/saves ]] || fail "a replay wrote a save"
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

run_tests
