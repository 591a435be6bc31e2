-- Who is playing. The rules never know whether they share a sofa or are online: only the menu speaks of a match.
local colony = require "colony"

state = state or { labels = {} }

local TEAMS = {
  { name = "Coral", tint = { 1, 0.42, 0.4 } },
  { name = "Mint", tint = { 0.25, 0.85, 0.6 } },
  { name = "Lemon", tint = { 1, 0.84, 0.25 } },
  { name = "Lilac", tint = { 0.74, 0.58, 1 } },
}

local function column_of(player)
  return (player - 2.5) * 140
end

-- One who is alone gets a rival, which makes way when a second comes.
local function balance()
  local rival, people = colony.of(0), 0
  for player = 1, #TEAMS do people = people + (has_player(player) and 1 or 0) end
  if rival and people ~= 1 then rival:destroy() end
  if not rival and people == 1 then colony.put_on_floe(spawn("rival")) end
end

function on_player_joined(event)
  local player, team = event.player, TEAMS[event.player]
  local penguin = spawn("hero", {
    Penguin = { player = player, name = team.name },
    ForPlayer = { player = player },
    Sprite = { tint = team.tint },
  })
  spawn("card", {
    Position = { x = column_of(player) },
    Label = { text = "Player " .. player .. " is " .. team.name, tint = team.tint },
    Meter = { tint = team.tint },
  }):set_parent(penguin)
  colony.put_on_floe(penguin)
  balance()
end

function on_player_left(event)
  colony.of(event.player):destroy()
  balance()
end

function ask(player)
  local menu = { title = "Penguins", player = player, cancel = true, "Options", "Host a match", "Join a match" }
  if state.is_hosting then menu[2], menu[3] = "Leave the match", nil end
  local choice = menu[choose(menu)]
  if choice == "Options" then show_options(player) end
  if choice == "Host a match" then
    state.is_hosting = true -- guests are sent this with the rest of the game
    host_game()
  end
  if choice == "Join a match" then join_game() end
  if choice == "Leave the match" then leave_game(player) end
end

function on_match_ended()
  state.is_hosting = nil
end

function on_update()
  for player = 1, #TEAMS do
    if pressed("options", player) then start(ask, player) end
  end
end

-- The scores are for everyone, so they are no penguin's children.
function on_late_update()
  local penguins, labels = colony.all(), state.labels
  while #labels < #penguins do labels[#labels + 1] = spawn("score") end
  while #labels > #penguins do table.remove(labels):destroy() end
  for i, penguin in ipairs(penguins) do
    labels[i].Position.x = (i - (#penguins + 1) / 2) * 100
    labels[i].Label.text = penguin.Penguin.name .. "  " .. penguin.Penguin.score
    labels[i].Label.tint = penguin.Sprite.tint
  end
end
