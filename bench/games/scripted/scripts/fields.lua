-- luacheck: ignore raise_health
function raise_health(e, times)
  for _ = 1, times do
    e.Health.max = e.Health.max + 1
  end
  return e.Health.max
end
