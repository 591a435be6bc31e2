#!/bin/bash
# Several players on one machine: who joins and leaves, and what keeps that.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

for_four() {
    printf 'format: 2\nplayers: 4\n' >>game/tenet.yaml
    put game/scripts/main.lua <<'LUA'
function on_player_joined(event) print("+" .. event.player .. "@" .. tick()) end
function on_player_left(event) print("-" .. event.player .. "@" .. tick()) end
function on_update()
  for player = 1, 4 do
    if released("jump", player) then print("up" .. player .. (has_player(player) and "" or "!")) end
  end
end
LUA
}

# prints TEXT ARGUMENT...: the lines of a headless run, joined by spaces.
prints() {
    exits 0 run game --headless "${@:2}"
    same "$(paste -sd ' ' out)" "$1"
    same "$(cat err)" ""
}

test_those_who_start_join_in_tick_one_in_order() {
    for_four
    prints '+1@1' --ticks 3
    prints '+1@1 +2@1 +3@1' --ticks 3 --players 3
    [[ $(hash_of game --ticks 3) != "$(hash_of game --ticks 3 --players 2)" ]] || fail "the hash ignores who is in"
    exits 0 bake game -o game.pack
    same "$(hash_of game.pack --ticks 3 --players 2)" "$(hash_of game --ticks 3 --players 2)"
}

test_joins_and_leaves_are_input_that_recordings_and_saves_hold() {
    for_four
    put keys <<<$'0.1 join 4\n0.1 join 1\n0.2 press jump 2\n0.5 leave 2\n0.5 leave 3\n1 leave 4\n1 join 4\n1 join 3\n1 leave 3'
    local whole='+1@1 +2@1 +4@7 -2@31 up2! -4@61 +4@61'
    prints "$whole" --players 2 --input keys --ticks 70 --record run.rec
    prints "$whole" --replay run.rec
    exits 0 verify game --players 2 --input keys --ticks 70
    exits 0 run game --headless --players 2 --input keys --ticks 40 --save half.save
    prints '-4@61 +4@61' --load half.save --input keys --ticks 30
    same "$(hash_of game --load half.save --input keys --ticks 30)" "$(hash_of game --replay run.rec)"
    prints '+2@41' --load half.save --players 2 --ticks 5 --record late.rec
    prints '+2@41' --replay late.rec
    sed -i 's/players: 4/players: 2/' game/tenet.yaml
    prints '-4@41' --load half.save --ticks 5
}

test_a_gameplay_test_has_players_come_and_go() {
    for_four
    put game/tests/visit.lua <<'LUA'
assert(has_player(1) and not has_player(2))
join(2)
assert(wait_for("PlayerJoined").player == 2 and has_player(2))
leave(1)
assert(wait_for("PlayerLeft").player == 1 and not has_player(1))
assert(select(2, pcall(join, 5)):find("players: 4"))
emit("PlayerJoined", {player = 3})
LUA
    exits 0 test game
    same "$(head -n 4 out | paste -sd ' ')" '+1@1 +2@2 -1@3 +3@3'
}

test_a_menu_can_ask_one_player_and_ends_when_they_leave() {
    for_four
    put game/scripts/main.lua <<'LUA'
function ask(player) print((player or "all") .. "=" .. tostring(choose{"a", "b", "c", player = player}) .. "@" .. tick()) end
function on_start() start(ask, 2); start(ask, 3); start(ask); start(ask, 1) end
LUA
    put keys <<<$'0.1 choose 3 3\n0.2 choose 2\n0.5 leave 2\n0.6 choose 1'
    prints '3=3@7 all=2@13 2=nil@31 1=1@37' --players 3 --input keys --ticks 40
    exits 0 verify game --players 3 --input keys --ticks 40
    put game/scripts/main.lua <<<'function ask() print(choose{"a", player = 4}, tick()); again() end function on_start() start(ask) end'
    prints $'nil\t1 nil\t2' --ticks 2
    sed -i 's/player = 4/player = 5/' game/scripts/main.lua
    exits 1 run game --headless --ticks 1
    holds err 'from 1 to 4'
}

test_keys_for_a_player_are_checked() {
    for_four
    sed -i 's/\[Space\]/[Space, player2.Return, Player4.K]/' game/tenet.yaml
    exits 0 check game --strict
    sed -i 's/player2.Return, Player4.K/player2.Retrun, player5.K, player3.pad.south/' game/tenet.yaml
    exits 1 check game
    holds err "'Return'"
    holds err 'players: 4'
    holds err 'only a key'
}

test_a_game_is_told_what_to_add_or_what_it_takes() {
    exits 1 run game --headless --ticks 1 --players 2
    holds err 'players: N'
    put keys <<<'0 join 2'
    exits 1 run game --headless --ticks 1 --input keys
    holds err 'keys:1:3'
    put game/scripts/more.lua <<<'function on_player_joined() end'
    exits 0 check game
    holds err 'players: N'
    echo 'players: 4' >>game/tenet.yaml
    exits 1 check game
    holds err 'format: 2'
    echo 'format: 2' >>game/tenet.yaml
    exits 1 run game --headless --ticks 1 --players 5
    holds err 'players: 4'
    put keys <<<$'0 join\n0 leave 5\n0 press jump 5'
    exits 1 run game --headless --ticks 1 --input keys
    same "$(grep -c 'from 1 to 4\|SECONDS join PLAYER' err)" 3
    exits 2 run game --headless --ticks 1 --players 9
    sed -i 's/players: 4/players: 9/' game/tenet.yaml
    exits 1 check game
}

run_tests
