-- A roll carries the hero through an arrow that would hit her standing.
local rehearsal = require("rehearsal").using(press, release, pick)
local hero = rehearsal.begin(120, 500)

spawn("arrow", 160, 500, { Orientation = { x = -1 } })
rehearsal.tap("roll")
assert(hero.Brain.state == "hero_roll" and hero.Invincible)
wait(0.6)
assert(hero.HealthPool.current == 60 and hero.Position.x > 160)
assert(not hero.Invincible and hero.MovementProfile.speed == 78, "the roll's grants end with it")

spawn("arrow", hero.Position.x + 40, 500, { Orientation = { x = -1 } })
wait(0.6)
assert(hero.HealthPool.current == 54)
