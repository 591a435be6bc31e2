state = state or {}

-- As a sequence, the door reads like its own description.
function let_goblin_in(door)
  door.Door.doing = "opening"
  wait(1)
  door.Door.doing = "open"
  spawn("goblin")
  wait(1.5)
  door.Door.doing = "closing"
  wait(1)
  door.Door.doing = "shut"
end

function on_start()
  local door = find("sequence")
  door:start(let_goblin_in, door)
end

function on_late_update()
  for _, name in ipairs({ "sequence", "states" }) do
    local doing = find(name).Door.doing
    if doing ~= state[name] then
      state[name] = doing
      print(("%.1f s  %-8s  %s"):format((tick() - 1) / 60, name, doing))
    end
  end
  if state.sequence == "shut" and state.states == "shut" then
    quit()
  end
end
