-- A pot bars the way until it is struck. Then it leaves shards, and a coin for the purse.
local rehearsal = require("rehearsal").using(press, release)
local hero = rehearsal.begin(120, 500)
local pot = spawn("pot", 140, 500)

set_axis("move_x", 1)
wait(0.5)
assert(hero.Position.x < 131)

rehearsal.tap("attack")
rehearsal.expect("it broke", 0.2, function() return not pot:alive() end)
assert(#rehearsal.all("shards") == 1)
wait(0.6)
assert(hero.Adventurer.coins == 1 and find("purse").Label.text == "1")
assert(#rehearsal.all("shards") == 0)
