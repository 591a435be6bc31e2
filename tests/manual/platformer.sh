# shellcheck shell=bash
after() {
    put hop/tests/page.lua <<'LUA'
local hero, beetle = find("hero"), find("beetle")
local frog = spawn("frog", 24, 120)
set_axis("move_x", 1)
wait(1.4)
assert(hero.Position.y == 89, "the hero has run up the slope")
wait_until(function() return hero.Position.y > 110 end)
wait_until(function() return hero.Position.x < 30 end)
assert(frog.Position.y < 88, "the frog has leapt at the ledge")
wait(10)
assert(beetle.Position.y == 60, "the beetle keeps to its ledge")
LUA
    run 'tenet test hop'
    printed '1 passed'
}
