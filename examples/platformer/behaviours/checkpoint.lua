function on_triggered(self, triggered)
  triggered.other.Traveller.checkpoint = { self.Position.x, self.Position.y }
  play_sound("hoist")
  set_animation(self, "raise")
end

function on_animation_ended(self)
  set_animation(self, "wave")
end
