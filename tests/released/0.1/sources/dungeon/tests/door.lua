-- The lever opens the door in a second, and the door lets one goblin in.
local rehearsal = require("rehearsal").using(press, release)
local door, lever = find("door"), find("lever")
local hero = rehearsal.begin(door.Position.x, door.Position.y + 24)

set_axis("move_y", -1)
wait(0.5)
set_axis("move_y", 0)
assert(hero.Position.y > door.Position.y, "a shut door stops her")

rehearsal.move(hero, lever.Position.x, lever.Position.y + 16)
rehearsal.tap("use")
wait(0.9)
assert(lever.Lever.thrown and door.Collider.solid and #rehearsal.all("grunt") == 0)
rehearsal.swing()
assert(not door.Collider.solid)

local visitor = rehearsal.all("grunt")[1]
rehearsal.expect("the goblin came in", 3, function() return visitor.Position.y > door.Position.y + 12 end)
assert(#rehearsal.all("grunt") == 1, "striking a thrown lever does nothing more")
