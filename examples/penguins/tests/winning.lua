local colony = require "colony"

local function is_open()
  return resource("Rink").is_open
end

join(2)
for round = 1, 3 do
  wait_until(is_open)
  set_axis("move_x", -1, 2)
  wait(0.6)
  press("dash", 2)
  set_axis("move_x", 0, 2)
  wait(1)
  release("dash", 2)
  assert(not colony.of(1).Penguin.is_up, "a dash knocks the other in")
  assert(colony.of(2).Penguin.score == round and colony.of(1).Penguin.score == 0)
end

wait(3)
assert(open_menu(2) and not open_menu(1), "only the champion is asked")
pick(2, 2)
wait_until(is_open)
assert(resource("Rink").drag < 0.5 and colony.of(2).Penguin.score == 0)
