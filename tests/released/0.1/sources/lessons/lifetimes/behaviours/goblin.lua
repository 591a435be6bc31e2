function on_destroy(self)
  print(tick(), "The goblin can still be read by its own last callback, and drops a " .. self.Purse.holds .. ".")
  spawn(self.Purse.holds)
end
