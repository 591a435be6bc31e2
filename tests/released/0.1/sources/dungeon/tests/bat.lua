-- A bat idles, chases a hero who comes near, and flees once it is wounded.
local rehearsal = require("rehearsal").using(press, release)
local hero = rehearsal.begin(120, 500)
local bat = spawn("bat", 280, 500)

wait(0.5)
assert(bat.Brain.state == "bat_idle")

rehearsal.move(bat, 180, 500)
rehearsal.expect("it chased", 0.1, function() return bat.Brain.state == "bat_chase" end)
rehearsal.move(bat, 220, 500)
wait(0.1)
assert(bat.Brain.state == "bat_chase", "once roused, it follows from further than it would notice")
rehearsal.expect("it bit", 3, function() return hero.HealthPool.current < hero.HealthPool.max end)

wait(0.3)
rehearsal.move(bat, hero.Position.x + 12, hero.Position.y)
rehearsal.swing()
assert(bat.HealthPool.current == 5)
assert(bat.Brain.state == "bat_flee")
rehearsal.expect("it got away", 4, function() return bat.Brain.state == "bat_idle" end)
