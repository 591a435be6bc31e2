-- The mod's goblins are frailer, and its slime splits in two.
local rehearsal = require("dungeon.rehearsal").using(press, release, pick)
assert(find("captain").HealthPool.max == 30 and find("hall_slime"))

local hero = rehearsal.begin(120, 500)
local slime = spawn("slime", 180, 500)
rehearsal.expect("it hopped onto her", 5, function() return hero.HealthPool.current == 54 end)
publish("Hit", { target = slime, damage = 20 })
wait(0.1)
assert(not slime:alive() and #rehearsal.all("slimelet") == 2)
