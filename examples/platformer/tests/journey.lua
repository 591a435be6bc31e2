-- The exits lead through the three rooms to the ending, and a jump then starts a new game.
local function visit(name)
  local fox, place = find("fox"), find(name).Position
  fox.Position.x, fox.Position.y = place.x, place.y
  wait(0.5)
end

resource("Journey").coins = 3
for _, room in ipairs({ "cave", "cliffs" }) do
  assert(find("exit").Exit.to == room)
  visit("exit")
end
visit("home")
assert(resource("Journey").is_over and resource("Journey").coins == 3)
assert(find("fox").Sprite.animation == "cheer" and find("home").Sprite.animation == "open")

wait(1)
press("jump")
wait(0.1)
assert(not resource("Journey").is_over and resource("Journey").coins == 0 and find("exit").Exit.to == "cave")
