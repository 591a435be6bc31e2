-- The pointer: choosing a tower, and building it on free grass.

local CELL = 32

local function is_free(column, row)
  local x, y = (column + 0.5) * CELL, (row + 0.5) * CELL
  return tile_class("ground", column, row) == "grass" and #within(x, y, 1, "Tower") == 0
end

local function mark(name, x, y, visible)
  local marker = find(name)
  marker.Position.x, marker.Position.y, marker.Sprite.visible = x, y, visible
  publish("Teleported", { target = marker })
  return marker.Sprite
end

function on_update()
  local keep, goods = resource("Keep"), beings("Tower")
  keep.choice = (keep.choice - (pressed("choose") and 0 or 1)) % #goods + 1
  local kind = goods[keep.choice]
  local price, range = of(kind, "Tower", "Price").gold, of(kind, "Tower", "Gun").range

  local column, row = math.floor(axis("pointer_x") / CELL), math.floor(axis("pointer_y") / CELL)
  local x, y = (column + 0.5) * CELL, (row + 0.5) * CELL
  local free = keep.outcome == "playing" and is_free(column, row)
  mark("plot", x, y, free).tint = keep.gold >= price and { 1, 1, 1 } or { 0.9, 0.25, 0.2 }
  local reach = mark("reach", x, y, free)
  reach.width, reach.height = 2 * range, 2 * range

  if keep.outcome == "playing" then
    find("hint").Label.text = ("Click to build: %s, for %d gold.   Right-click for another kind."):format(kind, price)
  end
  if free and pressed("build") and keep.gold >= price then
    keep.gold = keep.gold - price
    spawn(kind, x, y)
  end
end
