-- The waves, the ending, and starting again.

state = state or { wave = 0 }

function field_is_clear()
  return query("Creep")() == nil
end

local function finish(outcome, words)
  resource("Keep").outcome = outcome
  find("hint").Label.text = words .. "   Click to play again."
  suspend(true)
end

function send_waves(road)
  for number, wave in ipairs(road.Waves.waves) do
    wait(4)
    state.wave = number
    local gate = road.Path.points[1]
    for _ = 1, wave.count do
      spawn(wave.creep, gate[1], gate[2])
      wait(wave.gap)
    end
    wait_until(field_is_clear)
  end
  finish("won", "The keep stands!")
end

function on_scene()
  local keep, road = resource("Keep"), find("road")
  state.purse = state.purse or { gold = keep.gold, lives = keep.lives }
  keep.gold, keep.lives, keep.outcome, state.wave = state.purse.gold, state.purse.lives, "playing", 0
  road:start(send_waves, road)
end

function on_late_update()
  local keep = resource("Keep")
  find("status").Label.text = ("Gold %d      Lives %d      Wave %d of %d"):format(
    keep.gold, keep.lives, state.wave, #find("road").Waves.waves)
  if keep.outcome ~= "playing" and pressed("build") then
    load_scene("valley")
  elseif keep.outcome == "playing" and keep.lives == 0 then
    finish("lost", "The keep has fallen.")
  end
end
