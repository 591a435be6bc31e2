-- luacheck: ignore place sum_places
function on_update(self, dt)
  local position, velocity = self.Position, self.Velocity
  position.x = position.x + velocity.x * dt
  position.y = position.y + velocity.y * dt
  if position.x < 0 or position.x > 640 then velocity.x = -velocity.x end
  if position.y < 0 or position.y > 360 then velocity.y = -velocity.y end
end

-- What follows sets a race up and checks it, and is not timed.
local placed = {}

function place(e)
  local n = #placed + 1
  placed[n] = e
  e.Position.x, e.Position.y = n * 7 % 640 + 0.0, n * 11 % 360 + 0.0
  e.Velocity.x, e.Velocity.y = n % 201 - 100.0, n % 101 - 50.0
end

function sum_places()
  local sum = 0
  for n, e in ipairs(placed) do
    sum = sum + n * math.tointeger((e.Position.x + 3 * e.Position.y) * 64)
  end
  return sum
end
