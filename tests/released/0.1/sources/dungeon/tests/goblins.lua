-- A grunt's club and an archer's arrow find her, and the captain can be hurt only while he is winded.
-- The figures come from the content, so this holds with a mod that rebalances them.
local rehearsal = require("rehearsal").using(press, release)
local hero = rehearsal.begin(120, 500)

for being, weapon in pairs({ archer = "arrow", grunt = "club_swing" }) do
  hero.HealthPool.current = 60
  local goblin = spawn(being, hero.Position.x + 80, hero.Position.y)
  local left = 60 - about(weapon, "StrikeDef").damage
  rehearsal.expect("the " .. being .. " hit her", 4, function() return hero.HealthPool.current == left end)
  goblin:destroy()
  wait(1)
end

hero:grant("Invincible")
rehearsal.move(hero, 120, 500)
local captain = spawn("captain", 138, 500)
rehearsal.swing()
assert(captain.HealthPool.current == captain.HealthPool.max)
rehearsal.expect("he tired", 2, function() return captain.Brain.state == "captain_winded" end)
wait(0.3)
rehearsal.move(hero, captain.Position.x - 18, captain.Position.y)
rehearsal.swing()
assert(captain.HealthPool.current == captain.HealthPool.max - 10)
