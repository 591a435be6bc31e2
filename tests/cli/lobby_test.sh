#!/bin/bash
# Matches that scripts ask for, as a menu would, on the loopback address.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

put_duel() {
    put duel/tenet.yaml <<<'{name: duel, format: 2, players: 2, input: {host: [H], leave: [L]}}'
    put duel/content/purse.yaml <<'YAML'
resources: {Purse: {$profile: true, coins: integer = 0}}
YAML
    put duel/scripts/main.lua <<'LUA'
state = {place = "menu"}
function on_update()
  if pressed("host") then
    state.place = "arena"
    resource("Purse").coins = 7
    host_game(2, "127.0.0.1:0")
  end
  if state.ticks_together then state.ticks_together = state.ticks_together + 1 end
  if state.ticks_together == 5 then leave_game(state.leaver) end
end
function on_player_joined(event)
  print("joined " .. event.player .. " in the " .. state.place .. " with " .. resource("Purse").coins)
  if event.player == 2 then state.ticks_together = 0 end
end
function on_player_left(event)
  print("left " .. event.player)
  quit()
end
function on_match_ended(event)
  print(event.reason .. ", in the " .. state.place .. " with " .. resource("Purse").coins)
end
LUA
}

# host_until_leaves PLAYER: sets `invite`.
host_until_leaves() {
    sed -i "s/^state = .*/state = {place = 'menu', leaver = $1}/" duel/scripts/main.lua
    mkfifo said
    "$tenet" run duel --headless --input <(echo '0.05 press host') --record host.rec --hash >hosted 2>said &
    host=$!
    trap 'kill $host 2>/dev/null || true' EXIT
    exec 5<said
    read -r _ invite <&5
}

# steps_until TEXT: the console runs the game between commands too, so what it prints may come with any answer.
steps_until() {
    local all=$answer
    until [[ $all == *"$1"* ]]; do
        send 'tick 1'
        all+=$'\n'$answer
    done
    answer=$all
}

test_a_guest_plays_the_hosts_game_and_comes_back_to_its_own() {
    put_duel
    host_until_leaves 2
    open_console duel --saves kept
    send 'lua resource("Purse").coins = 3'
    send "lua join_game('$invite')"
    steps_until 'left, in the menu with 3'
    [[ $answer == *'joined 2 in the arena with 7'* ]] || fail "the guest did not play: $answer"
    send 'lua resource("Purse").coins = 4'
    close_console 0
    wait "$host"
    holds hosted 'left 2'
    same "$(hash_of duel --replay host.rec)" "$(tail -n 1 hosted)"
    open_console duel --saves kept
    send 'lua print(resource("Purse").coins)'
    same "$answer" 4
    close_console 0
}

test_when_the_host_leaves_each_goes_on_alone() {
    put_duel
    host_until_leaves 1
    open_console duel
    send "lua join_game('${invite%/*}/$(printf '%032d' 0)')"
    steps_until 'refused, in the menu with 0'
    holds err 'warning'
    holds err 'token'
    send "lua join_game('$invite')"
    steps_until 'disconnected, in the menu with 0'
    close_console 0
    wait "$host"
    holds hosted 'left, in the arena with 7'
    holds hosted 'left 2'
}

test_a_match_that_cannot_start_is_heard_of() {
    put_duel
    put duel/scripts/menu.lua <<<'function on_start() join_game() end'
    exits 0 run duel --headless --ticks 3
    holds out 'failed, in the menu'
    holds err 'the clipboard holds no invite'
    put duel/scripts/menu.lua <<<'function on_start() host_game(2, "nowhere") end'
    exits 0 run duel --headless --ticks 3
    holds out 'failed, in the menu'
    holds err 'ADDRESS:PORT'
    echo 'function on_match_ended(event) assert(event.reason == "failed", event.reason) end' >>duel/scripts/menu.lua
    exits 1 verify duel --ticks 3 # it starts no match, as a web page does not
    holds err 'unavailable'
    put duel/scripts/menu.lua <<<'function on_start() host_game(3) end'
    exits 1 run duel --headless --ticks 3
    holds err 'players: 2'
    put game/scripts/menu.lua <<<'function on_start() watch_game() end'
    exits 1 run game --headless --ticks 3
    holds err 'players'
}

run_tests
