function on_triggered(self)
  emit("RoomLeft", { to = self.Exit.to })
end
