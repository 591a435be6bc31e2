state = state or { floods = {}, depth = 0, echoes = 0, names = { first = "Ærø", [2.5] = true } }

function flood(water)
  for column = 0, 19 do
    set_tile("ground", column, 10, water)
    set_tile("cracks", column % 4, column // 4, water)
    state.floods[#state.floods + 1] = { column = column, at = tick(), luck = math.random(100) }
    if column % 3 == 0 then post("Tremor", { depth = column }) end
    wait(0.5)
  end
end

function listen()
  while true do
    local tremor = wait_for("Tremor")
    state.depth = state.depth + tremor.depth
  end
end

function is_deep()
  return state.depth > 40
end

function echo(road)
  wait_until(is_deep)
  state.echoes, state.road = state.echoes + 1, road
end

function on_scene()
  blank_layer("cracks", 4, 5, 8, 8)
  state.keep = find("road")
  start(flood, tile_at("ground", 19, 1))
  start(listen)
  state.keep:start(echo, state.keep)
end
