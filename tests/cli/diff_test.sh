#!/bin/bash
# `tenet diff` names what differs between two saves, with no game at hand.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

put_market() {
    put market/tenet.yaml <<<'{name: market, format: 2, input: {buy: [Space]}}'
    put market/content/stall.yaml <<'YAML'
aspects:
  Stall:
    coins: integer = 5
    sign: text = open
    wares: list of text
    prices: {type: map, of: number}
    spot: {type: record, of: {at: {type: vector2, default: [0, 0]}, exact: {type: number, precise: true, default: 0}}}
  Closed: {}
resources: {Town: {mood: calm | angry = calm}}
beings: {stall: {Stall: {wares: [rope], prices: {rope: 2, salt: 3}}}}
scenes: {square: {east: {$being: stall}}}
YAML
    put market/scripts/main.lua <<'LUA'
state = {visits = {}, note = "a"}
state.again = state.visits
function on_update()
  if not pressed("buy") then return end
  local stall = find("east").Stall
  stall.coins, stall.sign, stall.spot.at, stall.spot.exact = 7, "sold\27out", {1, 2.5}, 0.1
  table.insert(stall.wares, "salt")
  stall.prices.rope, stall.prices.salt = 4, nil
  find("east"):grant("Closed")
  spawn("stall")
  resource("Town").mood = "angry"
  state.visits[1], state.note, state["two words"] = {who = find("east")}, "b\0c", 1.0
end
LUA
    echo '0 press buy' >buy
}

test_each_kind_of_place_is_named_with_both_values() {
    put_market
    exits 0 run market --headless --ticks 2 --save a.save
    exits 0 run market --headless --ticks 2 --save b.save --input buy
    rm -r market
    exits 1 diff a.save b.save
    sed -E 's/#[0-9]+/#N/g' out >named
    local line
    while IFS= read -r line; do grep -qxF -- "$line" named || fail "there is no line: $line"; done <<'LINES'
Stall.coins of stall 'east' #N: 5 -> 7
Stall.sign of stall 'east' #N: "open" -> "sold\u001bout"
Stall.wares[2] of stall 'east' #N: absent -> "salt"
Stall.prices["rope"] of stall 'east' #N: 2 -> 4
Stall.prices["salt"] of stall 'east' #N: 3 -> absent
Stall.spot.at of stall 'east' #N: [0, 0] -> [1, 2.5]
Stall.spot.exact of stall 'east' #N: 0 -> 0.1
Closed of stall 'east' #N: absent -> present
stall #N: absent -> present
Town.mood of the world 'game': "calm" -> "angry"
the action 'buy' of player 1: idle -> held
LINES
    holds named 'state.note of the script "market/scripts/main.lua": "a" -> "b\000c"'
    holds named 'state["two words"] of the script "market/scripts/main.lua": absent -> 1.0'
    holds named 'state.again[1] of the script "market/scripts/main.lua": absent -> a table'
    same "$(head -n 1 named)" "Stall.coins of stall 'east' #N: 5 -> 7"
    same "$(grep -c 'stall #N\|dropped\|wares\[1\]\|who' named)" 1
}

test_saves_of_one_state_do_not_differ_however_they_were_reached() {
    put_market
    exits 0 run market --headless --ticks 9 --save whole.save --input buy
    exits 0 run market --headless --ticks 4 --save half.save --input buy
    exits 0 run market --headless --ticks 5 --save halves.save --load half.save
    exits 0 diff whole.save halves.save
    same "$(cat out)" ''
    exits 1 diff half.save whole.save
    holds out "the tick of the world 'game': 4 -> 9"
}

test_a_player_who_is_in_only_one_save_is_named() {
    printf 'format: 2\nplayers: 2\n' >>game/tenet.yaml
    exits 0 run game --headless --ticks 1 --save one.save
    exits 0 run game --headless --ticks 1 --save two.save --players 2
    exits 1 diff one.save two.save
    same "$(cat out)" 'the place of player 2: out -> in'
}

test_every_released_save_is_read_and_differs_from_the_game_played_on() {
    local save
    for save in "$project"/tests/released/*/games/*/game.save; do exits 0 diff "$save" "$save"; done
    save=$project/tests/released/0.1/games/dungeon/game.save
    exits 0 run "${save%.save}.pack" --headless --ticks 20 --load "$save" --save later.save
    exits 1 diff "$save" later.save
    same "$(cat err)" ''
    holds out 'Position.'
}

test_what_is_no_save_is_refused_by_name() {
    exits 0 run game --headless --ticks 1 --save a.save --record a.rec
    exits 2 diff a.save
    exits 1 diff a.save a.rec
    holds err 'a.rec'
    holds err 'not a Tenet save'
    head -c 60 a.save >cut.save
    exits 1 diff cut.save a.save
    holds err 'cut short'
    exits 1 diff a.save missing.save
    holds err 'missing.save'
}

run_tests
