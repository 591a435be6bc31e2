-- The fox runs to the first coin and takes it, and its sparkle ends by itself.
local fox = find("fox")
local function count(being)
  local found = 0
  for entity in query("Sprite") do
    if entity:being() == being then found = found + 1 end
  end
  return found
end
local coins = count("coin")

set_axis("move_x", 1)
wait(0.2)
assert(fox.Sprite.animation == "run")
wait_for("Collected")
set_axis("move_x", 0)
wait(0.1)
assert(resource("Journey").coins == 1 and count("coin") == coins - 1 and count("sparkle") == 1)
wait(0.3)
assert(count("sparkle") == 0 and fox.Sprite.animation == "stand")
