-- Wins the dungeon with a player's controls alone, and prints what it did as the lines of an input file.
local hero = find("hero")
local tilts, is_held = { move_x = 0, move_y = 0 }, {}

-- What is done in this tick applies from the next.
local function note(line)
  print(("input %.3f %s"):format((tick() + 0.5) / 60, line))
end

local function hold(action, down)
  if (is_held[action] or false) == down then return end
  is_held[action] = down
  local change = down and press or release
  change(action)
  note((down and "press " or "release ") .. action)
end

local function tilt(name, amount, length)
  local value = amount > 0.38 * length and 1 or amount < -0.38 * length and -1 or 0
  if tilts[name] == value then return end
  tilts[name] = value
  set_axis(name, value)
  note(("axis %s %d"):format(name, value))
end

local function way_to(point)
  local across, down = point.x - hero.Position.x, point.y - hero.Position.y
  return across, down, math.sqrt(across * across + down * down)
end

local function steer(across, down, length)
  tilt("move_x", across, length)
  tilt("move_y", down, length)
end

local function approach(goal)
  steer(way_to(path(hero, goal)[1]))
end

local function nearest(concept, range)
  for _, entity in ipairs(within(hero.Position.x, hero.Position.y, range, concept)) do
    if entity ~= hero and not entity.Dead and sees(hero, entity) then return entity end
  end
end

local function fight(foe)
  local across, down, length = way_to(foe.Position)
  local is_shielded = foe.Vulnerability and not foe.Vulnerability.open
  if is_shielded and foe.Brain.state ~= "captain_hunt" and foe.Brain.state ~= "captain_wait" then
    local along = foe.Orientation
    local side = across * along.y - down * along.x > 0 and -1 or 1
    steer(along.y * side, -along.x * side, 1)
    return hold("roll", foe.Brain.state == "captain_charge" and foe.Brain.time < 0.1)
  end
  approach(foe)
  local is_ahead = across * hero.Orientation.x + down * hero.Orientation.y > 0.7 * length
  hold("attack", length < 25 and is_ahead and not is_held.attack)
end

local function has_won()
  return find("win_screen").OnScreen.visible
end

-- Goes to a place, and deals with whatever it meets on the way. It thinks 20 times a second.
local function go(x, y)
  local goal = { x = x, y = y }
  while not has_won() do
    assert(not hero.Dead, "the hero fell")
    assert(tick() < 60 * 240, "the hero is stuck")
    local foe, treasure = nearest("Breakable", 70), nearest("Treasure", 90)
    local _, _, length = way_to(goal)
    if not foe then hold("attack", false) end
    if foe then
      fight(foe)
    elseif treasure then
      approach(treasure)
    elseif length < 5 then
      return
    else
      approach(goal)
    end
    wait(0.05)
  end
end

local function use()
  steer(0, 0, 1)
  hold("use", true)
  wait(0.1)
  hold("use", false)
  wait(0.5)
end

pick(1)
note("choose 1")
wait(0.6)
go(66, 476)
use()
go(110, 456)
go(568, 444)
use()
go(480, 430)
go(480, 330)
go(480, 98)
go(480, 250)
go(160, 250)
local captain = find("captain")
while not has_won() do
  if captain:alive() then go(captain.Position.x, captain.Position.y) end
  wait(0.05)
end
steer(0, 0, 1)
