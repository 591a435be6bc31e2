-- Says the next line of its Dialogue each time that it is spoken to. Its Label shows while it can be.
local reach = require "reach"

state = state or { lines_said = 0 }

function on_spawn()
  state.lines_said = 0
end

function on_update(self)
  local is_near = reach.includes(self)
  self.Label.opacity = is_near and 1 or 0
  if not (is_near and pressed("use")) then return end
  local lines = self.Dialogue.lines
  say(self, lines[state.lines_said % #lines + 1].tag)
  play_sound("blip")
  state.lines_said = state.lines_said + 1
end
