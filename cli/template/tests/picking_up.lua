-- Each file in this folder plays in a fresh game, with no window. A failed assert fails it.

local coin = find("near_coin")
local points = coin.Worth.points

pick(1) -- New game
set_axis("move_x", 1)
wait(0.6)

assert(not coin:alive(), "the hero should have reached the coin")
assert(resource("Score").points >= points, "the coin should count")
