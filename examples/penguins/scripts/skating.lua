-- Sliding, dashing, bumping and falling in.
local colony = require "colony"

local BOUNCE = 1.15 -- over 1, so that a bump gives more than it takes

local function length(x, y)
  return math.sqrt(x * x + y * y)
end

-- The rival makes for the other penguin, but turns back when it is sliding towards the edge.
local function plan_rival(rival)
  local at, skates = rival.Position, rival.Skates
  local soon_x, soon_y = at.x + skates.x * 0.6, at.y + skates.y * 0.6
  if length(soon_x, soon_y) > resource("Rink").radius * 0.75 then return -soon_x, -soon_y, false end
  for _, other in ipairs(colony.standing()) do
    local x, y = other.Position.x - at.x, other.Position.y - at.y
    if other ~= rival then return x, y, length(x, y) < 60 end
  end
  return -soon_x, -soon_y, false
end

local function read_wish(penguin)
  local player = penguin.Penguin.player
  if player == 0 then return plan_rival(penguin) end
  return axis("move_x", player), axis("move_y", player), pressed("dash", player)
end

local function steer(penguin, dt)
  local skates, dash = penguin.Skates, penguin.Dash
  local x, y, dashes = read_wish(penguin)
  if x ~= 0 or y ~= 0 then
    local push = skates.push * dt / math.max(length(x, y), 1)
    skates.x, skates.y = skates.x + x * push, skates.y + y * push
    local turn = (math.atan(y, x) - skates.heading + math.pi) % (2 * math.pi) - math.pi
    skates.heading = skates.heading + turn * 14 * dt
  end
  dash.charge = math.min(dash.charge + dt / dash.seconds, 1)
  if dashes and dash.charge == 1 then
    dash.charge = 0
    skates.x = skates.x + math.cos(skates.heading) * dash.speed
    skates.y = skates.y + math.sin(skates.heading) * dash.speed
    play_sound("swish")
  end
end

local function slide(penguin, drag, dt)
  local at, skates = penguin.Position, penguin.Skates
  skates.x, skates.y = skates.x * (1 - drag * dt), skates.y * (1 - drag * dt)
  at.x, at.y = at.x + skates.x * dt, at.y + skates.y * dt
  if penguin.Penguin.is_up and tick() % 3 == 0 and length(skates.x, skates.y) > 110 then spawn("spray", at.x, at.y) end
end

local function bump(one, other)
  local a, b = one.Position, other.Position
  local apart = length(b.x - a.x, b.y - a.y)
  local overlap = one.Skates.radius + other.Skates.radius - apart
  if overlap <= 0 then return end
  local x, y = 1, 0
  if apart > 0 then x, y = (b.x - a.x) / apart, (b.y - a.y) / apart end
  a.x, a.y, b.x, b.y = a.x - x * overlap / 2, a.y - y * overlap / 2, b.x + x * overlap / 2, b.y + y * overlap / 2
  local u, v = one.Skates, other.Skates
  local blow = math.max((u.x - v.x) * x + (u.y - v.y) * y, 0) * BOUNCE
  u.x, u.y, v.x, v.y = u.x - x * blow, u.y - y * blow, v.x + x * blow, v.y + y * blow
  if blow < 60 then return end
  spawn("knock", (a.x + b.x) / 2, (a.y + b.y) / 2)
  publish("CameraShake", { strength = blow / 80, seconds = 0.25 })
  play_sound("thump")
end

local function fall_in(penguin)
  local at, skates = penguin.Position, penguin.Skates
  penguin.Penguin.is_up = false
  penguin:revoke("CameraFocus")
  spawn("splash", at.x + skates.x / 10, at.y + skates.y / 10)
  play_sound("plunge")
end

function on_update(dt)
  local rink, standing = resource("Rink"), colony.standing()
  for i, penguin in ipairs(standing) do
    if rink.is_open then steer(penguin, dt) end
    slide(penguin, rink.is_open and rink.drag or 12, dt)
    for j = 1, i - 1 do bump(penguin, standing[j]) end
  end
  for _, penguin in ipairs(colony.all()) do
    if not penguin.Penguin.is_up then
      slide(penguin, 9, dt)
      penguin.Sprite.scale = math.max(penguin.Sprite.scale - 3 * dt, 0)
    elseif length(penguin.Position.x, penguin.Position.y) > rink.radius + 6 then
      fall_in(penguin)
    end
  end
end

function on_late_update()
  for penguin in query("Penguin") do penguin.Sprite.rotation = math.deg(penguin.Skates.heading) end
  for part in query("Part") do
    local whole = part:parent()
    part.Position.x, part.Position.y = whole.Position.x, whole.Position.y
    part.Sprite.rotation, part.Sprite.scale = whole.Sprite.rotation, whole.Sprite.scale
  end
end
