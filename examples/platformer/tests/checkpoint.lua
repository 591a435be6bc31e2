-- A fox that falls in the water comes back at the start, or else at the flag that it has passed.
local fox, flag = find("fox"), find("checkpoint")
local POND = { x = 424, y = 170 }

local function tumble()
  fox.Position.x, fox.Position.y = POND.x, POND.y
  wait_for("Death")
  wait(0.2)
  assert(fox.Sprite.animation == "hurt")
  wait(0.8)
  assert(not fox.Dead and fox.Sprite.animation == "stand")
  return fox.Position.x
end

local first_place = fox.Position.x
wait(0.1)
assert(tumble() == first_place)

fox.Position.x, fox.Position.y = flag.Position.x + 6, flag.Position.y
wait(1)
assert(flag.Sprite.animation == "wave")
assert(tumble() == flag.Position.x)
