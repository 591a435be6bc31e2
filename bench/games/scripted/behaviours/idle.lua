-- luacheck: ignore count_idlers
state = state or { count = 0 }

function on_spawn()
  state.count = state.count + 1
end

function on_update() end

function count_idlers()
  return state.count
end
