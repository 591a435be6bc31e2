-- The course of a game: the title, play, the pause menu, and a win or a loss.
state = state or {}

local SCREENS = { title = "title_screen", paused = "pause_screen", won = "win_screen", lost = "loss_screen" }
local CHOICES = { "resume", "restart", "leave" }
local CHOSEN, PLAIN = { 1, 0.82, 0.38 }, { 0.6, 0.6, 0.72 }
-- So that the last swing of a fight does not also dismiss its ending.
local ENDING_TICKS = 45

local function enter(phase)
  state.phase, state.since, state.choice = phase, tick(), 1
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

local function confirmed()
  return pressed("attack") or pressed("use")
end

local function move_choice()
  local tilt = axis("move_y")
  local push = tilt > 0.5 and 1 or tilt < -0.5 and -1 or 0
  if push ~= 0 and push ~= state.push then
    state.choice = (state.choice - 1 + push) % #CHOICES + 1
    play_sound("blip")
  end
  state.push = push
  for index, name in ipairs(CHOICES) do find(name).Label.tint = index == state.choice and CHOSEN or PLAIN end
end

local update = {}

function update.title()
  if confirmed() then begin() end
end

function update.playing(dt)
  state.seconds = state.seconds + dt
  if pressed("pause") then
    enter("paused")
    move_choice()
  end
end

function update.paused()
  move_choice()
  local choice = pressed("pause") and "resume" or confirmed() and CHOICES[state.choice]
  if choice == "resume" then enter("playing") end
  if choice == "restart" then restart() end
  if choice == "leave" then quit() end
end

function update.won()
  if tick() - state.since > ENDING_TICKS and confirmed() then restart() end
end

update.lost = update.won

function on_scene()
  play_music("theme")
  if state.restarting then begin() else enter("title") end
  state.restarting = false
end

function on_update(dt)
  update[state.phase](dt)
end

function on_game_over(ending)
  if state.phase ~= "playing" then return end
  local seconds, coins = math.floor(state.seconds), find("hero").Adventurer.coins
  find("tally").Label.text = ("Time  %d:%02d      Coins  %d"):format(seconds // 60, seconds % 60, coins)
  enter(ending.won and "won" or "lost")
end
