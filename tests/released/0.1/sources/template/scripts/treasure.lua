-- New treasure turns up as the old is taken, so that there are always three pieces to find.

function on_update()
  local pieces = 0
  for _ in query("Treasure") do
    pieces = pieces + 1
  end
  if pieces < 3 then
    -- Any being that claims Treasure can turn up, so a new kind needs no change here.
    local kinds = beings("Treasure")
    spawn(kinds[math.random(#kinds)], math.random(30, 610), math.random(50, 330))
  end
end
