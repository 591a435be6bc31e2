-- A sequence has a global name, so that a save made half-way through it can find it again.
function open(door)
  set_animation(door, "open")
  play_sound("rumble")
  publish("CameraShake", { strength = 1.5, seconds = 1 })
  wait(1)
  door.Collider.solid = false

  local x, y = door.Position.x, door.Position.y
  spawn(door.Door.visitor, x, y - 12, { Velocity = { y = 40 }, Seek = {} })
end

function on_lever_thrown(self, event)
  if event.door == self then self:start(open, self) end
end
