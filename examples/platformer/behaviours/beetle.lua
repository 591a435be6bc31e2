-- A fox that comes down on it squashes it. Any other touch sends the fox tumbling.
local BOUNCE = 240

function on_touch(self, touch)
  local fox = touch.other
  if self.Dead or not fox or not fox.Traveller or fox.Dead then return end
  if fox.Motion.y > 0 and fox.Position.y < self.Position.y - 2 then
    publish("Hit", { target = self, source = fox, damage = 1 })
    fox.Motion.y = -BOUNCE
  else
    publish("Hit", { target = fox, source = self, damage = 1 })
  end
end

function on_death(self)
  play_sound("squash")
  set_animation(self, "squashed")
end

function on_animation_ended(self)
  spawn("puff", self.Position.x, self.Position.y - 4)
  self:destroy()
end
