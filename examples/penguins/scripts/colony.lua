-- What the other scripts ask about the penguins, and how one is put on the floe.
local colony = {}

function colony.all()
  local all = {}
  for penguin in query("Penguin") do all[#all + 1] = penguin end
  return all
end

function colony.standing()
  local standing = {}
  for penguin in query("Penguin") do
    if penguin.Penguin.is_up then standing[#standing + 1] = penguin end
  end
  return standing
end

function colony.of(player)
  for penguin in query("Penguin") do
    if penguin.Penguin.player == player then return penguin end
  end
end

-- Each player has a side of their own. The rival takes the one across from the first player's.
function colony.put_on_floe(penguin)
  local player = penguin.Penguin.player
  local angle = ({ [0] = 0.1, 1, 0, 1.5, 0.5 })[player] * math.pi
  local away = resource("Rink").radius * 0.55
  penguin:grant("Position", { x = math.cos(angle) * away, y = math.sin(angle) * away })
  penguin:grant("Skates", { x = 0, y = 0, heading = angle + math.pi })
  penguin.Penguin.is_up, penguin.Dash.charge, penguin.Sprite.scale = true, 1, 1
  if player > 0 then penguin:grant("CameraFocus", { lag = 0.8, zoom = 0.85 }) end
end

return colony
