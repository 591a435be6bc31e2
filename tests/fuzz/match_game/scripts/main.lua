function on_update()
  if pressed("fire", 2) then resource("Record").shots = resource("Record").shots + 1 + #list_saves() end
end
