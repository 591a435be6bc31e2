-- Goes from the level written in YAML to the one from Tiled, and changes a tile of that.
function on_update()
  if tick() == 3 then load_scene("cave") end
  if tick() == 6 then set_tile("floor", -2, 0, 2) end
  if tick() > 6 then state = { class = tile_class("floor", -2, 0), flipped = tile_at("floor", -2, 1) } end
end
