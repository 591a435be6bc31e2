function on_update(self, dt)
  self.Place.x = self.Place.x + self.Engine.speed * dt
end
