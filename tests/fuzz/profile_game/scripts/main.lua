function on_start()
  resource("Record").scores = {{name = "Ann", points = 2.5}}
  resource("Record").hero = "knight"
  resource("Unlocks").seen = {true, false}
end
