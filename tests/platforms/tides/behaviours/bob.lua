-- A buoy bobs, and sinks after a while.

function sink(self, seconds)
  wait(seconds)
  self:destroy()
end

function on_spawn(self)
  self:start(sink, self, 2 * math.random() ^ 1.5)
end

function on_update(self, dt)
  local float = self.Float
  float.depth = (float.depth + math.random()) ^ (1 - 20 * dt)
  self.Position.y = math.sin(float.depth) * 0.9 ^ (tick() % 17)
  if tick() % 30 == 0 then float.label = "at " .. float.depth end
end
