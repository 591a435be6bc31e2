-- A ghost blushes and hurts when it is touched, and then gets over it.
local rehearsal = require("rehearsal").using(press, release)
local hero = rehearsal.begin(120, 500)
local ghost = spawn("ghost", 150, 500)

rehearsal.expect("it blushed", 3, function() return ghost.Sprite.animation == "blush" end)
wait(0.1)
assert(hero.HealthPool.current == 54)
rehearsal.expect("it got over it", 1.5, function() return ghost.Sprite.animation == "idle" end)
assert(hero.HealthPool.current == 54)

-- A coin that she takes is gone by the time that the ghost hears of touching it.
ghost:destroy()
rehearsal.move(hero, 120, 500)
spawn("coin", 130, 500)
spawn("ghost", 140, 500)
wait(0.05)
assert(hero.Adventurer.coins == 1)
