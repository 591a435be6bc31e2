function on_update(self, dt)
  local puff, sprite = self.Puff, self.Sprite
  if puff.seconds <= dt then return self:destroy() end
  sprite.opacity = sprite.opacity * (1 - dt / puff.seconds)
  sprite.scale = sprite.scale + puff.growth * dt
  puff.seconds = puff.seconds - dt
end
