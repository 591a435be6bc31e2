local armed = false
function on_update()
  if armed then find("mother").Body.speed = 2 end
  armed = tick() == 12
end
