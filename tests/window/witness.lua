-- Prints each thing that tests/window/run waits for, when it comes about.
state = state or {}

local function witness(subject, fact)
  if state[subject] ~= fact then print(subject .. " " .. tostring(fact)) end
  state[subject] = fact
end

function on_late_update()
  local hero = find("hero")
  witness("title", find("title_screen").OnScreen.visible)
  witness("paused", find("pause_screen").OnScreen.visible)
  witness("state", hero.Brain.state)
  witness("at the west wall", hero.Position.x < 22)
  witness("quit is chosen", find("leave").Label.tint[1] > find("resume").Label.tint[1])
end
