-- What tells the player how things stand: sparks, the room's name and the purse.

function on_hit(hit)
  local target = hit.target
  if not target or not target.HealthPool or target.Adventurer then return end
  local is_shielded = target.Vulnerability and not target.Vulnerability.open
  spawn(is_shielded and "glance" or "sparks", target.Position.x, target.Position.y)
end

function on_triggered(triggered)
  local room = triggered.target.Room
  if room then find("room_name").Label.text = room.name end
end

function on_late_update()
  find("purse").Label.text = tostring(find("hero").Adventurer.coins)
end
