-- Monsters roam under the title, stand still in the pause menu, and are all back after a loss.
local rehearsal = require("rehearsal").using(press, release, pick)
local bat = find("hall_bat")

local function bat_moves()
  local x = bat.Position.x
  wait(2)
  return bat.Position.x ~= x
end

assert(bat_moves() and find("title_screen").OnScreen.visible)
rehearsal.choose(3)
assert(open_menu()[1] == "New game", "the title's menu waits beneath the options")
rehearsal.choose(1)
assert(not find("title_screen").OnScreen.visible and not open_menu())

rehearsal.tap("use")
rehearsal.tap("pause")
assert(not bat_moves() and open_menu().title == "Paused")
rehearsal.choose(0)
assert(bat_moves())

bat:destroy()
publish("Hit", { target = find("hero"), damage = 60 })
wait(1)
assert(find("loss_screen").OnScreen.visible)
rehearsal.tap("attack")
wait(0.1)
assert(find("hall_bat"):alive() and find("hero").HealthPool.current == 60)
assert(not find("loss_screen").OnScreen.visible and not find("title_screen").OnScreen.visible)

rehearsal.tap("pause")
rehearsal.choose(5)
assert(find("title_screen").OnScreen.visible and open_menu()[2] == "Continue")
