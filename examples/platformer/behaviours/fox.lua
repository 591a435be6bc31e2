local HARD_LANDING = 200

function on_spawn(self)
  self.Traveller.checkpoint = { self.Position.x, self.Position.y }
end

function on_jumped(self)
  play_sound("leap")
end

function on_landed(self, landed)
  if landed.speed < HARD_LANDING then return end
  play_sound("thud")
  spawn("dust", self.Position.x, self.Position.y)
end

function on_collected(self)
  resource("Journey").coins = resource("Journey").coins + 1
end

function on_enter(self, entered)
  if entered ~= "fox_hurt" then return end
  play_sound("yelp")
  publish("CameraShake", { strength = 3, seconds = 0.2 })
  self.Motion.x, self.Motion.y = 0, 0
  resource("Journey").tumbles = resource("Journey").tumbles + 1
end

-- A paw comes down on every other frame of the run.
function on_animation_frame(self, it)
  if it.animation == "run" and it.index % 2 == 0 then play_sound("step") end
end

-- So a tumble lasts as long as the artist made it.
function on_animation_ended(self, it)
  if it.animation ~= "hurt" then return end
  local place = self.Traveller.checkpoint
  self.Position.x, self.Position.y = place.x, place.y
  self.HealthPool.current = self.HealthPool.max
  publish("Teleported", { target = self })
  spawn("puff", place.x, place.y - 8)
end
