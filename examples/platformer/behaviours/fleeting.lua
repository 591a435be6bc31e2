function on_animation_ended(self)
  self:destroy()
end
