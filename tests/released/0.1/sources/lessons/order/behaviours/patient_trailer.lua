function on_update(self)
  self.Place.x = self.Hitch.to:previous("Place").x - self.Hitch.gap
end
