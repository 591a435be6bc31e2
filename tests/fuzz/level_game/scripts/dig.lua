function on_start()
  set_tile("walls", 0, 0, tile_at("walls", 1, 0))
  blank_layer("cave", 20, 2, 16, 16)
  set_tile("cave", 17, 1, tile_at("walls", 2, 0))
  find("queen").TileImage.tile = tile_at("walls", 1, 0)
  find("king").Court.seats = { left = find("queen"), right = find("king") }
  find("king").Court.chest = { keeper = find("queen"), coins = { gold = 1, lead = 3 } }
end

function on_update()
  if tick() ~= 3 then
    return
  end
  find("queen"):disable()
  publish("Teleported", { target = find("king") })
  load_scene("yard")
end

system({ name = "Slow", every = 9, consumes = { "Teleported" }, run = function() end })
