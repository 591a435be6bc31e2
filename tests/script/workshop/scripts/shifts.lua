local stock = require "stock"

state = state or { log = {}, ring = {} }
state.ring.itself = state.ring

sensor("cog_wear", function(cog) return cog.Cog.turns end, { "Cog" })

system {
  name = "TurnCogs", consumes = { "Turned" }, writes = { "Cog", "Output" },
  run = function()
    for turned in signals("Turned") do
      if turned.target then turned.target.Cog.turns = turned.target.Cog.turns + turned.by end
      resource("Output").made = resource("Output").made + 1
    end
  end,
}

function inspect(log)
  local notes = { count = 0, names = {} }
  state.notes = notes
  coroutine.yield()
  for cog in query("Cog") do
    local wheel = cog.Cog
    local is_known = pcall(spawn, "nobody")
    for _, part in ipairs(wheel.parts) do notes.names[part.name] = is_known end
    table.insert(log, wheel.lean)
    wait(0.01)
    notes.count = notes.count + wheel.turns
  end
  again(log)
end

function listen()
  while true do state.heard = wait_for("Whistle") end
end

function count_up(goal)
  wait_until(function() return resource("Output").made >= goal end)
  again(goal + 3)
end

function on_start()
  local first = spawn("cog", { Cog = { parts = stock.parts() } })
  state.first, state.wheel = first, first.Cog
  state.spare = spawn("cog", { Cog = { meshes = { first } } })
  state.spare:set_parent(spawn("cog"))
  start(inspect, state.log)
  start(listen)
  start(count_up, 2)
end

function on_update()
  if tick() == 2 then state.spare:destroy() end
  emit("Whistle", { shift = (("day"):gsub("a", tick())) })
end
