-- The hero walks, and picks up whatever has a Worth.

function on_update(self, dt)
  local x, y = axis("move_x"), axis("move_y")
  local stride = self.Walker.speed * dt / math.max(1, math.sqrt(x * x + y * y))
  self.Position.x = math.min(630, math.max(10, self.Position.x + x * stride))
  self.Position.y = math.min(350, math.max(10, self.Position.y + y * stride))
end

function on_touch(_, touch)
  local treasure = touch.other
  if treasure and treasure.Worth then
    local score = resource("Score")
    score.points = score.points + treasure.Worth.points
    find("caption").Label.text = "Score: " .. score.points
    treasure:destroy()
  end
end
