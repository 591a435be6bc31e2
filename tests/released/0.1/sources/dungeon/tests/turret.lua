-- A turret faces a foe within 300 px, fires every 2 s, and falls after three hits.
local rehearsal = require("rehearsal").using(press, release)
local hero = rehearsal.begin(120, 488)
local turret = spawn("turret", 421, 488)
hero:grant("Invincible")

wait(1)
assert(turret.Brain.state == "turret_watch")

local function next_shot()
  local before = rehearsal.all("cannonball")
  rehearsal.expect("it fired", 2.1, function()
    local now = rehearsal.all("cannonball")
    return #now > 0 and now[#now] ~= before[#before]
  end)
  return tick()
end

rehearsal.move(hero, 122, 488)
local first = next_shot()
assert(next_shot() - first == 120)

rehearsal.move(hero, 421, 540)
wait(0.1)
assert(turret.Orientation.x == 0 and turret.Orientation.y == 1)

rehearsal.move(hero, 404, 488)
for _ = 1, 3 do
  assert(turret:alive())
  rehearsal.swing()
end
assert(not turret:alive())
