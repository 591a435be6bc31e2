-- The course of a game: the title, play, the pause menu, and a win or a loss.
state = state or {}

local SCREENS = { title = "title_screen", won = "win_screen", lost = "loss_screen" }
local SLOT = "adventure"
-- So that the last swing of a fight does not also dismiss its ending.
local ENDING_TICKS = 45

local function enter(phase)
  state.phase, state.since = phase, tick()
  for owner, screen in pairs(SCREENS) do find(screen).OnScreen.visible = owner == phase end
  find("hearts").OnScreen.visible = phase ~= "title"
  find("purse").OnScreen.visible = phase ~= "title"
  suspend(phase == "paused" or phase == "won")
end

local function begin()
  find("hero").Adventurer.awake = true
  state.seconds = 0
  enter("playing")
end

local function restart()
  state.restarting = true
  load_scene("dungeon")
end

local function time_played()
  local seconds = math.floor(state.seconds)
  return ("%d:%02d"):format(seconds // 60, seconds % 60)
end

local function progress()
  return ("Time  %s      Coins  %d"):format(time_played(), find("hero").Adventurer.coins)
end

local function has_save()
  for _, save in ipairs(list_saves()) do
    if save.name == SLOT then return true end
  end
  return false
end

function tell(text)
  local label = find("notice").Label
  label.text = text
  wait(2)
  if label.text == text then label.text = "" end
end

-- It does not suspend the game, so the monsters roam behind it.
function title_menu(selected)
  local can_continue = has_save()
  local choice = choose{ style = "title_menu", selected = selected or (can_continue and 2 or 1),
    "New game", { "Continue", enabled = can_continue }, "Options", "Quit" }
  if choice == 1 then return begin() end
  if choice == 2 then load_game(SLOT) end
  if choice == 3 then show_options() end
  if choice == 4 then quit() end
  -- The menu waits beneath the options, and is still there if the load fails.
  again(choice)
end

function pause_menu(selected)
  enter("paused")
  local choice = choose{ title = "Paused", cancel = true, selected = selected,
    "Resume", "Save", "Options", "Start again", "Back to the title" }
  if choice == 3 then
    show_options()
    again(choice)
  end
  enter("playing")
  if choice == 2 then
    save_game(SLOT, progress())
    -- The save holds this notice too, so it also greets a player who continues.
    find("notice"):start(tell, "Saved at " .. time_played())
  end
  if choice == 4 then restart() end
  if choice == 5 then load_scene("dungeon") end
end

function on_save_failed()
  find("notice"):start(tell, "The game could not be saved")
end

function on_load_failed()
  find("notice"):start(tell, "The saved game could not be loaded")
end

function on_scene()
  play_music("theme")
  if state.restarting then
    begin()
  else
    enter("title")
    start(title_menu)
  end
  state.restarting = false
end

function on_update(dt)
  if state.phase == "playing" then
    state.seconds = state.seconds + dt
    if pressed("pause") then start(pause_menu) end
  elseif (state.phase == "won" or state.phase == "lost") and tick() - state.since > ENDING_TICKS then
    if pressed("attack") or pressed("use") then restart() end
    if pressed("pause") then load_scene("dungeon") end
  end
end

function on_game_over(ending)
  if state.phase ~= "playing" then return end
  find("tally").Label.text = progress()
  enter(ending.won and "won" or "lost")
end
