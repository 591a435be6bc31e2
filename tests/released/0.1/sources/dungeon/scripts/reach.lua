local ARMS_LENGTH = 26

local reach = {}

-- Whether the hero is up, and near enough to use a thing.
function reach.includes(thing)
  local hero = find("hero")
  if not hero or not hero.Adventurer.awake or hero.Dead then return false end
  local across, down = hero.Position.x - thing.Position.x, hero.Position.y - thing.Position.y
  return across * across + down * down < ARMS_LENGTH * ARMS_LENGTH
end

return reach
