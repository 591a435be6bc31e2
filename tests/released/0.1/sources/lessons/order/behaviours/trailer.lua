function on_update(self)
  self.Place.x = self.Hitch.to.Place.x - self.Hitch.gap
end
