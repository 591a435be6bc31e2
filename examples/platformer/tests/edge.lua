-- The rectangles of the map's solid object layer keep the fox in the room.
local fox = find("fox")
set_axis("move_x", -1)
wait(2)
assert(fox.Position.x > 0 and fox.Surroundings.ground and fox.Surroundings.wall == -1)
