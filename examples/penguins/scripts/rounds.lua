-- The last penguin on the thawing floe scores, and the first to three picks the next floe.
local colony = require "colony"

local WINNING_SCORE, FULL_RADIUS, LEAST_RADIUS = 3, 165, 24
local FLOES = {
  { name = "Packed snow", drag = 1.1, thaw = 5 },
  { name = "Black ice", drag = 0.3, thaw = 5 },
  { name = "Heatwave", drag = 1.1, thaw = 14 },
}

local function show(text)
  local banner = find("banner")
  banner.Label.text, banner.Sprite.width, banner.OnScreen.visible = text, 32 + 13 * #text, text ~= ""
end

local function announce(text, seconds)
  show(text)
  wait(seconds)
  show("")
end

function is_decided()
  return #colony.standing() < 2
end

-- If the champion leaves, `choose` gives nil.
local function pick_floe(player)
  local menu = { title = "Pick the next floe", player = player }
  for i, floe in ipairs(FLOES) do menu[i] = floe.name end
  local floe, rink = FLOES[player > 0 and choose(menu) or 1], resource("Rink")
  rink.drag, rink.thaw = floe.drag, floe.thaw
end

local function crown(winner)
  local name, player = winner.Penguin.name, winner.Penguin.player
  winner.Penguin.score = winner.Penguin.score + 1
  if winner.Penguin.score < WINNING_SCORE then return announce(name .. " scores", 1.4) end
  play_sound("fanfare")
  announce(name .. " rules the floe!", 2.5)
  show(name .. " is choosing")
  pick_floe(player)
  for penguin in query("Penguin") do penguin.Penguin.score = 0 end
end

function play_round()
  local rink = resource("Rink")
  rink.radius = FULL_RADIUS
  for penguin in query("Penguin") do colony.put_on_floe(penguin) end
  for count = 3, 1, -1 do
    play_sound("beep")
    announce(tostring(count), 0.5)
  end
  rink.is_open = true
  wait_until(is_decided)
  rink.is_open = false
  local winner = colony.standing()[1]
  if winner then crown(winner) else announce("All wet", 1.4) end
  again()
end

function on_start()
  start(play_round)
end

function on_update(dt)
  local rink = resource("Rink")
  if rink.is_open then rink.radius = math.max(rink.radius - rink.thaw * dt, LEAST_RADIUS) end
  for shelf in query("Shelf") do
    local width = math.max(2 * (rink.radius + shelf.Shelf.margin), 1)
    shelf.Sprite.width, shelf.Sprite.height = width, width
  end
  if tick() % 8 == 0 then spawn("ripple", math.random(-460, 460), math.random(-300, 300)) end
end
