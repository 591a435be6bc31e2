-- A heron circles, strikes at fish, and flies off.

function fly_off(self, seconds)
  wait(seconds)
  self:destroy()
end

function on_spawn(self)
  self:start(fly_off, self, 1 + 2 * math.random())
end

function on_update(self, dt)
  local at = self.Place
  local angle = math.atan(at.y, at.x) + dt + axis("steer") * dt
  local radius = math.sqrt(at.x * at.x + at.y * at.y) * math.exp(-dt) + math.log(1 + math.random()) / 8
  at.x, at.y = radius * math.cos(angle), radius * math.sin(angle)
  if tick() % 7 ~= 0 then return end
  for fish in query("Belly", "Place") do
    local dx, dy = fish.Place.x - at.x, fish.Place.y - at.y
    if dx * dx + dy * dy < self.Beak.reach and math.random(4) == 1 then
      self.Beak.caught = self.Beak.caught + 1
      self.Beak.last = ("%s at %.3f"):format(fish:being(), dx)
      fish:destroy()
      return
    end
  end
end
