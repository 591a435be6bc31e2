-- The stage has no rules, so nothing but this keeps a child beside its parent.
function on_spawn(self)
  local at = self:parent().Position
  self.Position.x, self.Position.y, self.Sprite.visible = at.x, at.y, true
  publish("Teleported", { target = self })
end
