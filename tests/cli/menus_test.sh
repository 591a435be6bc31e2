#!/bin/bash
# `choose` and `show_options`, as scripts, scripted input, saves and gameplay tests meet them.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

# asking BODY: a game whose sequence `ask` has that body.
asking() {
    put game/scripts/main.lua <<<"function ask() $1 end"$'\nfunction on_start() start(ask) end'
}

# prints TEXT ARGUMENT...: the lines of a headless run, joined by spaces.
prints() {
    exits 0 run game --headless "${@:2}"
    same "$(paste -sd ' ' out)" "$1"
}

test_a_choice_is_input_in_a_recording_and_a_menu_survives_a_save() {
    asking 'local first = choose{title = "Go?", "Yes", "No"}; print(first, tick())
            print(first, choose{"Left", "Right", "Back", cancel = true}, tick())'
    put keys <<<$'0.5 choose 2\n1 choose 0 3'
    prints $'2\t31 2\tnil\t61' --input keys --ticks 70 --record run.rec
    prints $'2\t31 2\tnil\t61' --replay run.rec
    prints $'2\t31' --input keys --ticks 40 --save open.save
    prints $'2\tnil\t61' --input keys --ticks 30 --load open.save
    same "$(cat err)" ""
    same "$(hash_of game --input keys --load open.save --ticks 5)" "$(hash_of game --input keys --ticks 45 --fps 23)"
    exits 0 verify game --input keys --ticks 70

    sed -i 's/Right/To the right/; s/Go?/Go on?/' game/scripts/main.lua
    prints $'2\tnil\t61' --input keys --ticks 30 --load open.save
}

test_a_menu_is_answered_while_the_game_is_suspended() {
    asking 'suspend(true); print(choose{"a", "b"}); print(choose{"c"}); suspend(false); wait(0.5); print(tick())'
    put keys <<<$'1 choose 2\n1 choose 1'
    prints '2 1 91' --input keys --ticks 100
    exits 0 verify game --input keys --ticks 100
}

test_menus_wait_their_turn_and_close_with_their_sequences() {
    put game/scripts/main.lua <<'LUA'
function ask(name, delay) if delay then wait(delay) end; print(name .. choose{"a", "b", "c"}) end
function meddle(stopped) wait(0.1); stop(stopped); find("mother"):destroy() end
function on_start()
  start(ask, "late", 0.05)
  find("mother"):start(ask, "dead")
  start(meddle, start(ask, "stopped"))
  start(ask, "early")
end
LUA
    put keys <<<$'0.5 choose 2\n0.6 choose 3'
    prints 'early2 late3' --input keys --ticks 60
    prints '' --ticks 20 --save two.save
    prints 'early2 late3' --input keys --ticks 40 --load two.save
    exits 0 verify game --input keys --ticks 60
}

test_a_choice_that_the_menu_does_not_allow_is_a_warning() {
    asking 'print(choose{"a", {"b", enabled = false}, {3}})'
    put keys <<<$'0.1 choose 2\n0.2 choose 4\n0.3 choose 0\n0.4 choose 3\n0.5 choose 1'
    prints 3 --input keys --ticks 60
    for words in bad-choice main.lua:1 greyed 'no such entry' 'cannot be cancelled' 'no menu is open'; do
        holds err "$words"
    done
    for line in '0 choose' '0 choose yes' '0 choose -1' '0 choose 1.5' '0 choose 1001' '0 choose 1 9'; do
        put keys <<<"$line"
        exits 1 run game --headless --input keys
        holds err keys:1
    done
}

test_a_wrong_menu_is_an_error_that_says_why() {
    local call words
    while IFS='|' read -r call words; do
        asking "$call"
        exits 1 run game --headless --ticks 1
        holds err "$words"
    done <<'CASES'
choose("a", "b")|one table
choose{title = "x"}|from 1 to 1000 entries
local t = {}; for i = 1, 1001 do t[i] = i end; choose(t)|not 1001
choose{"a", titel = "x"}|did you mean 'title'
choose{"a", nil, "c"}|entry 2 must be a text
choose{"a", [5] = "c"}|no gap
choose{{"a", enable = false}}|did you mean 'enabled'
choose{{"a", enabled = false}}|could never end
choose{"a", cancel = 1}|true or false
choose{"a", selected = 2}|from 1 to 1
choose{("a"):rep(1001)}|at most 1000 bytes
choose{"a", style = "rat"}|needs a MenuStyle
CASES
    put game/scripts/main.lua <<<'function on_start() choose{"a"} end'
    exits 1 run game --headless --ticks 1
    holds err 'only in a sequence'
}

test_entries_may_come_from_state() {
    asking 'state = {wares = {"axe", {"bow", enabled = true}}}; local n = choose(state.wares); print(n)'
    put keys <<<'0.5 choose 2'
    prints '' --ticks 5 --save shop.save
    prints 2 --input keys --ticks 40 --load shop.save
}

test_a_gameplay_test_picks() {
    asking 'find("mother").Body.hp = choose{title = "Feed", "one", "two", {"three", enabled = false}}'
    put game/tests/feeding.lua <<'LUA'
assert(open_menu().title == "Feed" and open_menu()[3] == "three")
pick(2)
coroutine.yield()
assert(find("mother").Body.hp == 2 and not open_menu())
LUA
    exits 0 test game
    put game/tests/feeding.lua <<<'pick(3); wait(1)'
    exits 1 test game
    holds err greyed
}

test_the_options_are_drawn_and_are_not_state() {
    put game/scripts/main.lua <<<'function on_start() end'
    local plain
    plain=$(hash_of game --ticks 3 --screenshot plain.png)
    put game/scripts/main.lua <<<'function on_start() show_options() end'
    same "$(hash_of game --ticks 3 --screenshot options.png)" "$plain"
    ! cmp -s plain.png options.png || fail "the options are not in the screenshot"
}

test_a_game_keeps_its_own_globals_of_those_names() {
    put game/scripts/main.lua <<'LUA'
function choose(list) return list[2] end
show_options = show_options or "shut"
function on_start() print(choose{"a", "b"} .. show_options) end
LUA
    put game/tests/own.lua <<<'pick = pick or 4; assert(pick == 4)'
    prints bshut --ticks 1
    exits 0 test game
}

run_tests
