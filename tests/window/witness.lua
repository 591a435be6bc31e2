-- Prints each thing that tests/window/run waits for, when it comes about.
state = state or {}

local function witness(subject, fact)
  if state[subject] ~= fact then print(subject .. " " .. tostring(fact)) end
  state[subject] = fact
end

local last_tick = 0 -- which a load forgets

function on_late_update(dt)
  if tick() > last_tick + 1 then print("continued") end
  last_tick = tick()
  local hero = find("hero")
  witness("title", find("title_screen").OnScreen.visible)
  witness("paused", dt == 0)
  witness("state", hero.Brain.state)
  witness("at the west wall", hero.Position.x < 22)
  witness("notice", find("notice").Label.text:match("^%a*"))
  if tick() % 6 == 0 then print("beat") end
end
