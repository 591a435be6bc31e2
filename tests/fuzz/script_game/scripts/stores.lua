function dismiss(store)
  local crate = store.Store.crates[2]
  for _, clerk in ipairs(store.Store.staff) do
    table.insert(crate.tags, tostring(crate.way))
    coroutine.yield()
    clerk:destroy()
  end
end

function on_start()
  local store = spawn("store")
  for i = 1, 6 do store.Store.staff[i] = spawn("store") end
  resource("Ledger").shelves[3] = { top = {} }
  local own = store.Store
  state = { crates = own.crates, few = own.few, way = own.few[1].way, top = resource("Ledger").shelves[3].top }
  state.copy, state.seen = copy_of(own.crates), { [own.crates[1]] = true }
  start(dismiss, store)
end

function on_update()
  state.sold = table.remove(state.crates, 1)
  table.insert(state.crates, state.sold)
  table.insert(state.few, 1, state.top)
  table.sort(state.few, function(one, other) return one.way.x > other.way.x end)
  state.way.x, state.top.tags[1], state.copy[1].name = tick(), "new", tostring(next(state.seen))
end
