-- A field that holds an entity that is gone reads as nil, so nothing can dangle.
function on_update(self)
  local target = self.Aim.at
  print(tick(), target and "The archer aims at the " .. target:being() .. "." or "The archer has no target.")
end
