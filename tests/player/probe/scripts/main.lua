state = state or { jumps = 0 }

function on_start()
  play_music("theme")
  print("started")
end

local function tell_of_saves()
  local slots = {}
  for place, slot in ipairs(list_saves()) do slots[place] = slot.name .. "=" .. slot.label end
  print(("best %d, saves: %s"):format(resource("Record").best, table.concat(slots, " ")))
end

function on_update()
  if #list_saves() ~= state.slots and state.slots then print(state.slots == 0 and "saved" or "deleted") end
  state.slots = #list_saves()
  if pressed("jump") then
    state.jumps = state.jumps + 1
    resource("Record").best = math.max(resource("Record").best, state.jumps)
    print("jumps " .. state.jumps)
  end
  if pressed("save") then save_game("slot", "The gate") end
  if pressed("load") then load_game("slot") end
  if pressed("delete") then delete_save("slot") end
  if pressed("tell") then tell_of_saves() end
  if pressed("fall") then error("fell after " .. state.jumps .. " jumps") end
  if pressed("leave") then quit() end
end

function on_save_failed() print("save failed") end
function on_load_failed() print("load failed") end
