-- The course of a game: from room to room, the pause menu, and the ending.
state = state or {}

local ROOM_NAMES = { meadow = "The Meadow", cave = "The Cave", cliffs = "The Cliffs" }

local function fade(look, to, seconds)
  local from, passed = look.opacity, 0
  while passed < seconds do
    passed = passed + coroutine.yield()
    look.opacity = from + (to - from) * math.min(passed / seconds, 1)
  end
end

local function start_over()
  local journey = resource("Journey")
  journey.coins, journey.coins_seen, journey.tumbles, journey.seconds, journey.is_over = 0, 0, 0, 0, false
  load_scene("meadow")
end

function enter_room(room)
  local title = spawn("room_name", { Label = { text = ROOM_NAMES[room] or room } })
  fade(state.veil.Sprite, 0, 0.3)
  wait(1.5)
  fade(title.Label, 0, 0.5)
end

function leave_room(to)
  fade(state.veil.Sprite, 1, 0.25)
  load_scene(to)
end

function show_ending()
  local journey = resource("Journey")
  local seconds = math.floor(journey.seconds)
  local tally = ("Coins  %d of %d      Tumbles  %d      Time  %d:%02d")
    :format(journey.coins, journey.coins_seen, journey.tumbles, seconds // 60, seconds % 60)
  spawn("ending", { Label = { text = tally } })
  wait(1)
  wait_until(function() return pressed("jump") end)
  start_over()
end

function pause_menu(selected)
  suspend(true)
  local choice = choose{ title = "Paused", cancel = true, selected = selected,
    "Resume", "Options", "Start again", "Quit" }
  if choice == 2 then
    show_options()
    again(choice)
  end
  suspend(false)
  state.is_paused = false
  if choice == 3 then start_over() end
  if choice == 4 then quit() end
end

-- Each sequence belongs to the veil, so that it ends with the room.
function on_scene(room)
  play_music("theme")
  state.purse, state.veil = spawn("purse"), spawn("veil")
  state.veil:start(enter_room, room)
end

function on_room_left(left)
  state.veil:start(leave_room, left.to)
end

function on_home_reached()
  resource("Journey").is_over = true
  play_music(nil)
  play_sound("welcome")
  state.veil:start(show_ending)
end

function on_update(dt)
  local journey = resource("Journey")
  if not journey.is_over then journey.seconds = journey.seconds + dt end
  state.purse.Label.text = tostring(journey.coins)
  if pressed("pause") and not state.is_paused then
    state.is_paused = true
    start(pause_menu)
  end
end
