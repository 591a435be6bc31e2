-- The keeper says his lines in turn, to one who stands by him.
local rehearsal = require("rehearsal").using(press, release, pick)
local keeper = find("keeper")
local hero = rehearsal.begin(200, 500)

rehearsal.tap("use")
assert(resource("SpokenLine").text == "")

rehearsal.move(hero, keeper.Position.x + 16, keeper.Position.y)
for _, line in ipairs(keeper.Dialogue.lines) do
  rehearsal.tap("use")
  assert(resource("SpokenLine").text == line.text)
end
