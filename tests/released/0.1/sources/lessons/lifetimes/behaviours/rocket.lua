function on_update(self)
  if tick() == self.Fuse.ticks then
    print(tick(), "The rocket kills the goblin, in the middle of the tick.")
    self.Aim.at:destroy()
    self:destroy()
  end
end
