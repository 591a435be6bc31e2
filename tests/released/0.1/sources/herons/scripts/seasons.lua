-- Seasons, as an endless sequence, and a tally in a table that holds entities and itself.
state = state or {seen = {}, feeds = 0}

function season(year)
  local flock = math.random(2, 4)
  for _ = 1, flock do
    state.newest = spawn("heron", {Place = {x = math.random(-9, 9), y = 9 * math.random()}})
    spawn(math.random(3) == 1 and "pike" or "fish", {Belly = {fill = math.random()}})
    wait(0.2)
  end
  local feeds = state.feeds
  wait_until(function() return state.feeds > feeds or tick() % 90 == 0 end)
  again(year + 1)
end

function on_start()
  state.itself = state
  start(season, 1)
end

function on_update()
  if pressed("feed") then state.feeds = state.feeds + 1 end
  for heron in query("Beak") do
    local kind = heron.Beak.last:match("^%a+")
    state.seen[kind] = (state.seen[kind] or 0) + math.sin(heron.Place.x)
  end
  state.blend = 0
  for kind, weight in pairs(state.seen) do state.blend = state.blend / 3 + weight * #kind end
end
