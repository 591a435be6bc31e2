-- A beetle keeps to its hollow, harms a fox that stands in its way, and is squashed by one that lands on it.
local fox, beetle = find("fox"), find("beetle")
local function put_fox(x, y)
  fox.Position.x, fox.Position.y = x, y
end

local ground, turns = beetle.Position.y, 0
while turns < 2 do
  local facing = beetle.Motion.facing
  wait_until(function() return beetle.Motion.facing ~= facing end)
  turns = turns + 1
end
assert(math.abs(beetle.Position.y - ground) < 0.1)

put_fox(beetle.Position.x + 30 * beetle.Motion.facing, ground)
assert(wait_for("Death").target == fox)
wait(1)

put_fox(beetle.Position.x + 4 * beetle.Motion.facing, ground - 30)
assert(wait_for("Death").target == beetle)
wait(0.1)
assert(beetle.Sprite.animation == "squashed" and fox.Motion.y < 0, "the fox bounces off")
wait(1)
assert(not beetle:alive() and resource("Journey").tumbles == 1)
