-- Wins the game with a player's controls alone, and prints what it did as the lines of an input file.
local TILE = 16
local fox, tilts = find("fox"), {}

-- What is done in this tick applies from the next.
local function note(line)
  print(("input %.3f %s"):format((tick() + 0.5) / 60, line))
end

local function tilt(name, value)
  if tilts[name] == value then return end
  tilts[name] = value
  set_axis(name, value)
  note(("axis %s %d"):format(name, value))
end

local function await(is_done)
  local deadline = tick() + 20 * 60
  repeat
    coroutine.yield()
    if not fox:alive() then return end
    local place = ("at %.1f, %.1f"):format(fox.Position.x / TILE, fox.Position.y / TILE)
    assert(not fox.Dead, "the fox tumbled " .. place)
    assert(tick() < deadline, "the fox is stuck " .. place)
  until is_done()
end

local function is_standing()
  return fox.Surroundings.ground
end

-- Makes for a column, and lets go of the stick when it is there.
local function run(column)
  local way = column * TILE > fox.Position.x and 1 or -1
  tilt("move_x", way)
  await(function() return (fox.Position.x - column * TILE) * way >= 0 end)
  tilt("move_x", 0)
end

local function hop()
  release("jump")
  note("release jump")
  coroutine.yield()
  press("jump")
  note("press jump")
  coroutine.yield()
end

local function leap(column)
  tilt("move_x", column * TILE > fox.Position.x and 1 or -1)
  hop()
  run(column)
  await(is_standing)
end

-- Goes to a column while a beetle is far from it, lets the beetle come, and comes down on it.
local function squash(name, column)
  local beetle = find(name)
  await(function() return math.abs(beetle.Position.x - column * TILE) > 2.5 * TILE end)
  run(column)
  await(function()
    local gap = (fox.Position.x - beetle.Position.x) * beetle.Motion.facing
    return gap > 0 and gap < 20
  end)
  hop()
  await(function() return beetle.Dead end)
  await(is_standing)
end

-- Boards the lift at its first stop, and stays on it to its last.
local function ride()
  local lift = find("lift")
  await(function() return lift.Shuttle.returning and lift.Shuttle.waiting == 0 end)
  await(function() return lift.Shuttle.waiting > 0 end)
  leap(lift.Position.x / TILE)
  await(function() return lift.Shuttle.waiting == 0 end)
  await(function() return lift.Shuttle.waiting > 0 end)
end

local function leave(column)
  run(column)
  tilt("move_x", 1)
  await(function() return false end)
  fox = find("fox")
end

local function meadow()
  run(24.6)
  leap(28.6)
  squash("beetle", 32)
  run(39.5)
  leap(42)
  run(45.5)
  leap(49)
  run(50.6)
  leap(54)
  leave(59)
end

local function cave()
  run(8.2)
  leap(11.8)
  run(15.8)
  ride()
  leap(30)
  leap(31.4)
  squash("beetle", 32.6)
  run(37.8)
  leap(40)
  run(41.3)
  tilt("move_y", -1)
  await(function() return fox.Position.y <= 12 * TILE + 0.1 end)
  tilt("move_y", 0)
  run(34.8)
  leap(31)
  run(30.2)
  leap(28)
  squash("upper_beetle", 26)
  run(20.6)
  leap(19.2)
  leap(22)
  leap(25.6)
  run(32.5)
  leap(36.5)
  leave(43)
end

local function cliffs()
  run(7.5)
  leap(11.6)
  run(16.4)
  local way = 1
  repeat
    tilt("move_x", way)
    hop()
    await(function() return fox.Surroundings.wall == way and fox.Motion.y > -60 or is_standing() end)
    way = -way
  until is_standing()
  if fox.Position.x < 16 * TILE then
    run(14.6)
    leap(18.8)
  end
  run(26.2)
  squash("beetle", 27.4)
  run(31)
  leap(32.8)
  ride()
  leap(42.8)
  tilt("move_x", 1)
  await(function() return resource("Journey").is_over end)
  tilt("move_x", 0)
end

meadow()
cave()
cliffs()
